package session

import (
	"fmt"
	"maps"
	"slices"

	"clamp/compactgen/internal/restore"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// A project's pins are stored as a list that belongs to its key, as a session's belong to its id.
const projectList tags.List = "project"

// Pin is a pin with where it applies.
type Pin struct {
	tags.Tag
	ForProject bool
	SharedIn   string // the rules file that holds it for the team, if one does
}

func (s *Session) loadProjectPins() error {
	pins, err := s.w.Store.List(s.projectKey(), projectList)
	if err != nil {
		return err
	}
	s.projectPins = make(map[string]tags.Tag, len(pins))
	for _, pin := range pins {
		s.projectPins[pin.ID] = pin
		s.lastRank = max(s.lastRank, pin.Rank)
	}
	return s.loadShared()
}

func (s *Session) projectPinsByRank() []tags.Tag {
	return byRank(slices.Collect(maps.Values(s.projectPins)))
}

// AllPins lists the project's pins and the session's in the order of the Keep
// List, and then those that are shared with the team.
func (s *Session) AllPins() (all []Pin) {
	for _, pin := range s.projectPinsByRank() {
		all = append(all, Pin{Tag: pin, ForProject: true})
	}
	for _, pin := range s.Pins() {
		if _, inProject := s.projectPins[pin.ID]; !inProject {
			all = append(all, Pin{Tag: pin})
		}
	}
	return append(all, s.shared...)
}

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
	return s.addPin(pin, forProject)
}

// addPin is the one way in for a typed "pin:", the commands and the app.
func (s *Session) addPin(pin tags.Tag, forProject bool) (id, advice string, err error) {
	if forProject && s.projectKey() == "" {
		return "", "", fmt.Errorf("the project of session %s is not known", s.ID)
	}
	old := s.Tag(pin.ID)
	for isRewritten(old) && old.Text != pin.Text {
		pin.ID = transcript.NewID(pin.ID, 0) // an edited pin keeps the id of its first text
		old = s.Tag(pin.ID)
	}
	_, inProject := s.projectPins[pin.ID]
	advice = s.adviseOnSimilar(pin)
	var c change
	pin.Rank = s.nextRank()
	pin.Note = old.Note
	if pin.Origin == "" {
		pin.Origin = s.Index.Path
	}
	switch {
	case inProject, s.sharedPin(pin.ID).SharedIn != "":
	case forProject:
		s.remove(&c, pin.ID)
		c.project.Put = []tags.Tag{pin}
	case old.Kind != tags.Pin || old.Excerpt != "":
		c.session.Put = []tags.Tag{pin}
	}
	if err := s.edit(c); err != nil {
		return "", "", err
	}
	return pin.ID, plain.Line(s.BudgetWarning() + " " + advice), nil
}

func (s *Session) findPin(id string) (tags.Tag, error) {
	if err := s.refuseShared(id); err != nil {
		return tags.Tag{}, err
	}
	pin := s.Tag(id)
	if pin.Kind != tags.Pin {
		return pin, fmt.Errorf("there is no pin %q; `clamp pins list` shows the ids", id)
	}
	return pin, nil
}

// EditPin replaces a pin's text by the user's own. It keeps its id, place and note.
func (s *Session) EditPin(id, text string) error {
	old, err := s.findPin(id)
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
	var c change
	s.put(&c, pin)
	return s.edit(c)
}

// Promote makes pins of the session pins of its project, or with forProject false the other way round.
func (s *Session) Promote(forProject bool, ids ...string) error {
	var c change
	for _, id := range ids {
		pin, err := s.findPin(id)
		if err != nil {
			return err
		}
		_, inProject := s.projectPins[id]
		if inProject == forProject {
			continue
		}
		s.remove(&c, id)
		if forProject {
			c.project.Put = append(c.project.Put, pin)
		} else {
			c.session.Put = append(c.session.Put, pin)
		}
	}
	return s.edit(c)
}

// MovePin swaps a pin with the one above it (-1) or below it (1), among those of the session or of the project.
func (s *Session) MovePin(id string, direction int) error {
	pins := s.Pins()
	if _, inProject := s.projectPins[id]; inProject {
		pins = s.projectPinsByRank()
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
	var c change
	s.put(&c, moved)
	s.put(&c, other)
	return s.edit(c)
}

// BudgetWarning says that the session's and the project's pins no longer all fit, or is empty.
func (s *Session) BudgetWarning() string {
	return budgetWarning(restore.Stored{Tags: s.Pins(), ProjectPins: s.projectPinsFor(restore.Compaction, "")})
}

// BudgetWarning says that some pins no longer all fit, or is empty.
//
// Deprecated: use Session.BudgetWarning, which counts the project's pins too.
func BudgetWarning(pins []tags.Tag) string { return budgetWarning(restore.Stored{Tags: pins}) }

func budgetWarning(stored restore.Stored) string {
	plan := restore.Make(restore.Compaction, stored, restore.Context{})
	if cuts := plan.Part(restore.Pins).Cuts(); cuts != "" {
		return "The Keep List is over its budget: " + cuts + "."
	}
	return ""
}
