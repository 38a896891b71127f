package session

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"clamp/tags"
	"clamp/transcript"
)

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

// set changes one of the session's tags in memory. A tag of kind None is removed.
func (s *Session) set(tag tags.Tag) {
	s.totals.add(s.tags[tag.ID], -1)
	s.totals.add(tag, 1)
	s.tags[tag.ID] = tag
	if tag.Kind == tags.None {
		delete(s.tags, tag.ID)
	}
	s.lastRank = max(s.lastRank, tag.Rank)
}

// Tag returns a row's tag or project pin. Its Kind is None if there is neither.
func (s *Session) Tag(id string) tags.Tag {
	if tag, found := s.tags[id]; found {
		return tag
	}
	if pin, found := s.projectPins[id]; found {
		return pin
	}
	return s.sharedPin(id).Tag
}

// Totals sums the session's own tags up.
func (s *Session) Totals() Totals { return s.totals }

// Tags returns the session's own tags, by rank.
func (s *Session) Tags() []tags.Tag { return byRank(slices.Collect(maps.Values(s.tags))) }

// Pins returns the session's own pins, in the user's order.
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

// Row finds a row of the transcript, or the remains of one that only clamp knows.
func (s *Session) Row(id string) (*transcript.Row, error) {
	id = strings.ToLower(id)
	if tag, found := s.stored(id); found {
		return s.RowOf(tag), nil
	}
	if row := s.Index.Find(id); row != nil {
		return row, nil
	}
	if tag, found := s.inheritedMessage(id); found {
		return tag.Row(), nil
	}
	return nil, fmt.Errorf("no row %q in session %s; `clamp turns --all` lists the ids", id, s.ID)
}

// RowOf is a tag's row, or what is left of it.
func (s *Session) RowOf(tag tags.Tag) *transcript.Row {
	if row := s.Index.Find(tag.ID); row != nil && !isRewritten(tag) {
		return row
	}
	return tag.Row()
}

// isRewritten reports whether a pin has been edited, and so no longer says what its row does.
func isRewritten(tag tags.Tag) bool {
	return tag.IsFreeText() && tag.Text != "" && tag.ID != transcript.PinID(tag.Text)
}

// stored finds a tag, or else a row that waits in the queue.
func (s *Session) stored(id string) (tags.Tag, bool) {
	if tag := s.Tag(id); tag.Kind != tags.None {
		return tag, true
	}
	if i := slices.IndexFunc(s.Queue, func(t tags.Tag) bool { return t.ID == id }); i >= 0 {
		return s.Queue[i], true
	}
	return tags.Tag{}, false
}
