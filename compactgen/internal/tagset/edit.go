package tagset

import (
	"slices"

	"clamp/compactgen/internal/ledger"
	"clamp/tags"
	"clamp/transcript"
)

// Change is one edit of the session's tags and the project's pins.
type Change struct {
	Session, Project tags.Change
}

func isEmpty(c tags.Change) bool { return len(c.Put)+len(c.Remove) == 0 }

// Put adds a tag to a change, in the list where it belongs.
func (s *Set) Put(c *Change, tag tags.Tag) {
	_, inProject := s.projectPins[tag.ID]
	if inProject && tag.Kind == tags.Pin {
		c.Project.Put = append(c.Project.Put, tag)
		return
	}
	if inProject {
		c.Project.Remove = append(c.Project.Remove, tag.ID)
	}
	c.Session.Put = append(c.Session.Put, tag)
}

// Remove adds the removal of a tag to a change.
func (s *Set) Remove(c *Change, id string) {
	if _, found := s.tags[id]; found {
		c.Session.Remove = append(c.Session.Remove, id)
	}
	if _, found := s.projectPins[id]; found {
		c.Project.Remove = append(c.Project.Remove, id)
	}
}

// reversal is what would undo an edit of tags, or a dismissal.
type reversal struct {
	Change
	dismissed string
}

// Edit makes a change, and remembers how to undo it.
func (s *Set) Edit(c Change) error {
	if isEmpty(c.Session) && isEmpty(c.Project) {
		return nil
	}
	undo := Change{Session: reverse(c.Session, s.tags), Project: reverse(c.Project, s.projectPins)}
	if err := s.apply(c); err != nil {
		return err
	}
	s.undoable = append(s.undoable, reversal{Change: undo})
	return nil
}

func reverse(c tags.Change, before map[string]tags.Tag) (undo tags.Change) {
	for _, id := range touched(c) {
		if old, tagged := before[id]; tagged {
			undo.Put = append(undo.Put, old)
		} else {
			undo.Remove = append(undo.Remove, id)
		}
	}
	return undo
}

func touched(c tags.Change) (ids []string) {
	for _, tag := range c.Put {
		ids = append(ids, tag.ID)
	}
	return append(ids, c.Remove...)
}

// apply shows a change only once it is stored.
func (s *Set) apply(c Change) error {
	if err := s.askToChange(); err != nil {
		return err
	}
	if err := s.PrepareToWrite(); err != nil {
		return err
	}
	steps := []func(Change) error{s.applyToSession, s.applyToProject}
	// A pin that moves is added first, so that a failure half-way cannot lose it.
	if len(c.Project.Put) > 0 {
		slices.Reverse(steps)
	}
	for _, step := range steps {
		if err := step(c); err != nil {
			return err
		}
	}
	return nil
}

func (s *Set) askToChange() error {
	if s.MayChange == nil {
		return nil
	}
	return s.MayChange()
}

func (s *Set) applyToSession(c Change) error {
	if err := s.w.Store.Apply(s.ID, tags.Tagged, c.Session); err != nil {
		return err
	}
	for _, id := range c.Session.Remove {
		s.set(tags.Tag{ID: id})
	}
	for _, tag := range c.Session.Put {
		s.set(tag)
	}
	return nil
}

func (s *Set) applyToProject(c Change) error {
	if err := s.w.Store.Apply(s.StoreKey(), projectList, c.Project); err != nil {
		return err
	}
	for _, id := range c.Project.Remove {
		delete(s.projectPins, id)
	}
	for _, pin := range c.Project.Put {
		s.projectPins[pin.ID] = pin
		s.lastRank = max(s.lastRank, pin.Rank)
	}
	return nil
}

// PrepareToWrite stores what opening the session had only worked out, since reading writes nothing.
func (s *Set) PrepareToWrite() error {
	if _, err := s.RememberProject(); err != nil {
		return err
	}
	if s.ID == "" {
		return nil
	}
	if !s.registered {
		if _, err := s.w.Store.Use(s.ID, s.ownPath(), s.w.Now()); err != nil {
			return err
		}
		s.registered = true
		s.MarkActive()
	}
	return s.Adopt()
}

// ownPath is the transcript's path, or "" if this may be a copy of the session's.
func (s *Set) ownPath() string {
	known, _ := s.w.Store.PathOf(s.ID) // the write that follows reports a failure
	if known != "" && !s.w.IsClients(s.Index.Path) {
		return ""
	}
	return s.Index.Path
}

// MarkActive lets the project's next session say what this one has left.
func (s *Set) MarkActive() {
	entry := ledger.LastActive(s.w.Dirs, s.StoreKey())
	if last, _ := entry.Load(); last.Session != s.ID {
		_ = entry.Save(ledger.Last{Session: s.ID, At: s.w.Now()}) // only a hint depends on it
	}
}

// Undo takes back the last edit, and returns the ids that it touched; none if there was no edit.
func (s *Set) Undo() (ids []string, err error) {
	if len(s.undoable) == 0 {
		return nil, nil
	}
	undo := s.undoable[len(s.undoable)-1]
	if undo.dismissed != "" {
		ids = []string{undo.dismissed}
		err = s.w.Store.Forget(s.ID, tags.Dismissed, undo.dismissed)
	} else {
		ids = slices.Compact(append(touched(undo.Session), touched(undo.Project)...))
		err = s.apply(undo.Change)
	}
	if err != nil {
		return nil, err
	}
	s.undoable = s.undoable[:len(s.undoable)-1]
	return ids, nil
}

// Dismiss keeps a row from being suggested again.
func (s *Set) Dismiss(row *transcript.Row) error {
	if err := s.PrepareToWrite(); err != nil {
		return err
	}
	_, err := s.w.Store.Learn(s.ID, tags.Dismissed, row.ID)
	if err == nil {
		s.undoable = append(s.undoable, reversal{dismissed: row.ID})
	}
	return err
}
