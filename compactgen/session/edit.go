package session

import (
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen/internal/ledger"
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

// Mark tags rows, or clears their tags, as one step that Undo takes back. A
// project pin stays one while it is a pin.
func (s *Session) Mark(edit Edit, rows ...*transcript.Row) error {
	var c change
	var unwanted []string
	for _, row := range rows {
		if err := s.refuseShared(row.ID); err != nil {
			return err
		}
		kind := edit.Kind
		// A pin that belongs to no row has nothing that a DROP could ask for.
		if kind == tags.Drop && row.UUID == "" {
			kind = tags.None
		}
		if kind == tags.Drop || kind == tags.None {
			unwanted = append(unwanted, row.ID)
		}
		if kind == tags.None {
			s.remove(&c, row.ID)
			continue
		}
		tag, err := s.newTag(row, kind)
		if err != nil {
			return err
		}
		if err := edit.annotate(&tag); err != nil {
			return err
		}
		s.put(&c, tag)
	}
	if err := s.withdrawFromQueue(unwanted); err != nil {
		return err
	}
	return s.edit(c)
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

// change is one edit of the session's tags and the project's pins.
type change struct {
	session, project tags.Change
}

func isEmpty(c tags.Change) bool { return len(c.Put)+len(c.Remove) == 0 }

// put adds a tag to a change, in the list where it belongs.
func (s *Session) put(c *change, tag tags.Tag) {
	_, inProject := s.projectPins[tag.ID]
	if inProject && tag.Kind == tags.Pin {
		c.project.Put = append(c.project.Put, tag)
		return
	}
	if inProject {
		c.project.Remove = append(c.project.Remove, tag.ID)
	}
	c.session.Put = append(c.session.Put, tag)
}

func (s *Session) remove(c *change, id string) {
	if _, found := s.tags[id]; found {
		c.session.Remove = append(c.session.Remove, id)
	}
	if _, found := s.projectPins[id]; found {
		c.project.Remove = append(c.project.Remove, id)
	}
}

// reversal is what would undo an edit of tags, or a dismissal.
type reversal struct {
	change
	dismissed string
}

// edit makes a change, and remembers how to undo it.
func (s *Session) edit(c change) error {
	if isEmpty(c.session) && isEmpty(c.project) {
		return nil
	}
	undo := change{session: reverse(c.session, s.tags), project: reverse(c.project, s.projectPins)}
	if err := s.apply(c); err != nil {
		return err
	}
	s.history = append(s.history, reversal{change: undo})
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
func (s *Session) apply(c change) error {
	if err := s.prepareToWrite(); err != nil {
		return err
	}
	steps := []func(change) error{s.applyToSession, s.applyToProject}
	// A pin that moves is added first, so that a failure half-way cannot lose it.
	if len(c.project.Put) > 0 {
		slices.Reverse(steps)
	}
	for _, step := range steps {
		if err := step(c); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) applyToSession(c change) error {
	if err := s.w.Store.Apply(s.ID, tags.Tagged, c.session); err != nil {
		return err
	}
	for _, id := range c.session.Remove {
		s.set(tags.Tag{ID: id})
	}
	for _, tag := range c.session.Put {
		s.set(tag)
		if tag.Pending {
			s.awaited[tag.ID] = true
		}
	}
	return nil
}

func (s *Session) applyToProject(c change) error {
	if err := s.w.Store.Apply(s.projectKey(), projectList, c.project); err != nil {
		return err
	}
	for _, id := range c.project.Remove {
		delete(s.projectPins, id)
	}
	for _, pin := range c.project.Put {
		s.projectPins[pin.ID] = pin
		s.lastRank = max(s.lastRank, pin.Rank)
	}
	return nil
}

// prepareToWrite stores what opening the session had only worked out, since reading writes nothing.
func (s *Session) prepareToWrite() error {
	if s.ID == "" {
		return nil
	}
	if !s.registered {
		if _, err := s.w.Store.Use(s.ID, s.ownPath(), s.w.Now()); err != nil {
			return err
		}
		s.registered = true
		s.markActive()
	}
	return s.adopt()
}

// ownPath is the transcript's path, or "" if this may be a copy of the session's.
func (s *Session) ownPath() string {
	known, _ := s.w.Store.PathOf(s.ID) // the write that follows reports a failure
	if known != "" && !s.w.isClients(s.Index.Path) {
		return ""
	}
	return s.Index.Path
}

// markActive lets the project's next session say what this one has left.
func (s *Session) markActive() {
	entry := ledger.LastActive(s.w.Dirs, s.projectKey())
	if last, _ := entry.Load(); last.Session != s.ID {
		_ = entry.Save(ledger.Last{Session: s.ID, At: s.w.Now()}) // only a hint depends on it
	}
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
		ids = slices.Compact(append(touched(undo.session), touched(undo.project)...))
		err = s.apply(undo.change)
	}
	if err != nil {
		return nil, err
	}
	s.history = s.history[:len(s.history)-1]
	return ids, s.refresh()
}
