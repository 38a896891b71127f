package tui

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript"
	"clamp/tui/internal/render"
)

// browser is the list of a transcript's rows: Turns, Lost and Found, or a subagent's.
type browser struct {
	pane
	name   string
	filter filter
	search search

	listed   *transcript.Index // what the items are rows of
	rows     []*transcript.Row // the items; nil when they are all of listed
	applied  filter
	seenRows int
	sifting  bool
	cursorID string // the row under the cursor, by which it is found again
}

func newBrowser(t *tab, lost bool) *browser {
	b := &browser{name: "Turns", filter: filter{lost: lost}}
	if b.dimsGone = !lost; lost {
		b.name = "Lost and Found"
	}
	b.init(t, func(i int) *transcript.Row {
		if b.rows != nil {
			return b.rows[i]
		}
		return b.listed.At(i)
	})
	return b
}

func (b *browser) settle() tea.Cmd {
	var cmd tea.Cmd
	tagsMatter := b.outdated() && b.filter.tag != everyTag
	if !b.sifting && (tagsMatter || b.seenRows != b.t.rowsVersion || b.applied != b.filter) {
		b.seenRows = b.t.rowsVersion
		cmd = b.sift()
	}
	if row := b.row(); row != nil {
		b.cursorID = row.ID
	}
	return tea.Batch(cmd, b.startSearch(), b.pane.settle())
}

// sift works out the items, in the background if there are many rows to go through.
func (b *browser) sift() tea.Cmd {
	const instantRows = 10_000
	index, f := b.source(), b.filter
	if f == (filter{}) {
		b.setItems(index, f, nil)
		return nil
	}
	tagged := f.tagged(b.t.Session)
	if index.Len() <= instantRows {
		b.setItems(index, f, f.apply(index, tagged))
		return nil
	}
	b.sifting = true
	return b.t.read(func() step {
		rows := f.apply(index, tagged)
		return func() tea.Cmd {
			b.sifting = false
			b.setItems(index, f, rows)
			return b.release()
		}
	})
}

// setItems keeps the cursor on its row, unless it was on the last one and so follows the session.
func (b *browser) setItems(index *transcript.Index, f filter, rows []*transcript.Row) {
	follows := b.listed == nil || b.cursor >= b.count-1 && f == b.applied && b.anchor == noRange && !b.zoomed && b.a.dialog == nil
	anchorID, above, resorted := "", b.cursor-b.top, f.bySize && !b.applied.bySize
	if b.anchor != noRange && b.anchor < b.count {
		anchorID = b.rowAt(b.anchor).ID
	}
	b.listed, b.applied, b.rows, b.count = index, f, rows, len(rows)
	if rows == nil {
		b.count = index.Len()
	}
	switch {
	case resorted:
		b.moveTo(0)
	case follows && !f.bySize:
		b.moveTo(b.count)
	default:
		b.moveTo(b.place(b.cursorID))
	}
	if b.top, b.anchor = max(0, b.cursor-above), noRange; index.Find(anchorID) != nil {
		b.anchor = b.place(anchorID)
	}
}

// place finds a row among the items, or else the nearest one after it.
func (b *browser) place(id string) int {
	row := b.listed.Find(id)
	switch {
	case row == nil:
		return b.count - 1
	case b.rows == nil:
		return b.listed.Position(row)
	case b.applied.bySize:
		return max(0, slices.Index(b.rows, row))
	}
	return sort.Search(b.count-1, func(i int) bool { return b.listed.Position(b.rows[i]) >= b.listed.Position(row) })
}

