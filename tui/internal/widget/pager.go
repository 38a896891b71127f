package widget

import (
	"fmt"

	"clamp/tui/internal/render"
)

// Pager is a window onto a document.
type Pager struct {
	Doc *render.Document // nil until there is one
	Top int              // a place in the document

	width, height int
	more          bool // text goes on below the window
}

// MoveBy scrolls down, or up if lines is negative.
func (p *Pager) MoveBy(lines int) {
	if p.Doc != nil {
		p.Top = p.Doc.Scroll(p.Top, lines, p.width, p.height)
	}
}

// MoveToStart scrolls to the top.
func (p *Pager) MoveToStart() { p.Top = 0 }

// MoveToEnd scrolls to the bottom.
func (p *Pager) MoveToEnd() {
	if p.Doc != nil {
		p.Top = p.Doc.Bottom(p.width, p.height)
	}
}

// PageSize is how far a page key scrolls.
func (p *Pager) PageSize() int { return max(1, p.height-1) }

// HasMore reports whether text goes on below the window.
func (p *Pager) HasMore() bool { return p.more }

// Draw lays out the window with a margin, and marks what matches a folded query.
func (p *Pager) Draw(theme *Theme, width, height int, query string) (lines []string) {
	p.width = width - 2
	p.height = height
	rows := p.Doc.Draw(theme.Palette, p.Top, p.width, height, query)
	p.more = len(rows) > 0 && rows[len(rows)-1].End < len(p.Doc.Text())
	for _, row := range rows {
		lines = append(lines, " "+row.Text)
	}
	return lines
}

// Position says how far down the window is, if the text does not all fit.
func (p *Pager) Position() string {
	switch {
	case p.Doc == nil, p.Top == 0 && !p.more:
		return ""
	case !p.more:
		return " · end"
	}
	if p.Top == 0 {
		return " · ↓ more"
	}
	return fmt.Sprintf(" · line %d of %d", p.Doc.LineAt(p.Top)+1, p.Doc.LineCount())
}
