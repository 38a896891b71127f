package tagset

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

func (s *Set) loadProjectPins() error {
	pins, err := s.w.Store.List(s.StoreKey(), projectList)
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

// InProject reports whether an id is that of a project pin.
func (s *Set) InProject(id string) bool {
	_, found := s.projectPins[id]
	return found
}

// Scope is where a pin applies.
type Scope int

// The scopes.
const (
	ThisSession Scope = iota
	WholeProject
)

// ProjectPins lists the project's pins that are not shared, in the user's order.
func (s *Set) ProjectPins() []tags.Tag {
	return byRank(slices.Collect(maps.Values(s.projectPins)))
}

// AllPins lists the project's pins and the session's in the order of the Keep
// List, and then those that are shared with the team.
func (s *Set) AllPins() (all []Pin) {
	for _, pin := range s.ProjectPins() {
		all = append(all, Pin{Tag: pin, ForProject: true})
	}
	for _, pin := range s.Pins() {
		if !s.InProject(pin.ID) {
			all = append(all, Pin{Tag: pin})
		}
	}
	return append(all, s.shared...)
}

// AddPin is the one way in for a typed "pin:", the commands and the app. It returns
// the pin's id, and advice for the user, if there is any.
func (s *Set) AddPin(pin tags.Tag, scope Scope) (id, advice string, err error) {
	if scope == WholeProject && s.ProjectKey() == "" {
		return "", "", fmt.Errorf("the project of session %s is not known", s.ID)
	}
	old := s.Tag(pin.ID)
	for IsEdited(old) && old.Text != pin.Text {
		pin.ID = transcript.NewID(pin.ID, 0) // an edited pin keeps the id of its first text
		old = s.Tag(pin.ID)
	}
	advice = s.adviseOnSimilar(pin)
	var c Change
	pin.Rank = s.NextRank()
	pin.Note = old.Note
	if pin.Origin == "" {
		pin.Origin = s.Index.Path
	}
	switch {
	case s.InProject(pin.ID), s.sharedPin(pin.ID).SharedIn != "":
	case scope == WholeProject:
		s.Remove(&c, pin.ID)
		c.Project.Put = []tags.Tag{pin}
	case old.Kind != tags.Pin || old.Excerpt != "":
		c.Session.Put = []tags.Tag{pin}
	}
	if err := s.Edit(c); err != nil {
		return "", "", err
	}
	return pin.ID, plain.Line(s.BudgetWarning() + " " + advice), nil
}

// FindPin is the pin with an id, if it can be changed here.
func (s *Set) FindPin(id string) (tags.Tag, error) {
	if err := s.RefuseShared(id); err != nil {
		return tags.Tag{}, err
	}
	pin := s.Tag(id)
	if pin.Kind != tags.Pin {
		return pin, fmt.Errorf("there is no pin %q; `clamp pins list` shows the ids", id)
	}
	return pin, nil
}

// BudgetWarning says that the session's and the project's pins no longer all fit, or is empty.
func (s *Set) BudgetWarning() string {
	return OverBudget(restore.Stored{Tags: s.Pins(), ProjectPins: s.projectPinsFor(restore.Compaction, "")})
}

// OverBudget says that some pins no longer all fit, or is empty.
func OverBudget(stored restore.Stored) string {
	plan := restore.Make(restore.Compaction, stored, restore.Context{})
	if cuts := plan.Part(restore.Pins).Cuts(); cuts != "" {
		return "The Keep List is over its budget: " + cuts + "."
	}
	return ""
}

// PinsOfProject counts the pins that are stored for another project. It is 0 if they cannot be read.
func (s *Set) PinsOfProject(storeKey string) int {
	pins, _ := s.w.Store.List(storeKey, projectList)
	return len(pins)
}