func (b *browser) keys() []binding {
	repackHint, rangeHint := "", "range"
	if b.filter.lost {
		repackHint, rangeHint = "repack", ""
	}
	return append(b.pane.keys(),
		binding{on("["), "[ ]", "previous, next prompt", "", just(func() { b.moveTo(b.prompt(b.cursor-1, -1)) })},
		binding{on("]"), "", "", "", just(func() { b.moveTo(b.prompt(b.cursor+1, 1)) })},
		binding{show: "r", hint: repackHint},
		binding{on("/"), "/", "search all text, tool output too", "find", just(b.askQuery)},
		binding{on("n"), "n N", "the match above, below", "", just(func() { b.jump(b.cursor-1, -1) })},
		binding{on("N"), "", "", "", just(func() { b.jump(b.cursor+1, 1) })},
		binding{show: "v", hint: rangeHint},
		binding{on("x"), "x", "select the exchange; again for the next too", "exchange", just(b.selectExchange)},
		binding{on("f"), "f", "filter by kind", "filter", just(b.filter.nextKind)},
		binding{on("F"), "F", "filter by tag", "", just(b.filter.nextTag)},
		binding{on("s"), "s", "sort by size", "sort", just(func() { b.filter.bySize = !b.filter.bySize })},
	)
}

// prompt is the first prompt from an item on in a direction, or one past the end.
func (b *browser) prompt(from, direction int) int {
	for from >= 0 && from < b.count && b.rowAt(from).Kind != transcript.Prompt {
		from += direction
	}
	return from
}

func (b *browser) selectExchange() {
	if b.count == 0 {
		return
	}
	from := b.cursor + 1
	if b.anchor == noRange {
		b.anchor = max(0, b.prompt(b.cursor, -1))
	} else if from < b.count && b.rowAt(from).Kind == transcript.Prompt {
		from++
	}
	b.moveTo(b.prompt(from, 1) - 1)
}

func (b *browser) back() bool {
	plain := filter{lost: b.filter.lost}
	b.a.held = nil
	switch {
	case b.search.pending:
		b.endSearch()
	case b.pane.back():
	case b.query != "":
		b.endSearch()
	case b.filter != plain:
		b.filter = plain
	default:
		return false
	}
	return true
}

func (b *browser) draw(width, height int) []string {
	l := listing{title: b.title(), empty: "No turns yet. They appear as Claude Code writes them.", item: b.item}
	switch {
	case b.source().Partial || b.sifting:
		l.empty = "Reading…"
	case b.filter != filter{lost: b.filter.lost}:
		l.empty = "No rows pass the filter. Esc clears it."
	case b.filter.lost:
		l.empty = "Nothing has left the context yet."
	}
	return b.split(width, height, l)
}

func (b *browser) title() string {
	facts := append([]string{""}, b.filter.describe()...)
	if first, last := b.span(); b.anchor != noRange {
		facts = append(facts, fmt.Sprintf("%d selected", last-first+1))
	}
	if b.query != "" {
		facts = append(facts, b.describeSearch())
	}
	if b.filter.lost && len(b.t.Queue) > 0 {
		facts = append(facts, fmt.Sprintf("%d queued", len(b.t.Queue)))
	}
	place := fmt.Sprintf(" · %d of %d", min(b.cursor+1, b.count), b.count)
	return b.a.In(render.Bold, b.name) + b.a.In(render.Cyan, strings.Join(facts, " · ")) + b.a.In(render.Faint, place)
}

func (b *browser) item(i, width int) []string {
	line := b.line(i, width, "")
	if b.search.found[b.rowAt(i).ID] {
		line = line[:len(line)-1] + b.a.In(render.Yellow, "•")
	}
	stretch := b.stretch(i)
	if b.applied.bySize || i > 0 && b.stretch(i-1) == stretch || stretch == 0 && !b.applied.lost {
		return []string{line}
	}
	heading, all := "rewound", b.listed.Compactions
	switch {
	case !b.applied.lost:
		heading = all[stretch-1].Describe()
	case stretch < len(all):
		heading = all[stretch].Describe()
	}
	return []string{" " + b.a.Rule(b.a.In(render.Yellow, heading), width-2), line}
}

// stretch counts the compactions before an item, or in Lost and Found, before the one that took it.
func (b *browser) stretch(i int) int {
	row, all := b.rowAt(i), b.listed.Compactions
	if b.applied.lost && row.LeftAt > 0 {
		return row.LeftAt - 1
	}
	return sort.Search(len(all), func(k int) bool { return b.listed.Divider(all[k]) > b.listed.Position(row) })
}
