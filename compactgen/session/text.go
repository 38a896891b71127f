package session

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"clamp/compactgen/internal/tagset"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Content is what a tag keeps of a row's text.
type Content = tagset.Content

// ContentOf does the part of tagging whose cost grows with the row.
func ContentOf(row *transcript.Row, body transcript.Body) Content { return tagset.ContentOf(row, body) }

// Row finds a row of the transcript, or the remains of one that only clamp knows.
func (s *Session) Row(id string) (*transcript.Row, error) {
	id = strings.ToLower(id)
	if tag, found := s.set.Find(id); found {
		return s.RowOf(tag), nil
	}
	if row := s.Index.Find(id); row != nil {
		return row, nil
	}
	if tag, found := s.inheritedMessage(id); found {
		return tag.Row(), nil
	}
	return nil, fmt.Errorf("no row %q in session %s; `clamp turns --all` lists the ids", id, s.ID)
}

// RowOf is a tag's row, or what is left of it.
func (s *Session) RowOf(tag tags.Tag) *transcript.Row {
	if row := s.Index.Find(tag.ID); row != nil && !tagset.IsEdited(tag) {
		return row
	}
	return tag.Row()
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

// Body reads a row's text. For a row that the transcript does not have, it is what clamp kept.
func (s *Session) Body(row *transcript.Row) (transcript.Body, error) {
	tag, found := s.set.Find(row.ID)
	showsRewritten := row.UUID == "" && tagset.IsEdited(tag)
	if own := s.Index.Find(row.ID); own != nil && !showsRewritten {
		return s.Index.Body(own)
	}
	if !found || tag.Text == "" {
		if message, inherited := s.inheritedMessage(row.ID); inherited {
			tag = message
		}
	}
	return transcript.Body{Sections: []transcript.Section{{Text: cmp.Or(tag.Text, tag.Label)}}}, nil
}

// WholeText is Body's text, but goes back to the session that a long pin came from.
func (s *Session) WholeText(row *transcript.Row) (string, error) {
	tag, _ := s.set.Find(row.ID)
	if s.Index.Find(row.ID) == nil && strings.HasSuffix(tag.Text, "…") {
		if body, found := s.bodyAtOrigin(tag); found {
			return body.Text(), nil
		}
	}
	body, err := s.Body(row)
	return body.Text(), err
}

// bodyAtOrigin reads a tag's row from the session in which it was tagged.
func (s *Session) bodyAtOrigin(tag tags.Tag) (transcript.Body, bool) {
	if tag.Origin == "" || tag.IsFreeText() {
		return transcript.Body{}, false
	}
	origin, err := transcript.Open(s.w.WhereNow(tag.Origin), nil)
	if err != nil || origin.Find(tag.ID) == nil {
		return transcript.Body{}, false
	}
	body, err := origin.Body(origin.Find(tag.ID))
	return body, err == nil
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
