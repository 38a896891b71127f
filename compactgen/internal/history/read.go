// Package history reads what was said in a session into a journal, and keeps that.
package history

import (
	"slices"
	"sync"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/words"
	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
)

// LongestReading is the most of a transcript that one hook reads for words,
// which takes well under a second. Later compactions go further back.
const LongestReading = 128 << 20

// Stored is the journal that the hooks have kept of a session.
func Stored(w *workspace.Workspace, id string) ledger.Entry[words.Journal] {
	return ledger.In[words.Journal](ledger.Of(w.Dirs, id), "words")
}

// ReadNew brings a session's stored journal up to date, without storing it.
// The window is the newest part of the transcript; nil if there is none.
func ReadNew(w *workspace.Workspace, id, path string) (words.Journal, *transcript.Window, error) {
	return readNew(w, id, path, ledger.LongestLineage)
}

func readNew(w *workspace.Workspace, id, path string, generations int) (words.Journal, *transcript.Window, error) {
	journal, _ := Stored(w, id).Load()
	size := transcript.EndOf(path).Offset
	if size == 0 {
		return journal, nil, nil
	}
	// A file that has shrunk is another one, and a gap could not be filled later.
	if size < journal.To || size-journal.To > LongestReading {
		journal = words.Journal{Entries: slices.DeleteFunc(journal.Entries, func(e words.Entry) bool { return e.Offset >= size })}
	}
	reachedStart := journal.To > 0 && journal.From == 0
	from := max(0, journal.To-words.Overlap, size-LongestReading)
	newest, err := transcript.OpenWindow(path, from, size)
	if err != nil {
		return journal, nil, err
	}
	if err := journal.Read(newest.Index, newest.Start, newest.End); err != nil {
		return journal, nil, err
	}
	oldest := newest
	if spare := LongestReading - (size - from); journal.From > 0 && spare > words.Overlap {
		oldest, err = transcript.OpenWindow(path, max(0, journal.From-spare), journal.From+words.Overlap)
		if err != nil {
			return journal, nil, err
		}
		if err := journal.Read(oldest.Index, oldest.Start, 0); err != nil {
			return journal, nil, err
		}
	}
	if journal.From == 0 && !reachedStart {
		inherit(w, &journal, id, oldest.Index, generations)
	}
	return journal, newest, nil
}

// Inherit adds what was said before a fork's first record. A fork is a
// copy from its parent's last compaction on, so only one that starts with a summary lacks anything.
func inherit(w *workspace.Workspace, journal *words.Journal, id string, start *transcript.Index, generations int) {
	if generations == 0 || len(start.Compactions) == 0 || start.Divider(start.Compactions[0]) > 0 {
		return
	}
	forked := start.Compactions[0].Time
	if stored, _ := Stored(w, id).Load(); stored.To > 0 && stored.From == 0 {
		journal.Inherit(stored.Inherited(), forked)
		return
	}
	parentID := parentOf(w, id, start.Path)
	if parentID == "" {
		return
	}
	path, _ := w.FileOf(parentID)
	// If the parent's file cannot be read, what was stored of it still counts.
	parent, _, _ := readNew(w, parentID, path, generations-1)
	journal.Inherit(parent, forked)
}

// parentOf is the session that one was forked from, or "".
func parentOf(w *workspace.Workspace, id, path string) string {
	if origin, _ := ledger.Of(w.Dirs, id).Origin().Load(); origin.Source == ledger.Fork && origin.From != "" {
		return origin.From
	}
	fork, _ := transcript.FindFork(path, func(session string) bool {
		_, ranHooks := ledger.Of(w.Dirs, session).Checkpoint().Load()
		return ranHooks
	})
	return fork.Parent
}

// Cache is the journal of a session whose whole transcript is indexed. The zero value is ready.
type Cache struct {
	mutex   sync.Mutex
	index   *transcript.Index
	journal words.Journal
}

// Read reads only what is new since the last call. It may run beside other readers of the index.
func (c *Cache) Read(w *workspace.Workspace, id string, index *transcript.Index) (words.Journal, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	isNew := c.index != index
	journal := c.journal
	if isNew {
		journal = words.Journal{}
	}
	var end int64
	if index.Len() > 0 {
		end = index.At(index.Len() - 1).Offset()
	}
	if err := journal.Read(index, 0, end); err != nil {
		return journal, err
	}
	if isNew && !index.Partial {
		inherit(w, &journal, id, index, ledger.LongestLineage)
	}
	c.index = index
	c.journal = journal
	return journal, nil
}
