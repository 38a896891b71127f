package session

import (
	"fmt"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// answeringUnits is the room for the reply that a short prompt refers to.
const answeringUnits = 400

// newTag describes a row as it is now. A DROP keeps no text, so that dropping a long range reads nothing.
func (s *Session) newTag(row *transcript.Row, kind tags.Kind) (tags.Tag, error) {
	tag, found := s.stored(row.ID)
	own := s.Index.Find(row.ID)
	if !found && own == nil {
		tag, _ = s.inheritedMessage(row.ID)
	}
	if tag.Kind != kind || tag.Rank == 0 {
		tag.Rank = s.nextRank()
	}
	// An excerpt is the part to keep, but on a DROP the part to forget.
	if (tag.Kind == tags.Drop) != (kind == tags.Drop) {
		tag.Excerpt = ""
	}
	tag.Kind = kind
	switch {
	case own == nil:
		return s.withStoredText(tag)
	case isRewritten(tag) && kind != tags.Drop:
		return tag, nil
	}
	before := s.previousTurn(own)
	tag = tags.Tag{
		ID:        own.ID,
		Kind:      kind,
		Note:      tag.Note,
		Excerpt:   tag.Excerpt,
		Rank:      tag.Rank,
		UUID:      own.UUID,
		ToolUseID: own.ToolUseID,
		RowKind:   own.Kind,
		Source:    own.Source,
		Label:     own.Label,
		Time:      own.Time,
		Origin:    s.Index.Path,
		State:     own.State,
		Tokens:    own.Tokens,
		Offset:    own.Offset(),
		Previous:  before.ID,
	}
	if kind == tags.Drop {
		return tag, nil
	}
	return s.withText(tag, own, before)
}

func (s *Session) nextRank() int64 {
	s.lastRank = max(s.lastRank+1, s.w.Now().UnixMicro())
	return s.lastRank
}

func (s *Session) withText(tag tags.Tag, row, before *transcript.Row) (tags.Tag, error) {
	content, err := s.content(row)
	if err != nil {
		return tag, err
	}
	// The pin is what follows "pin:".
	if verb, text := transcript.PinCommand(content.text); row.Kind == transcript.Prompt && verb != "" {
		content = Content{text: plain.Clip(text, tags.MaxText), point: text}
	}
	tag = withContent(tag, content)
	tag.Pending = row.Kind == transcript.Tool && !row.Answered()
	if row.Kind != transcript.Prompt || before.Kind != transcript.Reply || !compactgen.RefersBack(tag.Text) {
		return tag, nil
	}
	reply, err := s.content(before)
	tag.Answering = plain.Clip(compactgen.Gist(reply.point, tag.Kind), answeringUnits)
	return tag, err
}

func withContent(tag tags.Tag, content Content) tags.Tag {
	tag.Text = content.text
	tag.Gist = compactgen.Gist(content.point, tag.Kind)
	return tag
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
		return withContent(tag, ContentOf(tag.Row(), body)), nil
	}
	if message, found := s.inheritedMessage(tag.ID); found {
		return withContent(tag, Content{text: message.Text, point: message.Text}), nil
	}
	return tag, fmt.Errorf("the text of row %s is not known any more: its transcript is gone. Pin it in your own words instead", tag.ID)
}

// withResult completes a tag that was put on a call while it ran, if the result has come.
func (s *Session) withResult(tag tags.Tag) tags.Tag {
	if !tag.Pending {
		return tag
	}
	var body transcript.Body
	found := false
	if row := s.Index.Find(tag.ID); row == nil {
		body, found = transcript.CallAt(s.w.whereNow(tag.Origin), tag.Offset, tag.ToolUseID)
	} else if row.Answered() {
		var err error
		body, err = s.Index.Body(row)
		found = err == nil
	}
	if found {
		tag = withContent(tag, ContentOf(tag.Row(), body))
		tag.Pending = false
	}
	return tag
}

// CurrentTags lists a session's tags, with the results that have come since their calls were tagged.
//
// Deprecated: use Session.Tags.
func (w *Workspace) CurrentTags(id string) ([]tags.Tag, error) {
	s := w.sessionInHook(id, "")
	err := s.Reload()
	return s.Tags(), err
}

// previousTurn is an empty row if there is none.
func (s *Session) previousTurn(row *transcript.Row) *transcript.Row {
	for i := s.Index.Position(row) - 1; i >= 0; i-- {
		if before := s.Index.At(i); before.State != transcript.Rewound && compactgen.IsTurn(before.Kind) {
			return before
		}
	}
	return &transcript.Row{}
}
