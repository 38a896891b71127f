package widget

import (
	"strings"

	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/render"
)

// The columns of a row's line.
const (
	tagWidth  = 6
	nameWidth = 7
	sizeWidth = 5
)

// Cells is what a line of a list shows, from left to right.
type Cells struct {
	Tag       tags.Kind
	Suggested tags.Kind // a quiet mark, where there is no tag
	Nested    bool

	Name    string // without one, the label starts in its place
	NameInk render.Ink

	Label    func(width int) string
	LabelInk render.Ink
	Wraps    bool // the label is prose, and may go on below while the list has lines to spare

	Warnings string
	Facts    string
	Size     string
}

// Gutter is an item's first cell. It marks the cursor and the range in a way that needs no colour.
func (r *Rows) Gutter(item int) string {
	switch {
	case !r.IsSelected(item):
		return " "
	case item == r.Cursor:
		return r.Theme.CursorMark(true)
	}
	return r.Theme.In(render.Cyan, "│")
}

// RowCells shows an item's row.
func (r *Rows) RowCells(item int) Cells {
	c := r.CellsOf(r.RowAt(item))
	c.Nested = r.IsNested != nil && r.IsNested(item)
	return c
}

// CellsOf shows a row with its tag, source, label and size.
func (r *Rows) CellsOf(row *transcript.Row) Cells {
	theme := r.Theme
	tag := r.Session.Tag(row.ID)
	c := Cells{
		Tag:      tag.Kind,
		Name:     theme.ShortRowName(row),
		NameInk:  SpeakerInk(row),
		Label:    func(width int) string { return theme.UnlessBare(Label(row, width), string(row.Kind)) },
		LabelInk: SpeakerInk(row),
		Wraps:    row.Kind == transcript.Prompt || row.Kind == transcript.Reply || row.Kind == transcript.Summary,
		Warnings: warningsOn(row),
		Facts:    r.factsOn(row, tag),
		Size:     row.Size(),
	}
	if r.Suggested != nil {
		c.Suggested = r.Suggested(row)
	}
	switch {
	case row.State != transcript.Live && r.DimsGone, tag.Kind == tags.Drop:
		c.NameInk = render.Faint
		c.LabelInk = render.Faint
	case c.NameInk == render.Magenta, c.NameInk == render.Blue:
		c.LabelInk = render.Plain
	}
	return c
}

// Line draws an item's row on one line.
func (r *Rows) Line(item, width int) string {
	cells := r.RowCells(item)
	cells.Wraps = false
	return r.DrawCells(item, width, cells)[0]
}

// DrawCells lays an item out in lines of width cells, of which the last is a space.
func (r *Rows) DrawCells(item, width int, c Cells) []string {
	theme := r.Theme
	tag := r.tagCell(c, width)
	if r.TagsReplaceNames {
		tag = ""
		if c.Tag != tags.None {
			c.Name = c.Tag.Word()
			c.NameInk = TagInk(c.Tag)
		}
	}
	indent := ""
	if c.Nested {
		indent = "  "
	}
	name := ""
	if c.Name != "" {
		name = render.Fit(c.Name, max(nameWidth, render.Width(c.Name))+1)
	}
	facts := c.Facts + " " + render.Right(c.Size, sizeWidth)
	room := max(0, width-2-render.Width(tag)-len(indent)-render.Width(name+c.Warnings+facts))
	labels := r.labelLines(c, room)
	label := render.Fit(labels[0], room)
	text := theme.In(c.NameInk, name) + theme.In(c.LabelInk, label) + theme.In(render.Yellow, c.Warnings) + theme.In(render.Faint, facts)
	if r.IsSelected(item) {
		text = theme.In(render.Selected, name+label+c.Warnings+facts)
		c.LabelInk = render.Selected
	}
	lines := []string{r.Gutter(item) + tag + indent + text + " "}
	for _, more := range labels[1:] {
		more = render.Fit(render.Repeat(" ", render.Width(name))+more, render.Width(text))
		lines = append(lines, r.Gutter(item)+render.Repeat(" ", render.Width(tag))+indent+theme.In(c.LabelInk, more)+" ")
	}
	return lines
}

// labelLines is at least one line. A short list shares its spare lines out among its items.
func (r *Rows) labelLines(c Cells, width int) []string {
	const mostLines, forHeadings = 3, 3
	count := min(mostLines, (r.ListArea.Height-forHeadings)/r.Count)
	if !c.Wraps || count < 2 || width < 1 {
		return []string{c.Label(width)}
	}
	lines := render.Wrap(strings.TrimSpace(c.Label(width*count)), width)
	return render.Height(render.FirstLines(lines, count, width), max(1, min(count, len(lines))))
}

func (r *Rows) tagCell(c Cells, lineWidth int) string {
	const narrow = 60
	width := tagWidth
	if lineWidth < narrow {
		width--
	}
	if c.Tag == tags.None && c.Suggested != tags.None {
		return r.Theme.In(render.Faint, render.Fit(strings.ToLower(c.Suggested.Word())+"?", width))
	}
	return r.Theme.In(TagInk(c.Tag), render.Fit(c.Tag.Word(), width))
}

func warningsOn(row *transcript.Row) (words string) {
	if row.State == transcript.Rewound {
		words += " rewound"
	}
	if row.Failed {
		words += " failed"
	}
	return words
}

// WasPruned is true of a call that a prune has taken from among rows that stay. Only a word shows that without colour.
func (r *Rows) WasPruned(row *transcript.Row) bool {
	compactions := r.Session.Index.Compactions
	hasLeft := row.State == transcript.Compacted && row.LeftAt > 0 && row.LeftAt <= len(compactions)
	return r.DimsGone && row.Kind == transcript.Tool && hasLeft && compactions[row.LeftAt-1].Pruned()
}

func (r *Rows) factsOn(row *transcript.Row, tag tags.Tag) (words string) {
	if row.Cleared {
		words += " cleared"
	}
	if r.WasPruned(row) {
		words += " pruned"
	}
	if r.Session.Queued(row.ID) {
		words += " to send back"
	}
	if tag.Kind == tags.Pin && r.Session.IsProjectPin(row.ID) {
		words += " project"
	}
	if tag.Note != "" || tag.Excerpt != "" {
		words += " *"
	}
	return words
}
