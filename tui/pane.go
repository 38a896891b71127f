package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// pane is what the views share: a list of rows that can be tagged, and the detail of one.
type pane struct {
	list
	a        *app
	t        *tab
	rowAt    func(i int) *transcript.Row
	index    *transcript.Index // a subagent's, whose rows cannot be tagged; else nil
	anchor   int               // the other end of the selected range
	query    string            // folded
	detail   detail
	zoomed   bool // the detail has the whole screen, and the keys
	dimsGone bool // rows that are out of context are faint
	blurred  bool // another list has the cursor
	listArea area
	seenTags int
}

type area struct{ x, y, width, height int }

func (p *pane) init(t *tab, rowAt func(int) *transcript.Row) {
	p.a, p.t, p.rowAt, p.anchor = t.a, t, rowAt, noRange
}

func (p *pane) source() *transcript.Index {
	if p.index != nil {
		return p.index
	}
	return p.t.Index
}

// outdated reports, once, that the tab's rows or tags have changed.
func (p *pane) outdated() bool {
	seen := p.seenTags
	p.seenTags = p.t.tagsVersion
	return seen != p.seenTags
}

func (p *pane) row() *transcript.Row {
	if p.count == 0 {
		return nil
	}
	return p.rowAt(p.cursor)
}

func (p *pane) span() (first, last int) {
	if p.blurred {
		return 0, -1
	}
	return p.between(p.anchor)
}

// selection is the rows of the range, or the one under the cursor.
func (p *pane) selection() (rows []*transcript.Row) {
	for i, last := p.span(); i <= last && i < p.count; i++ {
		rows = append(rows, p.rowAt(i))
	}
	return rows
}

func (p *pane) settle() tea.Cmd {
	if row := p.row(); row != nil {
		return p.detail.show(p.t, p.source(), row, p.query)
	}
	p.zoomed = false
	return nil
}

func (p *pane) back() bool {
	was := p.zoomed || p.anchor != noRange
	if !p.zoomed {
		p.anchor = noRange
	}
	p.zoomed = false
	return was
}

func (p *pane) keys() []binding {
	var moves mover = &p.list
	hint := ""
	if p.zoomed {
		moves, hint = &p.detail, "back"
	}
	return append(moveKeys(moves),
		binding{on("enter"), "Enter", "read the row on the whole screen", hint, just(func() { p.zoomed = !p.zoomed })},
		binding{on("J", "shift+down"), "J K", "scroll the detail", "", just(func() { p.detail.by(p.detail.page()/2 + 1) })},
		binding{on("K", "shift+up"), "", "", "", just(func() { p.detail.by(-p.detail.page()/2 - 1) })},
	)
}

func (p *pane) mouse(x, y, wheel int) {
	x, y = x-p.listArea.x, y-p.listArea.y
	switch inList := !p.zoomed && x >= 0 && x < p.listArea.width && y < p.listArea.height; {
	case !inList:
		p.detail.by(3 * wheel)
	case wheel != 0:
		p.by(wheel)
	default:
		p.click(y)
	}
}

// listing is what a view puts in its list.
type listing struct {
	title string
	intro func(width int) []string // lines above the items
	empty string
	item  func(i, width int) []string
}

// split lays the list out beside the detail, or above it on a narrow screen.
func (p *pane) split(width, height int, l listing) []string {
	a := p.a
	if p.zoomed {
		title, lines := p.drawDetail(width, height-1)
		return append([]string{a.Rule(title, width)}, lines...)
	}
	if width >= sideBy {
		left := width * 11 / 20
		title, lines := p.drawDetail(width-left-2, height-2)
		items := p.drawList(area{1, 1, left - 2, height - 2}, l)
		return render.Beside(a.Box(l.title, items, left, height), left, a.Box(title, lines, width-left, height))
	}
	upper := (height*3 + 4) / 5
	if p.count == 0 {
		upper = height
	}
	items := p.drawList(area{0, 1, width, upper - 1}, l)
	title, lines := p.drawDetail(width, height-upper-1)
	return slices.Concat([]string{a.Rule(l.title, width)}, render.Height(items, upper-1), []string{a.Rule(title, width)}, lines)
}

func (p *pane) drawList(in area, l listing) (lines []string) {
	if l.intro != nil {
		lines = l.intro(in.width)
		lines = lines[:min(len(lines), max(0, in.height-2))]
	}
	p.listArea = area{in.x, in.y + len(lines), in.width, in.height - len(lines)}
	if p.count == 0 {
		return append(append(lines, ""), p.a.wrapped(render.Faint, l.empty, in.width)...)
	}
	return append(lines, p.draw(p.listArea.height, func(i int) []string { return l.item(i, in.width) })...)
}

func tagInk(kind tags.Kind) render.Ink {
	switch kind {
	case tags.Pin:
		return render.Green
	case tags.Drop:
		return render.Red
	}
	return render.Yellow
}

func sizeOf(row *transcript.Row) string {
	if row.Measured {
		return plain.Tokens(row.Tokens)
	}
	return "≈" + plain.Tokens(row.Tokens)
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
		word = a.In(render.Faint, render.Right(sizeOf(row), 5))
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
