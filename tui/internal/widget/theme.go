// Package widget holds the parts that views and dialogs are made of: key
// bindings, lists, scrolling text, a text field, and a list of rows with its detail.
package widget

import (
	"strings"

	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/render"
)

// HiddenText stands in for a body in bare mode.
const HiddenText = "Text is hidden in bare mode."

// Theme is how everything is drawn. All components share one.
type Theme struct {
	*render.Palette
	Bare bool // hide all text of the user's, for screenshots
}

// UnlessBare is the gate for all text of the user's: bare mode shows the stand-in.
func (t *Theme) UnlessBare(text, standIn string) string {
	if t.Bare {
		return standIn
	}
	return text
}

// Paragraph wraps text in one ink, with a margin.
func (t *Theme) Paragraph(ink render.Ink, text string, width int) []string {
	lines := render.Wrap(text, width-2)
	for i, line := range lines {
		lines[i] = " " + t.In(ink, line)
	}
	return lines
}

// Title is a name in bold, with faint facts after it.
func (t *Theme) Title(name, facts string) string {
	return t.In(render.Bold, name) + t.In(render.Faint, facts)
}

// TitleWithin is Title with only as many of the facts as fit whole in a frame of a width.
func (t *Theme) TitleWithin(name, facts string, width int) string {
	const frame = 6
	for render.Width(name+facts)+frame > width && facts != "" {
		facts = facts[:max(0, strings.LastIndex(facts, " · "))]
	}
	return t.Title(name, facts)
}

// CursorMark is the first cell of a line. It shows the cursor in a way that needs no colour.
func (t *Theme) CursorMark(here bool) string {
	if here {
		return t.In(render.Cyan, "▌")
	}
	return " "
}

// RowName is who or what a row came from.
func (t *Theme) RowName(row *transcript.Row) string { return t.UnlessBare(row.Name(), row.BareName()) }

// ShortRowName is RowName for a list's column.
func (t *Theme) ShortRowName(row *transcript.Row) string { return shortName(t.RowName(row)) }

// TagInk is the colour of a kind of tag. Every tag but a DROP asks to keep its row.
func TagInk(kind tags.Kind) render.Ink {
	if kind == tags.Drop {
		return render.Red
	}
	return render.Green
}

// SpeakerInk is the colour of a row's name.
func SpeakerInk(row *transcript.Row) render.Ink {
	switch row.Kind {
	case transcript.Prompt:
		return render.Bold
	case transcript.Reply, transcript.Summary:
		return render.Magenta
	case transcript.Tool:
		return render.Blue
	}
	return render.Faint
}

// Quote puts a text between quotation marks, in place of any that it has around it.
func Quote(text string) string {
	for _, pair := range []string{`""`, "“”"} {
		marks := []rune(pair)
		inner, opens := strings.CutPrefix(text, string(marks[0]))
		inner, closes := strings.CutSuffix(inner, string(marks[1]))
		if opens && closes && !strings.ContainsAny(inner, pair) {
			text = inner
		}
	}
	return "“" + text + "”"
}

// FillInk is the colour of a share from 0 to 1 that must not reach 1.
func FillInk(fill float64) render.Ink {
	switch {
	case fill >= 0.9:
		return render.Red
	case fill >= 0.7:
		return render.Yellow
	}
	return render.Green
}
