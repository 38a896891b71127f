package tagset

import (
	"cmp"
	"maps"
	"slices"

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
func (s *Set) set(tag tags.Tag) {
	s.totals.add(s.tags[tag.ID], -1)
	s.totals.add(tag, 1)
	s.tags[tag.ID] = tag
	if tag.Kind == tags.None {
		delete(s.tags, tag.ID)
	}
	s.lastRank = max(s.lastRank, tag.Rank)
}

// Tag returns a row's tag or project pin. Its Kind is None if there is neither.
func (s *Set) Tag(id string) tags.Tag {
	if tag, found := s.tags[id]; found {
		return tag
	}
	if pin, found := s.projectPins[id]; found {
		return pin
	}
	return s.sharedPin(id).Tag
}

// Totals sums the session's own tags up.
func (s *Set) Totals() Totals { return s.totals }

// Tags returns the session's own tags, by rank.
func (s *Set) Tags() []tags.Tag { return byRank(slices.Collect(maps.Values(s.tags))) }

// Pins returns the session's own pins, in the user's order.
func (s *Set) Pins() []tags.Tag {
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

// IsEdited reports whether a pin has been edited, and so no longer says what its row does.
func IsEdited(tag tags.Tag) bool {
	return tag.IsFreeText() && tag.Text != "" && tag.ID != transcript.PinID(tag.Text)
}

// Find finds a tag, or else a row that waits in the queue.
func (s *Set) Find(id string) (tags.Tag, bool) {
	if tag := s.Tag(id); tag.Kind != tags.None {
		return tag, true
	}
	if i := slices.IndexFunc(s.Queue, func(t tags.Tag) bool { return t.ID == id }); i >= 0 {
		return s.Queue[i], true
	}
	return tags.Tag{}, false
}

// NextRank puts a tag after all others.
func (s *Set) NextRank() int64 {
	s.lastRank = max(s.lastRank+1, s.w.Now().UnixMicro())
	return s.lastRank
}
