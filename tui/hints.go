package tui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// hints is the review of suggested tags.
type hints struct {
	pane
	found    []compactgen.Suggestion
	open     []compactgen.Suggestion // those of found that the user has not decided on
	seenRows int
	looking  bool
}

func newHints(t *tab) *hints {
	h := &hints{}
	h.init(t, func(i int) *transcript.Row { return h.open[i].Row })
	return h
}

func (h *hints) settle() tea.Cmd {
	var cmd tea.Cmd
	if index := h.t.Index; h.seenRows != h.t.rowsVersion && !h.looking {
		h.seenRows, h.looking = h.t.rowsVersion, true
		cmd = h.t.read(func() step {
			found, err := session.Suggest(index)
			return just(func() {
				h.a.failed(err)
				h.found, h.looking = found, false
				h.t.changed()
			})
		})
	}
	if h.outdated() {
		was := h.row()
		var err error
		h.open, err = h.t.Undecided(h.found)
		h.a.failed(err)
		h.resizeAround(len(h.open), was)
	}
	return tea.Batch(cmd, h.pane.settle())
}

func (h *hints) keys() []binding {
	dismiss := func(s compactgen.Suggestion) error { return h.t.Dismiss(s.Row) }
	return append([]binding{
		{on("y"), "y", "accept the suggestion", "accept", just(func() { h.decide(h.t.Accept) })},
		{on("n"), "n", "dismiss it", "dismiss", just(func() { h.decide(dismiss) })},
		{show: "v", hint: "range"},
	}, h.pane.keys()...)
}

func (h *hints) tagKeys() []binding { return withoutHints(h.pane.tagKeys()) }

func (h *hints) decide(action func(compactgen.Suggestion) error) {
	first, last := h.span()
	pins := h.t.Totals().Pins
	for _, suggestion := range h.open[first:min(last+1, h.count)] {
		if h.a.failed(action(suggestion)) {
			break
		}
	}
	h.cursor, h.anchor = first, noRange
	if h.t.changed(); h.t.Totals().Pins > pins {
		h.checkBudget()
	}
}

func (h *hints) draw(width, height int) []string {
	pins, freed := 0, 0
	for _, s := range h.open {
		if s.Kind == tags.Pin {
			pins++
		} else {
			freed += s.Row.Tokens
		}
	}
	facts := fmt.Sprintf(" · %s · %s, %s tokens", plain.Count(pins, "pin"), plain.Count(h.count-pins, "drop"), plain.Tokens(freed))
	l := listing{title: h.a.In(render.Bold, "Suggested") + h.a.In(render.Faint, facts), empty: "Nothing to suggest now.", item: h.item}
	if h.looking && h.found == nil {
		l.empty = "Reading…"
	}
	return h.split(width, height, l)
}

func (h *hints) item(i, width int) []string {
	a, s := h.a, h.open[i]
	text, ink := plain.Line(s.Excerpt), render.Plain
	if text == "" {
		text = s.Row.Name() + " " + s.Row.Label
	}
	if first, last := h.span(); i >= first && i <= last {
		ink = render.Selected
	}
	return []string{
		h.gutter(i) + a.In(tagInk(s.Kind), render.Fit(s.Kind.Word()+"?", 6)) + a.In(ink, render.Fit(a.unlessBare(text, string(s.Row.Kind)), width-14)) +
			a.In(render.Faint, render.Right(s.Row.Size(), 6)),
		"       " + a.In(render.Faint, render.Cut(s.Reason, width-8)),
	}
}
