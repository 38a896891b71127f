package session

import (
	"fmt"
	"slices"

	"clamp/compactgen"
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

// Unqueue takes rows back from the queue. clamp does not queue them again by itself.
func (s *Session) Unqueue(rows ...*transcript.Row) error {
	var change tags.Change
	for _, row := range rows {
		if !s.Queued(row.ID) {
			continue
		}
		if _, err := s.w.Store.Learn(s.ID, tags.Repacked, row.ID); err != nil {
			return err
		}
		change.Remove = append(change.Remove, row.ID)
	}
	return s.changeQueue(change)
}

// DescribeQueue says what the next prompt will carry.
func (s *Session) DescribeQueue() string {
	next := compactgen.Repack(s.Queue)
	text := plain.Count(len(next.Fits), "row") + " will go with the next prompt"
	if cuts := next.Cuts(); cuts != "" {
		text += " (" + cuts + ")"
	}
	if later := len(s.Queue) - len(next.Fits); later > 0 {
		text += fmt.Sprintf(", and %d with later ones", later)
	}
	return text + "."
}

// Queued reports whether a row waits to be repacked.
func (s *Session) Queued(id string) bool {
	return slices.ContainsFunc(s.Queue, func(tag tags.Tag) bool { return tag.ID == id })
}

func (s *Session) changeQueue(change tags.Change) (err error) {
	err = s.w.Store.Apply(s.ID, tags.Queued, change)
	if err == nil {
		s.Queue, err = s.w.Store.List(s.ID, tags.Queued)
	}
	return err
}
