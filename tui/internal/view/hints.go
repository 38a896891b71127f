package view

import (
	"fmt"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// hints is the review of suggested tags.
type hints struct {
	rowView
	found     []compactgen.Suggestion
	undecided []compactgen.Suggestion // the items
	looking   bool
}

func newHints(env Env) View {
	h := &hints{}
	h.init(env, func(i int) *transcript.Row { return h.undecided[i].Row })
	return h
}

func (h *hints) Sync(bool) action.Action {
	var search action.Action
	if !h.looking && h.seen.NewRows(h.Session) {
		search = h.look()
	}
	var err error
	if h.seen.AnyChange(h.Session) {
		was := h.Row()
		h.undecided, err = h.Session.Undecided(h.found)
		h.ResizeAround(len(h.undecided), was)
	}
	return action.Batch{search, action.Fail(err), h.SyncDetail()}
}

func (h *hints) look() action.Action {
	h.looking = true
	index := h.Session.Index
	return h.Session.Read(func() action.Func {
		found, err := session.Suggest(index)
		return func() action.Action {
			h.found = found
			h.looking = false
			h.Session.Changed()
			return action.Fail(err)
		}
	})
}

func (h *hints) Keys() widget.KeyMap {
	dismiss := func(s compactgen.Suggestion) error { return h.Session.Dismiss(s.Row) }
	return append(widget.KeyMap{
		{Keys: "y", Label: "y", Help: "accept the suggestion", Hint: "accept", Do: func() action.Action { return h.decide(h.Session.Accept) }},
		{Keys: "n", Label: "n", Help: "dismiss it", Hint: "dismiss", Do: func() action.Action { return h.decide(dismiss) }},
		{Label: "v", Hint: "range"},
	}, h.rowView.Keys()...)
}

func (h *hints) TagKeys() widget.KeyMap { return h.rowView.TagKeys().WithoutHints() }

// decide accepts or dismisses the selected suggestions.
func (h *hints) decide(apply func(compactgen.Suggestion) error) action.Action {
	first, last := h.Range()
	pinsBefore := h.Session.Totals().Pins
	h.Cursor = first
	h.EndRange()
	h.Session.Changed()
	for _, suggestion := range h.undecided[first:min(last+1, h.Count)] {
		if err := apply(suggestion); err != nil {
			return action.Fail(err)
		}
	}
	if h.Session.Totals().Pins > pinsBefore {
		return h.budgetWarning()
	}
	return nil
}

func (h *hints) Draw(width, height int) []string {
	var pins, freed int
	for _, s := range h.undecided {
		if s.Kind == tags.Pin {
			pins++
		} else {
			freed += s.Row.Tokens
		}
	}
	facts := fmt.Sprintf(" · %s · %s, %s tokens", plain.Count(pins, "pin"), plain.Count(h.Count-pins, "drop"), plain.Tokens(freed))
	listing := widget.Listing{Title: h.Theme.Title("Suggested", facts), Empty: "Nothing to suggest now.", Item: h.item}
	if h.looking && h.found == nil {
		listing.Empty = "Reading…"
	}
	return h.DrawSplit(width, height, listing)
}

func (h *hints) item(i, width int) []string {
	theme := h.Theme
	s := h.undecided[i]
	text := plain.Line(s.Excerpt)
	if text == "" {
		text = s.Row.Name() + " " + s.Row.Label
	}
	ink := render.Plain
	if h.IsSelected(i) {
		ink = render.Selected
	}
	first := h.Gutter(i) +
		theme.In(widget.TagInk(s.Kind), render.Fit(s.Kind.Word()+"?", 6)) +
		theme.In(ink, render.Fit(theme.UnlessBare(text, string(s.Row.Kind)), width-14)) +
		theme.In(render.Faint, render.Right(s.Row.Size(), 6))
	return []string{first, "       " + theme.In(render.Faint, render.Cut(s.Reason, width-8))}
}
