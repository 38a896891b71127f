package session

import (
	"clamp/compactgen/internal/words"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// ReadWords returns the slow part of Plan and AuditWords, which is reading the
// user's messages. It may run beside other readers of the index, and after it
// those two read only what is new.
func (s *Session) ReadWords() func() error {
	index := s.Index
	return func() error {
		_, err := s.words.Read(s.w, s.ID, index)
		return err
	}
}

func (s *Session) journal() (words.Journal, error) { return s.words.Read(s.w, s.ID, s.Index) }

// inheritedMessage describes a message from before a fork, so that it can be shown and tagged.
func (s *Session) inheritedMessage(id string) (tags.Tag, bool) {
	if s.Index.Partial || s.Index.Len() == 0 || s.Index.At(0).Kind != transcript.Summary {
		return tags.Tag{}, false
	}
	journal, _ := s.journal() // without it the row is only not found
	entry, found := journal.Find(id)
	if !found || entry.Kind != words.Message {
		return tags.Tag{}, false
	}
	return messageTag(entry), true
}

// messageTag describes a message as a tag of no kind on a row that has left the context.
func messageTag(entry words.Entry) tags.Tag {
	const labelUnits = 120
	return tags.Tag{
		ID:      entry.ID,
		UUID:    entry.UUID,
		RowKind: transcript.Prompt,
		Source:  "You",
		Label:   plain.Clip(plain.Line(entry.Text), labelUnits),
		Text:    entry.Text,
		Time:    entry.Time,
		State:   transcript.Compacted,
		Tokens:  transcript.Estimate(entry.Text),
	}
}
