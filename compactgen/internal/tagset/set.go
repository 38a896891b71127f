// Package tagset holds a session's tags, pins and queue: how they change, what
// a session inherits, and what is shared with the team. The app and the hooks each
// have a session type of their own, with a Set in it.
package tagset

import (
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/workspace"
	"clamp/tags"
	"clamp/transcript"
)

// Set is the tags of one session, with the pins of its project. It belongs to one
// goroutine at a time. Making and reading it write nothing.
type Set struct {
	ID        string
	Index     *transcript.Index // as much of the transcript as its owner has read, which may be none
	Queue     []tags.Tag        // to be sent back with the next prompt
	Inherited []Inheritance     // not stored yet
	Warning   error             // what went wrong on loading without stopping it
	MayChange func() error      // if set, it is asked before any change of tags

	w     *workspace.Workspace
	place place

	tags        map[string]tags.Tag
	projectPins map[string]tags.Tag
	shared      []Pin
	sharedAt    map[string]time.Time // when this user shared a pin
	totals      Totals
	lastRank    int64

	forkStart  *transcript.Window // the start of a fork's file, if that was needed and Index is empty
	noParent   bool               // a parent was looked for, and none was found
	registered bool               // the store knows that the session is in use
	undoable   []reversal
}

// New is a set that is not loaded yet. Folders are those that the client has named for the session.
func New(w *workspace.Workspace, id string, index *transcript.Index, folders ...string) *Set {
	return &Set{ID: id, Index: index, w: w, place: place{hints: folders}}
}

// Unread is New for a session of whose transcript nothing has been read.
func Unread(w *workspace.Workspace, id, path string, folders ...string) *Set {
	return New(w, id, transcript.Absent(path, ""), folders...)
}

// Ledger is what the hooks have noted of the session.
func (s *Set) Ledger() ledger.Ledger { return ledger.Of(s.w.Dirs, s.ID) }

// Reload reads the tags again, as after another process has written.
func (s *Set) Reload() error {
	own, err := s.w.Store.List(s.ID, tags.Tagged)
	if err != nil {
		return err
	}
	inherited, err := s.stillInherited()
	if err != nil {
		return err
	}
	queue, err := s.w.Store.List(s.ID, tags.Queued)
	if err != nil {
		return err
	}
	s.tags = make(map[string]tags.Tag, len(own))
	s.totals = Totals{}
	for _, tag := range append(inherited, own...) {
		s.set(tag)
	}
	s.Queue = queue
	return s.loadProjectPins()
}

// UpdateStates says where each tag's row stands now. Index must hold all of the
// model's context. A tag with no row there has been compacted, unless isComing reports otherwise.
func (s *Set) UpdateStates(isComing func(tags.Tag) bool) {
	for _, tag := range s.tags {
		current := tag
		switch row := s.Index.Find(tag.ID); {
		case IsEdited(tag):
		case row != nil:
			current.State = row.State
			current.Tokens = row.Tokens
			current.Offset = row.Offset()
		case tag.State == transcript.Live && !isComing(tag):
			current.State = transcript.Compacted
		}
		if current != tag {
			s.set(current)
		}
	}
}

// AddResults completes the tags that were put on calls while those ran. It returns
// the session's tags that it has completed, for the caller to store.
func (s *Set) AddResults() (completed []tags.Tag) {
	for id, pin := range s.projectPins {
		s.projectPins[id] = s.withResult(pin)
	}
	for _, tag := range s.tags {
		if current := s.withResult(tag); tag.Pending && !current.Pending {
			s.set(current)
			completed = append(completed, current)
		}
	}
	return completed
}

// withResult completes a tag that was put on a call while it ran, if the result has come.
func (s *Set) withResult(tag tags.Tag) tags.Tag {
	if !tag.Pending {
		return tag
	}
	var body transcript.Body
	found := false
	if row := s.Index.Find(tag.ID); row == nil {
		body, found = transcript.CallAt(s.w.WhereNow(tag.Origin), tag.Offset, tag.ToolUseID)
	} else if row.Answered() {
		var err error
		body, err = s.Index.Body(row)
		found = err == nil
	}
	if found {
		tag = WithContent(tag, ContentOf(tag.Row(), body))
		tag.Pending = false
	}
	return tag
}
