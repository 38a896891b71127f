package view

import (
	"fmt"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

func (h *hints) Draw(width, height int) []string {
	listing := widget.Listing{
		Title:      h.Theme.Title("Suggested", h.counts()),
		Empty:      "Nothing to suggest now. Rules that you state, Claude's decisions and stale output will appear here. " + Turns.Key() + " lets you tag any row.",
		Item:       h.item,
		FoldDetail: h.groupDetail,
	}
	if !h.looked && h.Session.Trouble == nil {
		listing.Empty = "Reading…"
	}
	return h.DrawSplit(width, height, listing)
}

func (h *hints) counts() (text string) {
	var keeps, drops, freed int
	for _, it := range h.items {
		switch {
		case it.isGroup:
			drops += len(it.members)
			freed += it.tokens
		case !it.nested:
			keeps++
		}
	}
	if keeps > 0 {
		text = fmt.Sprintf(" · %d to keep", keeps)
	}
	if drops > 0 {
		text += fmt.Sprintf(" · %d to drop (%s)", drops, plain.Tokens(freed))
	}
	return text
}

func (h *hints) item(i, width int) []string {
	const tagWidth, sizeWidth = 6, 6
	theme := h.Theme
	it := h.items[i]
	s := it.first()
	room := max(0, width-2-tagWidth-sizeWidth)
	word := s.Kind.Word() + "?"
	text := theme.UnlessBare(render.WithoutMarks(plain.Line(s.Excerpt)), string(s.Row.Kind))
	switch {
	case it.isGroup && h.opened[it.name()]:
		text = "▾ " + plain.Count(len(it.members), "call")
	case it.isGroup:
		text = "▸ " + plain.Count(len(it.members), "call")
	case it.nested:
		word = ""
		text = "  " + h.callLine(s.Row, room-2)
	}
	ink := render.Plain
	if h.IsSelected(i) {
		ink = render.Selected
	}
	lines := []string{h.Gutter(i) +
		theme.In(widget.TagInk(s.Kind), render.Fit(word, tagWidth)) +
		theme.In(ink, render.Fit(text, room)) +
		theme.In(render.Faint, render.Right(h.size(it), sizeWidth))}
	if it.nested {
		return lines
	}
	return append(lines, render.Repeat(" ", 1+tagWidth)+theme.In(render.Faint, render.Cut(s.Reason, width-2-tagWidth)))
}

// size is what a drop frees. What is kept is only an excerpt, so its row's size would mislead.
func (h *hints) size(it hint) string {
	if it.first().Kind != tags.Drop {
		return ""
	}
	return plain.Tokens(it.tokens)
}

func (h *hints) callLine(row *transcript.Row, width int) string {
	const nameWidth = 7
	return render.Fit(h.Theme.RowName(row), nameWidth) + " " + h.Theme.UnlessBare(widget.Label(row, max(0, width-nameWidth-1)), "")
}

func (h *hints) groupDetail(width, height int) (title string, lines []string) {
	group := h.items[h.Cursor]
	for _, one := range group.members[:max(0, min(height, len(group.members)))] {
		lines = append(lines, " "+render.Spread(h.callLine(one.Row, width-9), h.Theme.In(render.Faint, one.Row.Size()), width-2))
	}
	return h.Theme.Title(plain.Count(len(group.members), "call"), " · "+plain.Tokens(group.tokens)+" tokens"), lines
}
