package widget

import (
	"slices"

	"clamp/tui/internal/render"
)

// Listing is what a view puts in its list.
type Listing struct {
	Title string
	Intro func(width int) []string // lines above the items; may be nil
	Empty string                   // what to say when there are no items
	Item  func(item, width int) []string
	// FoldDetail draws the detail while the cursor is on a fold.
	FoldDetail func(width, height int) (title string, lines []string)
}

// DrawSplit lays the list out beside the detail, or above it on a narrow screen.
func (r *Rows) DrawSplit(width, height int, listing Listing) []string {
	theme := r.Theme
	if r.Zoomed {
		title, lines := r.drawDetail(width, height-1, listing)
		return append([]string{theme.Rule(title, width)}, lines...)
	}
	if width >= sideBySideWidth {
		left := width * 11 / 20
		title, lines := r.drawDetail(width-left-2, height-2, listing)
		items := r.DrawList(Area{X: 1, Y: 1, Width: left - 2, Height: height - 2}, listing)
		return render.Beside(theme.Box(listing.Title, items, left, height), left, theme.Box(title, lines, width-left, height))
	}
	upper := (height*3 + 4) / 5
	if r.Count == 0 {
		upper = height
	}
	items := r.DrawList(Area{Y: 1, Width: width, Height: upper - 1}, listing)
	title, lines := r.drawDetail(width, height-upper-1, listing)
	return slices.Concat(
		[]string{theme.Rule(listing.Title, width)},
		render.Height(items, upper-1),
		[]string{theme.Rule(title, width)},
		lines,
	)
}

// DrawList lays out the intro and the items, without the title or the detail.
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

func (r *Rows) drawDetail(width, height int, listing Listing) (title string, lines []string) {
	row := r.Row()
	if row == nil {
		return "", nil
	}
	if r.OnFold() {
		return listing.FoldDetail(width, height)
	}
	return r.Detail.DrawRow(r.Theme, row, r.Session.Tag(row.ID), width, height)
}
