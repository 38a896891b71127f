package session

import (
	"slices"

	"clamp/compactgen/internal/tagset"
	"clamp/tags"
)

// Pin is a pin with where it applies.
type Pin = tagset.Pin

// Pins returns the session's own pins, in the user's order.
func (s *Session) Pins() []tags.Tag { return s.set.Pins() }

// AllPins lists the project's pins, the session's, and then those that are shared with the team.
func (s *Session) AllPins() (all []Pin) { return s.set.AllPins() }

// PinText adds a free-text pin for the session, and returns its id.
func (s *Session) PinText(text string) (string, error) {
	id, _, err := s.AddPin(text, false)
	return id, err
}

// AddPin adds a free-text pin for the session or for its project. It returns
// the pin's id, and advice for the user, if there is any.
func (s *Session) AddPin(text string, forProject bool) (id, advice string, err error) {
	pin, err := tags.FreeText(text, s.w.Now())
	if err != nil {
		return "", "", err
	}
	if forProject {
		return s.set.AddPin(pin, tagset.WholeProject)
	}
	return s.set.AddPin(pin, tagset.ThisSession)
}

// EditPin replaces a pin's text by the user's own. It keeps its id, place and note.
func (s *Session) EditPin(id, text string) error {
	old, err := s.set.FindPin(id)
	if err != nil {
		return err
	}
	pin, err := tags.FreeText(text, s.w.Now())
	if err != nil {
		return err
	}
	pin.ID = old.ID
	pin.Rank = old.Rank
	pin.Note = old.Note
	pin.Origin = old.Origin
	var c tagset.Change
	s.set.Put(&c, pin)
	return s.set.Edit(c)
}

// Promote makes pins of the session pins of its project, or with forProject false the other way round.
func (s *Session) Promote(forProject bool, ids ...string) error {
	var c tagset.Change
	for _, id := range ids {
		pin, err := s.set.FindPin(id)
		if err != nil {
			return err
		}
		if s.set.InProject(id) == forProject {
			continue
		}
		s.set.Remove(&c, id)
		if forProject {
			c.Project.Put = append(c.Project.Put, pin)
		} else {
			c.Session.Put = append(c.Session.Put, pin)
		}
	}
	return s.set.Edit(c)
}

// MovePin swaps a pin with the one above it (-1) or below it (1), among those of the session or of the project.
func (s *Session) MovePin(id string, direction int) error {
	pins := s.Pins()
	if s.set.InProject(id) {
		pins = s.set.ProjectPins()
	}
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
	var c tagset.Change
	s.set.Put(&c, moved)
	s.set.Put(&c, other)
	return s.set.Edit(c)
}

// Share moves pins into the project's rules file, which is the truth from then
// on. It shows the diff to agree, and changes nothing if that returns an error.
func (s *Session) Share(ids []string, agree func(diff string) error) (path string, err error) {
	return s.set.Share(ids, agree)
}

// Carry brings another session's pins, its latest snapshot and its recap into this one.
// The model gets them with the next prompt. It returns how many pins there were.
func (s *Session) Carry(from *Session) (pins int, withSnapshot bool, err error) {
	return s.set.Carry(from.set)
}

// BudgetWarning says that the session's and the project's pins no longer all fit, or is empty.
func (s *Session) BudgetWarning() string { return s.set.BudgetWarning() }

// Alike lists, for each pin's text, the places of the others that resemble it. The rule is the one by which AddPin warns.
func Alike(texts []string) [][]int { return tagset.Alike(texts) }
