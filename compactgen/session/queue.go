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
	return s.withQueue(s.set.ChangeQueue(change))
}

// Unqueue takes rows back from the queue.
func (s *Session) Unqueue(rows ...*transcript.Row) error {
	var change tags.Change
	for _, row := range rows {
		change.Remove = append(change.Remove, row.ID)
	}
	return s.withQueue(s.set.ChangeQueue(change))
}

// DescribeQueue says what the next prompt will carry.
func (s *Session) DescribeQueue() string {
	next := restore.Make(restore.NextPrompt, restore.Stored{Queue: s.Queue}, restore.Context{}).Part(restore.Queue)
	text := plain.Count(len(next.Items), "row") + " will be sent back with your next prompt"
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

// withQueue shows the queue as an operation has left it, and passes that one's error on.
func (s *Session) withQueue(err error) error {
	s.Queue = s.set.Queue
	return err
}
