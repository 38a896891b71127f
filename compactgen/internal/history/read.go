// Package history reads what was said in a session into a journal, and keeps that.
package history

import (
	"errors"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
)

const (
	// stepBytes is how much of a transcript is read between two saves, so that a hook that is cut off has still made progress.
	stepBytes = 32 << 20
	// LongestReading is the most new text that is read in order. After more, reading starts again from the end.
	LongestReading = 4 * stepBytes
	// patience is how long a reading goes on into the past. The next one goes further.
	patience = time.Second
)

// Stored is the journal that the hooks have kept of a session.
func Stored(w *workspace.Workspace, id string) ledger.Entry[recap.Journal] {
	return ledger.In[recap.Journal](ledger.Of(w.Dirs, id), "words")
}

// Update brings a session's stored journal up to date. Hooks that call it
// together get the same journal, since the second finds nothing left to read.
func Update(w *workspace.Workspace, id, path string) (recap.Journal, error) {
	stored := Stored(w, id)
	if !w.Config.KeepWords {
		return recap.Journal{}, stored.Remove()
	}
	defer stored.Lock()()
	// A journal that cannot be saved is only read again next time.
	r := reading{w: w, id: id, path: path, generations: ledger.LongestLineage, save: func(j recap.Journal) { _ = stored.Save(j) }}
	return r.run()
}

// Read is Update for a caller that must write nothing.
func Read(w *workspace.Workspace, id, path string) (recap.Journal, error) {
	return read(w, id, path, ledger.LongestLineage)
}

func read(w *workspace.Workspace, id, path string, generations int) (recap.Journal, error) {
	r := reading{w: w, id: id, path: path, generations: generations, save: func(recap.Journal) {}}
	return r.run()
}

// reading brings one journal up to date.
type reading struct {
	w           *workspace.Workspace
	id, path    string
	generations int // of parents that may still be followed
	save        func(recap.Journal)
	journal     recap.Journal
}

// errEdited means that the part of the transcript that was read before has changed.
var errEdited = errors.New("the transcript has been edited")

func (r *reading) run() (recap.Journal, error) {
	r.journal, _ = Stored(r.w, r.id).Load()
	if r.journal.Replies && !r.w.Config.KeepReplies {
		r.keep()
	}
	size := transcript.EndOf(r.path).Offset
	if size == 0 {
		return r.journal, nil
	}
	deadline := time.Now().Add(patience)
	j := &r.journal
	switch {
	case size < j.To || r.mayBeEditedUnseen(size):
		*j = j.Inherited()
	case j.Last.ID == "" || r.w.Config.KeepReplies && !j.Replies || size-j.To > LongestReading:
		// Its entries hold until they are read again.
		*j = recap.Journal{Entries: j.Entries}
	case size == j.To:
		return *j, nil
	}
	err := r.readNew(size)
	if errors.Is(err, errEdited) {
		*j = j.Inherited()
		err = r.readNew(size)
	}
	for err == nil && j.From > 0 && time.Now().Before(deadline) {
		err = r.readStep(max(0, j.From-stepBytes), j.From+recap.Overlap)
	}
	return *j, err
}

// mayBeEditedUnseen is true once after each launch. While the client was closed, the
// user may have overwritten a secret with as many letters, and only reading again shows that.
func (r *reading) mayBeEditedUnseen(size int64) bool {
	launched, _ := ledger.Of(r.w.Dirs, r.id).Launched().Load()
	return r.journal.Last.ID != "" && size <= LongestReading && !launched.Equal(r.journal.Launched)
}

func (r *reading) readNew(size int64) error {
	j := &r.journal
	j.Launched, _ = ledger.Of(r.w.Dirs, r.id).Launched().Load()
	if j.To == 0 {
		return r.readStep(max(0, size-stepBytes), size)
	}
	for to := j.To; to < size; {
		to = min(size, to+stepBytes)
		if err := r.readStep(max(0, j.Last.Offset-recap.Overlap), to); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) readStep(from, to int64) error {
	j := &r.journal
	window, err := transcript.OpenWindow(r.path, from, to)
	if err != nil {
		return err
	}
	if j.To > 0 && to > j.To && from <= j.Last.Offset && !j.Last.IsIn(window.Index) {
		return errEdited
	}
	hadStart := j.To > 0 && j.From == 0
	if err := j.Read(window.Index, min(from, window.Start), window.End); err != nil {
		return err
	}
	if j.From == 0 && !hadStart {
		inherit(r.w, j, r.id, window.Index, r.generations)
	}
	r.keep()
	return nil
}

func (r *reading) keep() {
	r.journal = asConfigured(r.w, r.journal)
	r.save(r.journal)
}

func asConfigured(w *workspace.Workspace, journal recap.Journal) recap.Journal {
	if w.Config.KeepReplies {
		return journal
	}
	return journal.WordsOnly()
}
