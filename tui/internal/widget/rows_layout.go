package widget

import (
	"slices"
	"strings"

	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// Listing is what a view puts in its list and beside it. Only Empty and Item are needed.
type Listing struct {
	Title string
	Intro func(width int) []string // lines above the items
	Empty string                   // what to say when there are no items
	Item  func(item, width int) []string

	// Remarks go above the text of the row under the cursor.
	Remarks []render.Passage
	// FoldDetail is the detail while the cursor is on a fold.
	FoldDetail Filler
	// Around fills the lines that the detail leaves free.
	Around func(width, height int) []Panel
	// Beneath fills the lines that a short list leaves free on a large screen.
	Beneath Filler
}

// DrawSplit lays the list out with its detail, or only the one that matters.
func (r *Rows) DrawSplit(width, height int, listing Listing) []string {
	list := func(in Area) Panel {
		const leastSpare = 12
		panel := Panel{Title: listing.Title, Status: r.Place(), Lines: r.DrawList(in, listing), Foot: r.Totals()}
		in.Height -= len(panel.Lines) + 1
		if listing.Beneath != nil && width >= sideBySideWidth && in.Height >= leastSpare && r.Count > 0 {
			panel.Below = []Panel{listing.Beneath(in)}
		}
		return panel
	}
	detail := func(in Area) Panel { return r.detailPanel(in, listing) }
	switch {
	case r.Count == 0:
		return r.Theme.Frame(width, height, list)
	case r.Zoomed:
		return r.Theme.Frame(width, height, detail)
	}
	return r.Theme.Split(width, height, list, detail)
}

// DrawList lays out the intro and the items, without a frame.
func (r *Rows) DrawList(in Area, listing Listing) (lines []string) {
	if listing.Intro != nil {
		lines = render.FirstLines(listing.Intro(in.Width), in.Height-2, in.Width)
	}
	r.ListArea = Area{X: in.X, Y: in.Y + len(lines), Width: in.Width, Height: in.Height - len(lines)}
	if r.Count == 0 {
		return slices.Concat(lines, []string{""}, r.Theme.Paragraph(render.Faint, listing.Empty, in.Width))
	}
	items := r.DrawItems(r.ListArea.Height, func(i int) []string { return listing.Item(i, in.Width) })
	return append(lines, items...)
}

func (r *Rows) detailPanel(in Area, listing Listing) (panel Panel) {
	if r.OnFold() {
		panel = listing.FoldDetail(in)
	} else {
		panel = r.Detail.Panel(r.Theme, r.Session, r.Row(), listing.Remarks, in)
	}
	if listing.Around != nil && !r.Zoomed {
		panel.Below = listing.Around(in.Width, in.Height-len(panel.Lines))
	}
	return panel
}

// Totals sums the tags up in tokens. It is empty until there are any.
func (r *Rows) Totals() string {
	totals := r.Session.Totals()
	for _, tokens := range r.Session.ProjectPins() {
		totals.Pinned += tokens
	}
	var parts []string
	add := func(ink render.Ink, name string, tokens int) {
		if tokens > 0 {
			parts = append(parts, r.Theme.In(ink, name)+" "+plain.Tokens(tokens))
		}
	}
	add(render.Green, "pinned", totals.Pinned)
	add(render.Green, "focus", totals.Focus)
	add(render.Red, "dropping", totals.Dropping)
	return strings.Join(parts, r.Theme.In(render.Faint, " · "))
}
