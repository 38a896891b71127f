package tui

import (
	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/render"
)

func tagInk(kind tags.Kind) render.Ink {
	switch kind {
	case tags.Pin:
		return render.Green
	case tags.Drop:
		return render.Red
	}
	return render.Yellow
}

func (a *app) nameOf(row *transcript.Row) string { return a.unlessBare(row.Name(), row.BareName()) }

// gutter marks the cursor and the range in a way that needs no colour.
func (p *pane) gutter(i int) string {
	switch first, last := p.span(); {
	case i == p.cursor && !p.blurred:
		return p.a.In(render.Cyan, "▌")
	case i >= first && i <= last:
		return p.a.In(render.Cyan, "│")
	}
	return " "
}

// line draws item i, a row, with its tag, source, label and size. A word in place of the size is optional.
func (p *pane) line(i, width int, word string) string {
	const tagWidth, nameWidth = 5, 7
	a, row := p.a, p.rowAt(i)
	tag := p.t.Tag(row.ID)
	nameInk, labelInk := render.Blue, render.Plain
	switch {
	case row.State != transcript.Live && p.dimsGone, tag.Kind == tags.Drop:
		nameInk, labelInk = render.Faint, render.Faint
	case row.Kind == transcript.Prompt:
		nameInk, labelInk = render.Bold, render.Bold
	case row.Kind == transcript.Reply, row.Kind == transcript.Summary:
		nameInk = render.Magenta
	case row.Kind != transcript.Tool:
		nameInk, labelInk = render.Faint, render.Faint
	}
	if first, last := p.span(); i >= first && i <= last {
		nameInk, labelInk = render.Selected, render.Selected
	}

	marks := ""
	if row.State == transcript.Rewound {
		marks += " rewound"
	}
	if row.Failed {
		marks += " failed"
	}
	if row.Cleared {
		marks += " cleared"
	}
	if p.t.Queued(row.ID) {
		marks += " queued"
	}
	if tag.Note != "" || tag.Excerpt != "" {
		marks += " *"
	}
	if word == "" {
		word = a.In(render.Faint, render.Right(row.Size(), 5))
	}
	right := a.In(render.Yellow, marks) + " " + word + " "
	fit, category := render.Fit, row.Category()
	if category == transcript.Reads || category == transcript.Edits {
		fit = render.FitEnd
	}
	label := fit(a.unlessBare(row.Label, string(row.Kind)), max(0, width-2-tagWidth-nameWidth-render.Width(right)))
	return p.gutter(i) + a.In(tagInk(tag.Kind), render.Fit(tag.Kind.Word(), tagWidth)) +
		a.In(nameInk, render.Fit(a.nameOf(row), nameWidth)+" ") + a.In(labelInk, label) + right
}
