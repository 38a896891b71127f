package session

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Content is what a tag keeps of a row's text.
type Content struct {
	text, point string
}

// ContentOf does the part of tagging whose cost grows with the row.
func ContentOf(row *transcript.Row, body transcript.Body) Content {
	text := body.Text()
	c := Content{text: strings.Clone(plain.Clip(text, tags.MaxText)), point: text}
	if row.Kind == transcript.Tool && row.Category() != transcript.Edits {
		c.point = cmp.Or(body.Output(), text)
	}
	return c
}

type heldBody struct {
	id      string
	size    int
	content Content
}

// Hold keeps the content of the row on screen, so that tagging a huge one does not read it again.
func (s *Session) Hold(row *transcript.Row, content Content) {
	s.held = heldBody{id: row.ID, size: row.Bytes(), content: content}
}

func (s *Session) content(row *transcript.Row) (Content, error) {
	if s.held.id == row.ID && s.held.size == row.Bytes() {
		return s.held.content, nil
	}
	body, err := s.Body(row)
	return ContentOf(row, body), err
}

// Body reads a row's text. For a row that the transcript does not have, it is what its tag kept.
func (s *Session) Body(row *transcript.Row) (transcript.Body, error) {
	if own := s.Index.Find(row.ID); own != nil {
		return s.Index.Body(own)
	}
	tag, _ := s.stored(row.ID)
	return transcript.Body{Sections: []transcript.Section{{Text: cmp.Or(tag.Text, tag.Label)}}}, nil
}

// WholeText is Body's text, but goes back to the session that a long pin came from.
func (s *Session) WholeText(row *transcript.Row) (string, error) {
	if tag, _ := s.stored(row.ID); s.Index.Find(row.ID) == nil && tag.Origin != "" && strings.HasSuffix(tag.Text, "…") {
		if origin, err := transcript.Open(tag.Origin, nil); err == nil && origin.Find(row.ID) != nil {
			body, err := origin.Body(origin.Find(row.ID))
			return body.Text(), err
		}
	}
	body, err := s.Body(row)
	return body.Text(), err
}

// Lines cuts the lines "A-B", or the line "A", out of a text. They count from 1.
func Lines(text, span string) (string, error) {
	from, to, isRange := strings.Cut(span, "-")
	if !isRange {
		to = from
	}
	first, errFirst := strconv.Atoi(strings.TrimSpace(from))
	last, errLast := strconv.Atoi(strings.TrimSpace(to))
	lines := strings.Split(text, "\n")
	switch {
	case errFirst != nil || errLast != nil || first < 1 || last < first:
		return "", fmt.Errorf("%q is not a range of lines, such as 3-7", span)
	case last > len(lines):
		return "", fmt.Errorf("the row has only %s", plain.Count(len(lines), "line"))
	}
	excerpt := strings.Join(lines[first-1:last], "\n")
	if strings.TrimSpace(excerpt) == "" {
		return "", fmt.Errorf("lines %s are blank", span)
	}
	return excerpt, nil
}

// newTag describes a row as it is now. A DROP keeps no text, so that dropping a long range reads nothing.
func (s *Session) newTag(row *transcript.Row, kind tags.Kind) (tags.Tag, error) {
	tag, _ := s.stored(row.ID)
	if tag.Kind != kind || tag.Rank == 0 {
		s.lastRank = max(s.lastRank+1, s.w.Now().UnixMicro())
		tag.Rank = s.lastRank
	}
	tag.Kind = kind
	if s.Index.Find(row.ID) == nil {
		return tag, nil
	}
	tag.ID = row.ID
	tag.UUID = row.UUID
	tag.ToolUseID = row.ToolUseID
	tag.RowKind = row.Kind
	tag.Source = row.Source
	tag.Label = row.Label
	tag.Time = row.Time
	tag.Origin = s.Index.Path
	tag.State = row.State
	tag.Tokens = row.Tokens
	tag.Offset = row.Offset()
	before := s.previousTurn(row)
	tag.Previous = before.ID
	tag.Text = ""
	tag.Gist = ""
	tag.Pending = false
	if kind == tags.Drop {
		return tag, nil
	}
	tag.Pending = row.Kind == transcript.Tool && !row.Answered()
	content, err := s.content(row)
	tag.Text = content.text
	tag.Gist = compactgen.Gist(content.point, kind)
	if err == nil && row.Kind == transcript.Prompt && before.Kind == transcript.Reply && compactgen.RefersBack(tag.Text) {
		content, err = s.content(before)
		tag.Answering = compactgen.Gist(content.point, kind)
	}
	return tag, err
}

// withResult completes a tag that was put on a call while it ran.
func withResult(tag tags.Tag, body transcript.Body) tags.Tag {
	content := ContentOf(tag.Row(), body)
	tag.Text = content.text
	tag.Gist = compactgen.Gist(content.point, tag.Kind)
	tag.Pending = false
	return tag
}

// CurrentTags lists a session's tags for a hook, with the results that have come since their calls were tagged.
func (w *Workspace) CurrentTags(id string) ([]tags.Tag, error) {
	all, err := w.Store.List(id, tags.Tagged)
	var completed []tags.Tag
	for i, tag := range all {
		if !tag.Pending {
			continue
		}
		if body, found := transcript.CallAt(tag.Origin, tag.Offset, tag.ToolUseID); found {
			all[i] = withResult(tag, body)
			completed = append(completed, all[i])
		}
	}
	_ = w.Store.Track(id, completed) // under a lock, the next hook reads them again
	return all, err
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
