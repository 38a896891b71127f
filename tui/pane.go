package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript"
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

// resizeAround keeps the cursor on a row of the old items, lest another slip under a key that was meant for it.
func (p *pane) resizeAround(count int, was *transcript.Row) {
	p.resize(count)
	for i := 0; i < count && was != nil; i++ {
		if p.rowAt(i).ID == was.ID {
			p.cursor = i
		}
	}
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
