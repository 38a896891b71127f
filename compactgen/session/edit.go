package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Edit is what to set on some rows. A nil note or excerpt stays as it is.
type Edit struct {
	Kind    tags.Kind
	Note    *string
	Excerpt *string
}

// Mark tags rows, or clears their tags, as one step that Undo takes back.
func (s *Session) Mark(edit Edit, rows ...*transcript.Row) error {
	var change tags.Change
	for _, row := range rows {
		if edit.Kind == tags.None {
			if _, tagged := s.tags[row.ID]; tagged {
				change.Remove = append(change.Remove, row.ID)
			}
			continue
		}
		tag, err := s.newTag(row, edit.Kind)
		err = errors.Join(err, edit.annotate(&tag))
		if err != nil {
			return err
		}
		change.Put = append(change.Put, tag)
	}
	return s.edit(change)
}

func (e Edit) annotate(tag *tags.Tag) error {
	if e.Note != nil {
		tag.Note = strings.TrimSpace(plain.Text(*e.Note))
	}
	if e.Excerpt != nil {
		tag.Excerpt = plain.Text(*e.Excerpt)
	}
	switch {
	case plain.Units(tag.Note) > tags.MaxNote:
		return fmt.Errorf("a note can hold at most %d characters", tags.MaxNote)
	case plain.Units(tag.Excerpt) > tags.MaxText:
		return fmt.Errorf("an excerpt can hold at most %d characters", tags.MaxText)
	}
	return nil
}

// PinText adds a free-text pin, and returns its id.
func (s *Session) PinText(text string) (string, error) {
	pin, err := tags.FreeText(text, s.w.Now())
	if err != nil || s.tags[pin.ID].Kind == tags.Pin {
		return pin.ID, err
	}
	pin.Rank = max(pin.Rank, s.lastRank+1)
	return pin.ID, s.edit(tags.Change{Put: []tags.Tag{pin}})
}

// MovePin swaps a pin with the one above it (-1) or below it (1).
func (s *Session) MovePin(id string, direction int) error {
	pins := s.Pins()
	i := slices.IndexFunc(pins, func(pin tags.Tag) bool { return pin.ID == id })
	if i < 0 || i+direction < 0 || i+direction >= len(pins) {
		return nil
	}
	moved := pins[i]
	other := pins[i+direction]
	moved.Rank, other.Rank = other.Rank, moved.Rank
	if moved.Rank == other.Rank {
		moved.Rank += int64(direction)
	}
	return s.edit(tags.Change{Put: []tags.Tag{moved, other}})
}

// reversal is what would undo an edit of tags, or a dismissal.
type reversal struct {
	tags.Change
	dismissed string
}

func (s *Session) edit(change tags.Change) error {
	if len(change.Put)+len(change.Remove) == 0 {
		return nil
	}
	var undo reversal
	touched := slices.Clone(change.Remove)
	for _, tag := range change.Put {
		touched = append(touched, tag.ID)
	}
	for _, id := range touched {
		if old, tagged := s.tags[id]; tagged {
			undo.Put = append(undo.Put, old)
		} else {
			undo.Remove = append(undo.Remove, id)
		}
	}
	if err := s.apply(change); err != nil {
		return err
	}
	s.history = append(s.history, undo)
	return nil
}

// apply shows a change only once it is stored.
func (s *Session) apply(change tags.Change) error {
	if err := s.w.Store.Apply(s.ID, tags.Tagged, change); err != nil {
		return err
	}
	for _, id := range change.Remove {
		s.set(tags.Tag{ID: id})
	}
	for _, tag := range change.Put {
		s.set(tag)
	}
	return nil
}

// Undo takes back the last edit, and returns the ids that it touched; none if there was no edit.
func (s *Session) Undo() (ids []string, err error) {
	if len(s.history) == 0 {
		return nil, nil
	}
	undo := s.history[len(s.history)-1]
	if undo.dismissed != "" {
		ids = []string{undo.dismissed}
		err = s.w.Store.Forget(s.ID, tags.Dismissed, undo.dismissed)
	} else {
		err = s.apply(undo.Change)
	}
	if err != nil {
		return nil, err
	}
	s.history = s.history[:len(s.history)-1]
	for _, tag := range undo.Put {
		ids = append(ids, tag.ID)
	}
	return append(ids, undo.Remove...), s.sync()
}

// BudgetWarning says that the pins no longer all fit, or is empty.
func BudgetWarning(pins []tags.Tag) string {
	if cuts := compactgen.KeepList(pins).Cuts(); cuts != "" {
		return "The Keep List is over its budget: " + cuts + "."
	}
	return ""
}
