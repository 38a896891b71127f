package tui

import (
	"fmt"
	"slices"
	"strings"

	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

const (
	narrowest = 30
	lowest    = 10
	sideBy    = 90  // from this width the detail stands beside the list
	roomy     = 120 // and from this one the header takes a line less
)

// notice is a message that stays until the next key.
type notice struct {
	text string
	ink  render.Ink
}

func (a *app) say(text string) { a.notice = notice{text, render.Cyan} }

func (a *app) warn(text string) { a.notice = notice{text, render.Yellow} }

// failed shows an error, if there is one.
func (a *app) failed(err error) bool {
	if err != nil {
		a.notice = notice{a.unlessBare(plain.Line(err.Error()), "That failed. Leave bare mode (B) and try again to see why."), render.Red}
	}
	return err != nil
}

const hiddenText = "Text is hidden in bare mode."

// unlessBare is the gate for all text of the user's: bare mode shows the stand-in.
func (a *app) unlessBare(text, standIn string) string {
	if a.bare {
		return standIn
	}
	return text
}

// wrapped is a paragraph in one ink, with a margin.
func (a *app) wrapped(ink render.Ink, text string, width int) []string {
	lines := render.Wrap(text, width-2)
	for i, line := range lines {
		lines[i] = " " + a.In(ink, line)
	}
	return lines
}

func (a *app) draw() []string {
	if a.width < narrowest || a.height < lowest {
		return render.Wrap(fmt.Sprintf("clamp needs %d columns and %d rows.", narrowest, lowest), a.width-1)
	}
	if a.picker != nil {
		return a.picker.draw()
	}
	header, footer := a.header(), a.footer()
	height := max(1, a.height-len(header)-len(footer))
	var body []string
	if full, ok := a.dialog.(page); ok {
		body = full.body(a.width, height)
	} else {
		body = a.tab.view().draw(a.width, height)
	}
	return slices.Concat(header, render.Height(body, height), footer)
}

func (a *app) footer() []string {
	t, totals := a.tab, a.tab.Totals()
	total := "?"
	if t.Index.Context > 0 {
		total = plain.Tokens(t.Index.Context)
	}
	parts := []string{
		"total " + total,
		a.In(render.Green, "pinned") + " " + plain.Tokens(totals.Pinned),
		a.In(render.Yellow, "focus") + " " + plain.Tokens(totals.Focus),
		a.In(render.Red, "dropping") + " " + plain.Tokens(totals.Dropping),
	}
	sums := " " + strings.Join(parts, a.In(render.Faint, " · "))
	if render.Width(sums) > a.width {
		sums = " " + strings.Join(parts, " ")
	}
	const mostLines = 4
	var lines []string
	switch {
	case a.notice.text != "":
		lines = a.wrapped(a.notice.ink, a.notice.text, a.width)
	case t.trouble != nil:
		lines = a.wrapped(render.Red, a.unlessBare(plain.Line(t.trouble.Error()), "The transcript cannot be read."), a.width)
	case a.stopWaiting != nil:
		lines = a.wrapped(render.Cyan, "Waiting until Claude is idle. Esc cancels.", a.width)
	}
	lines = lines[:min(len(lines), mostLines)]
	if a.dialog != nil {
		lines = append(lines, a.dialog.footer(a.width)...)
	}
	if len(lines) == 0 {
		lines = []string{a.hints(a.width, t.view().tagKeys(), t.view().keys(), a.keys())}
	}
	return append([]string{sums}, lines...)
}

// hints lists the main keys. Where they do not all fit, the last two stay.
func (a *app) hints(width int, groups ...[]binding) string {
	var hints []string
	for _, b := range slices.Concat(groups...) {
		if b.hint != "" {
			hints = append(hints, a.In(render.Bold, b.show)+" "+a.In(render.Faint, b.hint))
		}
	}
	for len(hints) > 2 && render.Width(strings.Join(hints, "  ")) >= width {
		hints = slices.Delete(hints, len(hints)-3, len(hints)-2)
	}
	return " " + strings.Join(hints, "  ")
}
