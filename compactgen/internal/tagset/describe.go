package tagset

import (
	"cmp"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/prose"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// answeringUnits is the room for the reply that a short prompt refers to.
const answeringUnits = 400

// Content is what a tag keeps of a row's text.
type Content struct {
	text, point string
}

// ContentOf does the part of tagging whose cost grows with the row.
func ContentOf(row *transcript.Row, body transcript.Body) Content {
	text := body.Text()
	c := Content{text: strings.Clone(plain.Clip(text, tags.MaxText)), point: text}
	// The point of most calls is in their result, but that of an edit or a plan is in the call.
	pointInCall := row.Category() == transcript.Edits || row.IsPlan() || row.IsTodoList()
	if row.Kind == transcript.Tool && !pointInCall {
		c.point = cmp.Or(body.Output(), text)
	}
	return c
}

// ContentOfText is the content of something that is all text.
func ContentOfText(text string) Content {
	return Content{text: plain.Clip(text, tags.MaxText), point: text}
}

// ofPrompt is what a tag keeps of the user's prompt: of "pin: X", only X.
func (c Content) ofPrompt() Content {
	if verb, text := transcript.PinCommand(c.text); verb != "" && verb != "unpin" {
		return ContentOfText(text)
	}
	return c
}

// Describe fills in what a tag says of its row. It keeps the tag's kind, note, excerpt and
// rank. A DROP keeps no text, so that dropping a long range reads nothing.
func Describe(tag tags.Tag, index *transcript.Index, row *transcript.Row, read func(*transcript.Row) (Content, error)) (tags.Tag, error) {
	before := previousTurn(index, row)
	tag = tags.Tag{
		ID:        row.ID,
		Kind:      tag.Kind,
		Note:      tag.Note,
		Excerpt:   tag.Excerpt,
		Rank:      tag.Rank,
		UUID:      row.UUID,
		ToolUseID: row.ToolUseID,
		RowKind:   row.Kind,
		Source:    row.Source,
		Label:     row.Label,
		Time:      row.Time,
		Origin:    index.Path,
		State:     row.State,
		Tokens:    row.Tokens,
		Offset:    row.Offset(),
		Previous:  before.ID,
	}
	if tag.Kind == tags.Drop {
		return tag, nil
	}
	return withText(tag, row, before, read)
}

func withText(tag tags.Tag, row, before *transcript.Row, read func(*transcript.Row) (Content, error)) (tags.Tag, error) {
	content, err := read(row)
	if err != nil {
		return tag, err
	}
	if row.FromUser() {
		content = content.ofPrompt()
	}
	tag = WithContent(tag, content)
	tag.Pending = row.Kind == transcript.Tool && !row.Answered()
	if row.Kind != transcript.Prompt || before.Kind != transcript.Reply || !prose.RefersBack(tag.Text) {
		return tag, nil
	}
	reply, err := read(before)
	tag.Answering = plain.Clip(prose.Gist(reply.point, tag.Kind), answeringUnits)
	return tag, err
}

// WithContent gives a tag its text and its gist.
func WithContent(tag tags.Tag, content Content) tags.Tag {
	tag.Text = content.text
	tag.Gist = prose.Gist(content.point, tag.Kind)
	return tag
}

// previousTurn is an empty row if there is none.
func previousTurn(index *transcript.Index, row *transcript.Row) *transcript.Row {
	for i := index.Position(row) - 1; i >= 0; i-- {
		if before := index.At(i); before.State != transcript.Rewound && keeplist.IsTurn(before.Kind) {
			return before
		}
	}
	return &transcript.Row{}
}

// DescribeHit describes a row that this session's context has never held.
func DescribeHit(hit transcript.Hit, content Content) tags.Tag {
	row := hit.Row
	tag := tags.Tag{
		ID:        row.ID,
		UUID:      row.UUID,
		ToolUseID: row.ToolUseID,
		RowKind:   row.Kind,
		Source:    row.Source,
		Label:     row.Label,
		Time:      row.Time,
		Origin:    hit.Session.Path,
		State:     transcript.Compacted,
	}
	// A subagent's prompt is not the user's, and its replies are not Claude's to the user. They are given as quoted data.
	isUsers := row.FromUser() && !hit.Subagent
	isTalk := row.Kind == transcript.Prompt || (hit.Subagent && row.Kind != transcript.Tool)
	if isTalk && !isUsers {
		tag.RowKind = transcript.Context
		tag.Source = "Quote"
	}
	if isUsers {
		content = content.ofPrompt()
	}
	tag = WithContent(tag, content)
	tag.Tokens = transcript.Estimate(tag.Text)
	return tag
}
