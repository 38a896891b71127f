package session

import (
	"slices"
	"sync"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/words"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// longestReading is the most of a transcript that one hook reads for words,
// which takes well under a second. Later compactions go further back.
const longestReading = 128 << 20

func (w *Workspace) storedWords(id string) ledger.Entry[words.Journal] {
	return ledger.In[words.Journal](ledger.Of(w.Dirs, id), "words")
}

// wordsCache is the journal of a session whose whole transcript is indexed.
type wordsCache struct {
	sync.Mutex
	index   *transcript.Index
	journal words.Journal
}

// ReadWords returns the slow part of Plan and AuditWords, which is reading the
// user's messages. It may run beside other readers of the index, and after it
// those two read only what is new.
func (s *Session) ReadWords() func() error {
	read := s.wordsReader()
	return func() error {
		_, err := read()
		return err
	}
}

func (s *Session) wordsReader() func() (words.Journal, error) {
	w := s.w
	id := s.ID
	index := s.Index
	cache := s.words
	return func() (words.Journal, error) {
		cache.Lock()
		defer cache.Unlock()
		isNew := cache.index != index
		journal := cache.journal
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
			w.inheritWords(&journal, id, index, longestLineage)
		}
		cache.index = index
		cache.journal = journal
		return journal, nil
	}
}

// readNewWords brings a session's stored journal up to date, without storing it.
// The window is the newest part of the transcript; nil if there is none.
func (w *Workspace) readNewWords(id, path string, generations int) (words.Journal, *transcript.Window, error) {
	journal, _ := w.storedWords(id).Load()
	size := transcript.EndOf(path).Offset
	if size == 0 {
		return journal, nil, nil
	}
	// A file that has shrunk is another one, and a gap could not be filled later.
	if size < journal.To || size-journal.To > longestReading {
		journal = words.Journal{Entries: slices.DeleteFunc(journal.Entries, func(e words.Entry) bool { return e.Offset >= size })}
	}
	reachedStart := journal.To > 0 && journal.From == 0
	from := max(0, journal.To-words.Overlap, size-longestReading)
	newest, err := transcript.OpenWindow(path, from, size)
	if err != nil {
		return journal, nil, err
	}
	if err := journal.Read(newest.Index, newest.Start, newest.End); err != nil {
		return journal, nil, err
	}
	oldest := newest
	if spare := longestReading - (size - from); journal.From > 0 && spare > words.Overlap {
		oldest, err = transcript.OpenWindow(path, max(0, journal.From-spare), journal.From+words.Overlap)
		if err != nil {
			return journal, nil, err
		}
		if err := journal.Read(oldest.Index, oldest.Start, 0); err != nil {
			return journal, nil, err
		}
	}
	if journal.From == 0 && !reachedStart {
		w.inheritWords(&journal, id, oldest.Index, generations)
	}
	return journal, newest, nil
}

// inheritWords adds what was said before a fork's first record. A fork is a
// copy from its parent's last compaction on, so only one that starts with a summary lacks anything.
func (w *Workspace) inheritWords(journal *words.Journal, id string, start *transcript.Index, generations int) {
	if generations == 0 || len(start.Compactions) == 0 || start.Divider(start.Compactions[0]) > 0 {
		return
	}
	forked := start.Compactions[0].Time
	if stored, _ := w.storedWords(id).Load(); stored.To > 0 && stored.From == 0 {
		journal.Inherit(stored.Inherited(), forked)
		return
	}
	parentID := w.parentOf(id, start.Path)
	if parentID == "" {
		return
	}
	path, _ := w.fileOf(parentID)
	// If the parent's file cannot be read, what was stored of it still counts.
	parent, _, _ := w.readNewWords(parentID, path, generations-1)
	journal.Inherit(parent, forked)
}

// parentOf is the session that one was forked from, or "".
func (w *Workspace) parentOf(id, path string) string {
	if origin, _ := ledger.Of(w.Dirs, id).Origin().Load(); origin.Source == sourceFork && origin.From != "" {
		return origin.From
	}
	fork, _ := transcript.FindFork(path, func(session string) bool {
		_, ranHooks := ledger.Of(w.Dirs, session).Checkpoint().Load()
		return ranHooks
	})
	return fork.Parent
}

// inheritedMessage describes a message from before a fork, so that it can be shown and tagged.
func (s *Session) inheritedMessage(id string) (tags.Tag, bool) {
	if s.inHook || s.Index.Partial || s.Index.Len() == 0 || s.Index.At(0).Kind != transcript.Summary {
		return tags.Tag{}, false
	}
	journal, _ := s.wordsReader()() // without it the row is only not found
	entry, found := journal.Find(id)
	if !found || entry.Kind != words.Message {
		return tags.Tag{}, false
	}
	return messageTag(entry), true
}

// messageTag describes a message as a tag of no kind on a row that has left the context.
func messageTag(entry words.Entry) tags.Tag {
	const labelUnits = 120
	return tags.Tag{
		ID:      entry.ID,
		UUID:    entry.UUID,
		RowKind: transcript.Prompt,
		Source:  "You",
		Label:   plain.Clip(plain.Line(entry.Text), labelUnits),
		Text:    entry.Text,
		Time:    entry.Time,
		State:   transcript.Compacted,
		Tokens:  transcript.Estimate(entry.Text),
	}
}
