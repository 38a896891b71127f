package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"clamp/compactgen/internal/history"
	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/tagset"
	"clamp/compactgen/internal/workspace"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
)

// Session is an open transcript with its tags. It belongs to one goroutine at a
// time. Opening and reading it write nothing.
type Session struct {
	ID      string
	Index   *transcript.Index
	Limit   client.Limit
	Queue   []tags.Tag // to be sent back with the next prompt
	Warning error      // what went wrong on opening without stopping it

	w         *workspace.Workspace
	set       *tagset.Set
	inherited []tagset.Inheritance // as found on opening, for Replace
	awaited   map[string]bool      // calls that were tagged here before their results came
	held      heldBody
	words     *history.Cache
}

func (w *Workspace) newSession(id string, index *transcript.Index) *Session {
	set := tagset.New(w.core(), id, index)
	set.MayChange = w.refuseModel
	return &Session{ID: id, Index: index, w: w.core(), set: set, awaited: map[string]bool{}, words: new(history.Cache)}
}

// Open reads a whole transcript, and brings its tags up to date with it.
func (w *Workspace) Open(path string, progress func(share float64)) (*Session, error) {
	index, err := transcript.Open(w.core().WhereNow(path), progress)
	if err != nil {
		return nil, err
	}
	return w.attach(index)
}

// Preview is Open for the end of a transcript alone, which takes no time.
func (w *Workspace) Preview(path string) (*Session, error) {
	index, err := transcript.OpenTail(w.core().WhereNow(path))
	if err != nil {
		return nil, err
	}
	return w.attach(index)
}

// WithoutFile opens a session that only clamp knows: one so new that Claude
// Code has not written its transcript, or one whose transcript is gone. It is nil for any other.
func (w *Workspace) WithoutFile(id, dir string) (*Session, error) {
	path, err := w.Store.PathOf(id)
	if path == "" && err == nil {
		origin, _ := ledger.Of(w.Dirs, id).Origin().Load()
		path = origin.Path
	}
	if _, missing := os.Stat(path); path == "" || missing == nil {
		return nil, err
	}
	return w.attach(transcript.Absent(path, dir))
}

// ForProject opens the project that a folder belongs to, with no session. Its ID is empty.
func (w *Workspace) ForProject(dir string) (*Session, error) {
	s := w.newSession("", transcript.Absent("", dir))
	return s, s.Reload()
}

func (w *Workspace) attach(index *transcript.Index) (*Session, error) {
	if index.Subagent {
		return nil, fmt.Errorf("%s is a subagent's transcript, not a session; open its parent, and find it in the Pack view", index.Path)
	}
	s := w.newSession(index.SessionID(), index)
	if transcript.IsKept(index.Path) {
		s.Warning = errors.New("this session's transcript has been deleted; this is the recap that clamp has kept of it")
	}
	if !index.Partial {
		if err := s.set.Inherit(); err != nil {
			return nil, err
		}
		s.inherited = slices.Clone(s.set.Inherited)
	}
	return s, s.Reload()
}

// Follow reads what has been appended to the transcript, and reports whether there was anything.
func (s *Session) Follow() (bool, error) {
	changed, err := s.Index.Update()
	maybeMoved := errors.Is(err, fs.ErrNotExist) || errors.Is(err, transcript.ErrReload)
	if maybeMoved && s.w.IsClients(s.Index.Path) {
		if path, _ := s.w.FileOf(s.ID); path != "" && path != s.Index.Path {
			s.Index.Path = path
			if _, err := s.Index.Update(); err != nil {
				return false, err
			}
			return true, s.Reload() // it may be in another project now
		}
	}
	if err != nil || !changed {
		return changed, err
	}
	return true, s.refresh()
}

// Replace swaps in a fresh reading of the same session, and keeps what can be undone.
func (s *Session) Replace(fresh *Session) error {
	s.Index = fresh.Index
	s.inherited = fresh.inherited
	s.set.Inherited = slices.Clip(fresh.inherited)
	s.held = heldBody{}
	return s.Reload()
}

// Reload reads the tags again, as after another process has written.
func (s *Session) Reload() error {
	// A caller may have set these two.
	s.set.ID = s.ID
	s.set.Index = s.Index
	if err := s.withQueue(s.set.Reload()); err != nil {
		return err
	}
	if s.set.Warning != nil {
		s.Warning = s.set.Warning
		s.set.Warning = nil
	}
	return s.refresh()
}

// refresh brings the limit and the tags in memory up to date with the transcript.
func (s *Session) refresh() error {
	stored, err := s.w.Store.Find(s.ID)
	if err != nil {
		return err
	}
	s.Limit = s.w.Limit(stored.Clues.WithIndex(s.Index), s.Project(), s.Index.Peak)
	if !s.Index.Partial {
		s.set.UpdateStates(func(tags.Tag) bool { return false })
	}
	completed := slices.DeleteFunc(s.set.AddResults(), func(tag tags.Tag) bool { return !s.awaited[tag.ID] })
	// This finishes a write that the user began. If it fails, the result is read again later.
	_ = s.w.Store.Track(s.ID, completed)
	return nil
}

// Project is the folder that the session works in.
func (s *Session) Project() string { return s.set.Project() }

// Tag returns a row's tag or project pin. Its Kind is None if there is neither.
func (s *Session) Tag(id string) tags.Tag { return s.set.Tag(id) }

// Tags returns the session's own tags, by rank.
func (s *Session) Tags() []tags.Tag { return s.set.Tags() }

// Totals are the sizes of the tagged rows.
type Totals = tagset.Totals

// Totals sums the session's own tags up.
func (s *Session) Totals() Totals { return s.set.Totals() }
