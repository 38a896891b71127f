package session

import (
	"cmp"

	"clamp/compactgen/internal/history"
	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/secret"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// ReadWords returns the slow part of Plan, Recap and the audits, which is reading the
// conversation. It may run beside other readers of the index, and after it those read only what is new.
func (s *Session) ReadWords() func() error {
	index := s.Index
	return func() error {
		_, err := s.words.Read(s.w, s.ID, index)
		return err
	}
}

// journal is the conversation, after that of any session that was carried into this one.
func (s *Session) journal() (recap.Journal, error) {
	own, err := s.words.Read(s.w, s.ID, s.Index)
	if err != nil {
		return own, err
	}
	return history.WithCarried(s.w, s.set, own)
}

func (s *Session) agent() string { return transcript.ClientOf(s.Index.Path).Agent }

// recapUnits is the most that Recap takes, with the line end that follows it in a file.
const recapUnits = 20_000

// Recap is the session as Markdown for a teammate or another agent: where the
// work stands, the pins, and the exchanges. Its secrets are masked, and it has no DROP.
func (s *Session) Recap() (string, error) {
	journal, err := s.journal()
	if err != nil {
		return "", err
	}
	pins := restore.Make(restore.Clear, s.set.StoredFor(restore.Clear, ""), restore.Context{}).Part(restore.Pins)
	o := recap.Options{
		Form:    recap.Document,
		Room:    recapUnits - len("\n"),
		Agent:   s.agent(),
		Session: s.titleAmong(journal),
		Drops:   tags.Only(tags.Drop, s.Tags()),
	}
	for _, pin := range pins.Items {
		if pin.Fit != keeplist.Omitted {
			o.Pins = append(o.Pins, secret.Mask(pin.Text))
		}
	}
	return recap.Write(journal, o).Text(), nil
}

// titleAmong is the session's title, unless that may be a dropped prompt's words, or only says "carry:".
func (s *Session) titleAmong(journal recap.Journal) string {
	if _, isCarry := transcript.CarryCommand(s.Index.Title()); isCarry {
		return s.ID
	}
	for _, drop := range tags.Only(tags.Drop, s.Tags()) {
		if entry, _ := journal.Find(drop.ID); entry.Kind == recap.Message {
			return s.ID
		}
	}
	return cmp.Or(secret.MaskLabel(s.Index.Title()), s.ID)
}

// inheritedMessage describes a message or a reply from before a fork or a carry, so that it can be shown and tagged.
func (s *Session) inheritedMessage(id string) (tags.Tag, bool) {
	sources, _ := s.set.Sources() // without them the row is only not found
	isFork := s.Index.Len() > 0 && s.Index.At(0).Kind == transcript.Summary
	if s.Index.Partial || !isFork && len(sources) == 0 {
		return tags.Tag{}, false
	}
	journal, _ := s.journal() // without it the row is only not found
	entry, found := journal.Find(id)
	if !found || entry.Kind != recap.Message && entry.Kind != recap.Reply {
		return tags.Tag{}, false
	}
	tag := s.tagOf(entry)
	tag.Excerpt = ""
	return tag, true
}

// tagOf describes a message or a reply as a tag of no kind on a row that has left the context.
func (s *Session) tagOf(entry recap.Entry) tags.Tag {
	const labelUnits = 120
	tag := tags.Tag{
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
	if entry.Kind == recap.Reply {
		tag.RowKind = transcript.Reply
		tag.Source = cmp.Or(entry.Agent, s.agent())
		tag.Excerpt = entry.Point
	}
	return tag
}
