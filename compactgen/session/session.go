package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"clamp/compactgen/internal/ledger"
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
	Queue   []tags.Tag // to be repacked with the next prompt
	Warning error      // what went wrong on opening without stopping it

	w      *Workspace
	place  place
	inHook bool               // Index is empty, or that of window
	window *transcript.Window // what a hook has read of the transcript, if anything

	tags        map[string]tags.Tag
	projectPins map[string]tags.Tag
	shared      []Pin
	sharedAt    map[string]time.Time // when this user shared a pin
	totals      Totals
	lastRank    int64

	inherited  []inheritance      // not stored yet
	copied     *transcript.Window // the start of a fork's file, once a hook has needed it
	orphaned   bool               // it is a fork whose parent was not found
	registered bool               // the store knows that the session is in use
	awaited    map[string]bool    // calls that were tagged here before their results came
	history    []reversal
	held       heldBody
	words      *wordsCache
}

func (w *Workspace) newSession(id string, index *transcript.Index) *Session {
	return &Session{ID: id, Index: index, w: w, awaited: map[string]bool{}, words: &wordsCache{}}
}

// Open reads a whole transcript, and brings its tags up to date with it.
func (w *Workspace) Open(path string, progress func(share float64)) (*Session, error) {
	index, err := transcript.Open(w.whereNow(path), progress)
	if err != nil {
		return nil, err
	}
	return w.attach(index)
}

// Preview is Open for the end of a transcript alone, which takes no time.
func (w *Workspace) Preview(path string) (*Session, error) {
	index, err := transcript.OpenTail(w.whereNow(path))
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
	if !index.Partial {
		if err := s.inherit(); err != nil {
			return nil, err
		}
	}
	return s, s.Reload()
}

func (s *Session) ledger() ledger.Ledger { return ledger.Of(s.w.Dirs, s.ID) }

// Replace swaps in a fresh reading of the same session, and keeps what can be undone.
func (s *Session) Replace(fresh *Session) error {
	s.Index = fresh.Index
	s.inherited = fresh.inherited
	s.held = heldBody{}
	return s.Reload()
}

// Reload reads the tags again, as after another process has written.
func (s *Session) Reload() error {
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
	if err := s.loadProjectPins(); err != nil {
		return err
	}
	return s.refresh()
}

// Follow reads what has been appended to the transcript, and reports whether there was anything.
func (s *Session) Follow() (bool, error) {
	changed, err := s.Index.Update()
	maybeMoved := errors.Is(err, fs.ErrNotExist) || errors.Is(err, transcript.ErrReload)
	if maybeMoved && s.w.isClients(s.Index.Path) {
		if path, _ := s.w.fileOf(s.ID); path != "" && path != s.Index.Path {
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

// refresh brings the limit and the tags in memory up to date with the transcript.
func (s *Session) refresh() error {
	if !s.inHook {
		stored, err := s.w.Store.Find(s.ID)
		if err != nil {
			return err
		}
		s.Limit = s.w.Limit(stored.Clues.WithIndex(s.Index), s.Project(), s.Index.Peak)
	}
	var completed []tags.Tag
	for _, tag := range s.tags {
		current := s.withResult(s.withState(tag))
		if current != tag {
			s.set(current)
		}
		if tag.Pending && !current.Pending && (s.inHook || s.awaited[tag.ID]) {
			completed = append(completed, current)
		}
	}
	// This finishes a write that the user began. If it fails, the result is read again later.
	_ = s.w.Store.Track(s.ID, completed)
	for id, pin := range s.projectPins {
		s.projectPins[id] = s.withResult(pin)
	}
	return nil
}

// withState says where a tag's row stands now, as far as the index can tell.
func (s *Session) withState(tag tags.Tag) tags.Tag {
	knowsContext := s.window != nil || (!s.inHook && !s.Index.Partial)
	row := s.Index.Find(tag.ID)
	switch {
	case !knowsContext, isRewritten(tag):
	case row != nil:
		tag.State = row.State
		tag.Tokens = row.Tokens
		tag.Offset = row.Offset()
	case tag.State == transcript.Live && !s.isBeingTyped(tag):
		tag.State = transcript.Compacted
	}
	return tag
}
