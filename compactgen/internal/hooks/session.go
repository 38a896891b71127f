package hooks

import (
	"errors"
	"io/fs"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/tagset"
	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
)

// session is a session as a hook reads it: its tags, and of its transcript
// nothing until that is needed, and then only the end.
type session struct {
	*tagset.Set
	w        *workspace.Workspace
	window   *transcript.Window // what has been read of the transcript, or nil
	typing   []string           // the pins whose prompts may not be written yet
	orphaned bool               // it is a fork whose parent was not found
}

func newSession(w *workspace.Workspace, id, path string, folders ...string) *session {
	return &session{Set: tagset.Unread(w, id, path, folders...), w: w}
}

// load reads the tags, with all that the session is to take over.
func (s *session) load() error {
	if err := s.Inherit(); err != nil {
		return err
	}
	if s.StopLookingForParent() {
		origin, _ := s.Ledger().Origin().Load()
		s.orphaned = origin.Source == ledger.Fork
	}
	return s.reload()
}

// reload reads only the tags that are stored for the session.
func (s *session) reload() error {
	if err := s.Reload(); err != nil {
		return err
	}
	typing, _ := s.Ledger().Typing().Load()
	s.typing = typing.Pins
	s.storeResults()
	return nil
}

// storeResults finishes a write that the user began. If it fails, the results are read again later.
func (s *session) storeResults() { _ = s.w.Store.Track(s.ID, s.AddResults()) }

// readContext reads what the model has now. A transcript that is not written yet is empty.
func (s *session) readContext(turn string) error {
	window, err := transcript.OpenContext(s.Index.Path, turn)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	s.lookThrough(window)
	s.UpdateStates(s.isBeingTyped)
	s.storeResults()
	return nil
}

// lookThrough makes a part of the transcript the one in which rows are looked for.
func (s *session) lookThrough(window *transcript.Window) {
	s.window = window
	s.Index = window.Index
}
