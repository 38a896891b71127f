// Package widget holds the parts that views and dialogs are made of: key
// bindings, lists, scrolling text, a text field, and a list of rows with its detail.
package widget

import (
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

// TagInk is the colour of a kind of tag.
func TagInk(kind tags.Kind) render.Ink {
	switch kind {
	case tags.Pin:
		return render.Green
	case tags.Drop:
		return render.Red
	}
	return render.Yellow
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
