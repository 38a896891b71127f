package session

import (
	"fmt"
	"slices"

	"clamp/compactgen/internal/restore"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Repack queues rows to go to the model with the next prompt.
func (s *Session) Repack(rows ...*transcript.Row) error {
	var change tags.Change
	for _, row := range rows {
		tag, err := s.newTag(row, tags.None)
		if err != nil {
			return err
		}
		change.Put = append(change.Put, tag)
	}
	return s.changeQueue(change)
}

// Unqueue takes rows back from the queue.
func (s *Session) Unqueue(rows ...*transcript.Row) error {
	var change tags.Change
	for _, row := range rows {
		change.Remove = append(change.Remove, row.ID)
	}
	return s.changeQueue(change)
}

// DescribeQueue says what the next prompt will carry.
func (s *Session) DescribeQueue() string {
	next := restore.Make(restore.NextPrompt, restore.Stored{Queue: s.Queue}, restore.Context{}).Part(restore.Queue)
	text := plain.Count(len(next.Items), "row") + " will go with the next prompt"
	if cuts := next.Cuts(); cuts != "" {
		text += " (" + cuts + ")"
	}
	if later := len(s.Queue) - len(next.Items); later > 0 {
		text += fmt.Sprintf(", and %d with later ones", later)
	}
	return text + "."
}

// Queued reports whether a row waits to be repacked.
func (s *Session) Queued(id string) bool {
	return slices.ContainsFunc(s.Queue, func(tag tags.Tag) bool { return tag.ID == id })
}

// withdrawFromQueue stops rows that the user has dropped or untagged on their way to the model.
func (s *Session) withdrawFromQueue(ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	for _, list := range []tags.List{tags.Queued, tags.Sent} {
		waiting, err := s.w.Store.List(s.ID, list)
		if err != nil {
			return err
		}
		var change tags.Change
		for _, row := range waiting {
			if slices.Contains(ids, row.ID) {
				change.Remove = append(change.Remove, row.ID)
			}
		}
		if err := s.w.Store.Apply(s.ID, list, change); err != nil {
			return err
		}
	}
	s.Queue = slices.DeleteFunc(slices.Clone(s.Queue), func(row tags.Tag) bool { return slices.Contains(ids, row.ID) })
	return nil
}

func (s *Session) changeQueue(change tags.Change) (err error) {
	if err := s.prepareToWrite(); err != nil {
		return err
	}
	if err := s.w.Store.Apply(s.ID, tags.Queued, change); err != nil {
		return err
	}
	s.Queue, err = s.w.Store.List(s.ID, tags.Queued)
	return err
}
