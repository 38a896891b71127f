package session

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
)

// Session is an open transcript with its tags. It belongs to one goroutine at a time.
type Session struct {
	ID      string
	Index   *transcript.Index
	Limit   client.Limit
	Queue   []tags.Tag // to be repacked with the next prompt
	Warning error      // what went wrong on opening without stopping it

	w        *Workspace
	tags     map[string]tags.Tag
	totals   Totals
	lastRank int64
	history  []reversal
	held     heldBody
}

// Totals are the sizes of the tagged rows.
type Totals struct {
	Pinned, Focus, Dropping int // tokens
	Tags, Pins              int
}

func (t *Totals) add(tag tags.Tag, sign int) {
	switch {
	case tag.Kind == tags.None:
		return
	case tag.Kind == tags.Pin:
		t.Pinned += sign * tag.Tokens
		t.Pins += sign
	case tag.Kind.IsFocus():
		t.Focus += sign * tag.Tokens
	case tag.State == transcript.Live:
		t.Dropping += sign * tag.Tokens
	}
	t.Tags += sign
}

// Open reads a whole transcript, and brings its tags up to date with it.
func (w *Workspace) Open(path string, progress func(share float64)) (*Session, error) {
	index, err := transcript.Open(path, progress)
	if err != nil {
		return nil, err
	}
	return w.attach(index)
}

// Preview is Open for the end of a transcript alone, which takes no time.
func (w *Workspace) Preview(path string) (*Session, error) {
	index, err := transcript.OpenTail(path)
	if err != nil {
		return nil, err
	}
	return w.attach(index)
}

// WithoutFile opens a session that only the store knows: one so new that Claude
// Code has not written its transcript, or one whose transcript is gone. It is nil for any other.
func (w *Workspace) WithoutFile(id, dir string) (*Session, error) {
	path, err := w.Store.PathOf(id)
	if _, missing := os.Stat(path); path == "" || missing == nil {
		return nil, err
	}
	return w.attach(transcript.Absent(path, dir))
}

func (w *Workspace) attach(index *transcript.Index) (*Session, error) {
	s := &Session{ID: index.SessionID(), Index: index, w: w}
	if index.Subagent {
		return nil, fmt.Errorf("%s is a subagent's transcript, not a session; open its parent, and find it in the Pack view", index.Path)
	}
	if !index.Partial {
		if err := w.Inherit(index.Path); err != nil {
			return nil, err
		}
		if err := s.importLegacy(); err != nil {
			return nil, err
		}
		s.Warning = errors.Join(s.Warning, w.trim(s.ID))
	}
	return s, s.Reload()
}

// Replace swaps in a fresh reading of the same session, and keeps what can be undone.
func (s *Session) Replace(fresh *Session) error {
	s.Index = fresh.Index
	s.held = heldBody{}
	return s.Reload()
}

// Project is the folder that the session works in.
func (s *Session) Project() string { return transcript.ProjectOf(s.Index.Path, s.Index.Cwd) }

// Reload reads the tags again, as after another process has written.
func (s *Session) Reload() error {
	all, err := s.w.Store.List(s.ID, tags.Tagged)
	if err != nil {
		return err
	}
	s.tags = make(map[string]tags.Tag, len(all))
	s.totals = Totals{}
	for _, tag := range all {
		s.set(tag)
	}
	s.Queue, err = s.w.Store.List(s.ID, tags.Queued)
	if err != nil {
		return err
	}
	return s.sync()
}

func (s *Session) set(tag tags.Tag) {
	s.totals.add(s.tags[tag.ID], -1)
	s.totals.add(tag, 1)
	s.tags[tag.ID] = tag
	if tag.Kind == tags.None {
		delete(s.tags, tag.ID)
	}
	s.lastRank = max(s.lastRank, tag.Rank)
}

// Follow reads what has been appended to the transcript, and reports whether there was anything.
func (s *Session) Follow() (bool, error) {
	changed, err := s.Index.Update()
	if err != nil || !changed {
		return changed, err
	}
	return true, s.sync()
}

// sync stores what the transcript says of the tagged rows and of the limit, for the hooks.
func (s *Session) sync() error {
	stored, err := s.w.Store.Use(s.ID, s.Index.Path, s.w.Now())
	if err != nil {
		return err
	}
	clues := stored.Clues.WithIndex(s.Index)
	s.Limit = s.w.Limit(clues, s.Project(), s.Index.Peak)
	if s.Index.Partial {
		return nil
	}
	var moved []tags.Tag
	for _, tag := range s.tags {
		now := tag
		if row := s.Index.Find(tag.ID); row != nil {
			now.State = row.State
			now.Tokens = row.Tokens
			now.Offset = row.Offset()
			if tag.Pending && row.Answered() {
				if body, err := s.Index.Body(row); err == nil {
					now = withResult(now, body)
				}
			}
		} else if tag.State == transcript.Live {
			now.State = transcript.Compacted
		}
		if now != tag {
			moved = append(moved, now)
			s.set(now)
		}
	}
	return cmp.Or(s.w.Store.Track(s.ID, moved), s.w.Store.SetClues(s.ID, stored.Clues, clues))
}

// Tag returns a row's tag, whose Kind is None if it has none.
func (s *Session) Tag(id string) tags.Tag { return s.tags[id] }

// Totals sums the tags up.
func (s *Session) Totals() Totals { return s.totals }

// Tags returns every tag, by rank.
func (s *Session) Tags() []tags.Tag { return byRank(slices.Collect(maps.Values(s.tags))) }

// Pins returns the Keep List, in the user's order.
func (s *Session) Pins() []tags.Tag {
	pins := make([]tags.Tag, 0, s.totals.Pins)
	for _, tag := range s.tags {
		if tag.Kind == tags.Pin {
			pins = append(pins, tag)
		}
	}
	return byRank(pins)
}

func byRank(all []tags.Tag) []tags.Tag {
	slices.SortFunc(all, func(a, b tags.Tag) int { return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.ID, b.ID)) })
	return all
}

// Instruction is what follows /compact for the session's tags.
func (s *Session) Instruction() string { return compactgen.Instruction(s.Tags()) }

// WhyNoInstruction explains an empty instruction.
func (s *Session) WhyNoInstruction() string {
	if s.totals.Tags > 0 {
		return "nothing to ask for: every tag is a DROP that has already left the context"
	}
	return "nothing is tagged: tag a turn first"
}

// Steers reports whether the PreCompact hook would give exactly this instruction.
func (s *Session) Steers(instruction string) bool {
	return compactgen.Steering(s.Tags()) == instruction
}

// Row finds a row of the transcript, or the remains of one that only a tag or the queue knows.
func (s *Session) Row(id string) (*transcript.Row, error) {
	id = strings.ToLower(id)
	if row := s.Index.Find(id); row != nil {
		return row, nil
	}
	if tag, found := s.stored(id); found {
		return tag.Row(), nil
	}
	return nil, fmt.Errorf("no row %q in session %s; `clamp turns --all` lists the ids", id, s.ID)
}

// RowOf is a tag's row, or what is left of it.
func (s *Session) RowOf(tag tags.Tag) *transcript.Row { return cmp.Or(s.Index.Find(tag.ID), tag.Row()) }

func (s *Session) stored(id string) (tags.Tag, bool) {
	if i := slices.IndexFunc(s.Queue, func(t tags.Tag) bool { return t.ID == id }); i >= 0 && s.tags[id].Kind == tags.None {
		return s.Queue[i], true
	}
	tag, found := s.tags[id]
	return tag, found
}
