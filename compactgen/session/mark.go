package session

import (
	"fmt"
	"strings"

	"clamp/compactgen/internal/tagset"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Edit is what to set on some rows. A nil note or excerpt stays as it is.
type Edit struct {
	Kind    tags.Kind
	Note    *string
	Excerpt *string
	// Line is where a DROP's excerpt starts in the row, counted from 1. It tells lines that read the same apart.
	Line int
}

// Mark tags rows, or clears their tags, as one step that Undo takes back. A
// project pin stays one while it is a pin.
func (s *Session) Mark(edit Edit, rows ...*transcript.Row) error {
	var c tagset.Change
	var unwanted []string
	for _, row := range rows {
		if err := s.set.RefuseShared(row.ID); err != nil {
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
			s.set.Remove(&c, row.ID)
			continue
		}
		tag, err := s.newTag(row, kind)
		if err != nil {
			return err
		}
		if err := edit.annotate(&tag); err != nil {
			return err
		}
		if err := s.noteDroppedLines(edit, row); err != nil {
			return err
		}
		s.set.Put(&c, tag)
		if tag.Pending {
			s.awaited[tag.ID] = true
		}
	}
	if err := s.withQueue(s.set.WithdrawFromQueue(unwanted)); err != nil {
		return err
	}
	return s.set.Edit(c)
}

// Undo takes back the last edit, and returns the ids that it touched; none if there was no edit.
func (s *Session) Undo() (ids []string, err error) {
	ids, err = s.set.Undo()
	if err != nil {
		return nil, err
	}
	return ids, s.refresh()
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

// newTag describes a row as it is now.
func (s *Session) newTag(row *transcript.Row, kind tags.Kind) (tags.Tag, error) {
	tag, found := s.set.Find(row.ID)
	own := s.Index.Find(row.ID)
	if !found && own == nil {
		tag, _ = s.inheritedMessage(row.ID)
	}
	if tag.Kind != kind || tag.Rank == 0 {
		tag.Rank = s.set.NextRank()
	}
	// An excerpt is the part to keep, but on a DROP the part to forget.
	if (tag.Kind == tags.Drop) != (kind == tags.Drop) {
		tag.Excerpt = ""
	}
	tag.Kind = kind
	switch {
	case own == nil:
		return s.withStoredText(tag)
	case tagset.IsEdited(tag) && kind != tags.Drop:
		return tag, nil
	}
	return tagset.Describe(tag, s.Index, own, s.content)
}

// withStoredText is for a row that this transcript does not have, such as one
// from before a fork. If it was a DROP, its text must come from where it was tagged.
func (s *Session) withStoredText(tag tags.Tag) (tags.Tag, error) {
	if tag.ID == "" {
		return tag, fmt.Errorf("that row is not in session %s", s.ID)
	}
	if tag.Kind == tags.Drop {
		tag.Text = ""
		tag.Gist = ""
		return tag, nil
	}
	if tag.Text != "" {
		return tag, nil
	}
	if body, found := s.bodyAtOrigin(tag); found {
		return tagset.WithContent(tag, ContentOf(tag.Row(), body)), nil
	}
	if message, found := s.inheritedMessage(tag.ID); found {
		return tagset.WithContent(tag, tagset.ContentOfText(message.Text)), nil
	}
	return tag, fmt.Errorf("the text of row %s is not known any more: its transcript is gone. Pin it in your own words instead", tag.ID)
}

// Bring takes a row that a search has found in any session into this one: as a
// pin, or else to go with the next prompt. Content is ContentOf the hit's body.
func (s *Session) Bring(hit transcript.Hit, content Content, asPin bool) error {
	if own := s.Index.Find(hit.Row.ID); own != nil && !hit.Subagent {
		s.Hold(own, content)
		if asPin {
			return s.Mark(Edit{Kind: tags.Pin}, own)
		}
		return s.Repack(own)
	}
	tag := tagset.DescribeHit(hit, content)
	tag.Rank = s.set.NextRank()
	if !asPin {
		return s.withQueue(s.set.ChangeQueue(tags.Change{Put: []tags.Tag{tag}}))
	}
	if s.Tag(tag.ID).Kind == tags.Pin {
		return nil
	}
	tag.Kind = tags.Pin
	var c tagset.Change
	s.set.Put(&c, tag)
	return s.set.Edit(c)
}
