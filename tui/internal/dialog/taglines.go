package dialog

import (
	"cmp"
	"fmt"
	"slices"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// tagLine is one line of the Compact dialog: a tag, or DROPs on neighbouring rows.
type tagLine []tags.Tag

// tagLines lists the pins, then the focus tags, then the DROPs that are still in the context.
func tagLines(all []tags.Tag) []tagLine {
	var pins, focus, drops []tagLine
	for _, pin := range tags.Only(tags.Pin, all) {
		pins = append(pins, tagLine{pin})
	}
	inOrder := slices.SortedStableFunc(slices.Values(all), func(a, b tags.Tag) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, tag := range inOrder {
		last := len(drops) - 1
		switch {
		case tag.Kind.IsFocus():
			focus = append(focus, tagLine{tag})
		case tag.Kind != tags.Drop || tag.State != transcript.Live:
		case last >= 0 && drops[last].isFollowedBy(tag):
			drops[last] = append(drops[last], tag)
		default:
			drops = append(drops, tagLine{tag})
		}
	}
	return slices.Concat(pins, focus, drops)
}

func (l tagLine) isFollowedBy(next tags.Tag) bool {
	last := l[len(l)-1]
	if compactgen.IsTurn(last.RowKind) {
		return next.Previous == last.ID
	}
	return next.Previous == last.Previous
}

// main is the tag that the line's text is stored on: the one with a note, or else the first.
func (l tagLine) main() tags.Tag {
	return l[max(0, slices.IndexFunc(l, func(tag tags.Tag) bool { return tag.Note != "" }))]
}

// editable is what the user can change: a DROP's lesson, or the text that another tag keeps.
func (l tagLine) editable() string {
	tag := l.main()
	switch tag.Kind {
	case tags.Drop:
		return tag.Note
	case tags.Pin:
		return cmp.Or(tag.Excerpt, tag.Text)
	}
	return cmp.Or(tag.Excerpt, tag.Gist, tag.Text)
}

// text says what the line is about.
func (l tagLine) text() string {
	tag := l.main()
	if tag.Kind != tags.Drop {
		return compactgen.Entry(tag)
	}
	first := l[max(0, slices.IndexFunc(l, func(tag tags.Tag) bool { return compactgen.IsTurn(tag.RowKind) }))]
	text := first.Label
	if first.RowKind == transcript.Tool {
		text = first.Row().Name() + " " + text
	}
	if len(l) > 1 {
		text = fmt.Sprintf("%d rows from: %s", len(l), text)
	}
	if tag.Note != "" {
		text += " · lesson: " + plain.Line(tag.Note)
	}
	return text
}

func (l tagLine) tokens() (sum int) {
	for _, tag := range l {
		if tag.Excerpt != "" && tag.Kind != tags.Drop {
			sum += transcript.Estimate(tag.Excerpt)
		} else {
			sum += tag.Tokens
		}
	}
	return sum
}

// draw gives the line under the cursor more room, so that it can be read.
func (l tagLine) draw(theme *widget.Theme, width int, isOn, hasCursor bool) (lines []string) {
	const leadWidth = 10
	const sizeWidth = 5
	const mostLines = 4
	const longestText = 1000
	kind := l.main().Kind
	lead := "[x] " + theme.In(widget.TagInk(kind), render.Fit(kind.Word(), 5))
	ink := render.Plain
	if !isOn {
		lead = theme.In(render.Faint, "[ ] "+render.Fit(kind.Word(), 5))
		ink = render.Faint
	}
	room := width - leadWidth - sizeWidth - 1
	text := theme.UnlessBare(render.WithoutMarks(plain.Clip(l.text(), longestText)), plain.Count(len(l), "row"))
	parts := []string{text}
	if hasCursor && text != "" {
		parts = render.Wrap(text, room)
	}
	if len(parts) > mostLines {
		parts = append(parts[:mostLines-1], parts[mostLines-1]+parts[mostLines])
	}
	size := theme.In(render.Faint, render.Right(plain.Tokens(l.tokens()), sizeWidth))
	for _, part := range parts {
		lines = append(lines, theme.CursorMark(hasCursor)+lead+theme.In(ink, render.Fit(part, room))+size)
		lead = render.Repeat(" ", leadWidth-1)
		size = ""
	}
	return lines
}
