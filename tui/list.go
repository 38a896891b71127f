package tui

import "slices"

// list is a cursor and a window over items, of which only the visible are ever drawn.
type list struct {
	count, cursor, top int
	height             int
	shown              []int // the item on each line, as last drawn
}

func (l *list) moveTo(i int) { l.cursor = max(0, min(i, l.count-1)) }

func (l *list) resize(count int) {
	l.count = count
	l.moveTo(l.cursor)
}

// noRange is the anchor when no range is selected.
const noRange = -1

func toggled(anchor, cursor int) int {
	if anchor == noRange {
		return cursor
	}
	return noRange
}

// between is the range from an anchor to the cursor.
func (l *list) between(anchor int) (first, last int) {
	if anchor == noRange {
		return l.cursor, l.cursor
	}
	return min(anchor, l.cursor), min(max(anchor, l.cursor), l.count-1)
}

func (l *list) click(line int) bool {
	if line < 0 || line >= len(l.shown) {
		return false
	}
	l.moveTo(l.shown[line])
	return true
}

// draw fills height lines, moving the window as little as it can. An item may take several lines.
func (l *list) draw(height int, item func(i int) []string) (lines []string) {
	l.height, l.shown = height, nil
	if l.count == 0 || height <= 0 {
		return nil
	}
	put := func(at, i int, drawn []string) {
		lines = slices.Insert(lines, at, drawn...)
		l.shown = slices.Insert(l.shown, at, slices.Repeat([]int{i}, len(drawn))...)
	}
	first, last := l.cursor, l.cursor
	growUp := func(limit int) {
		for first > limit && len(lines) < height {
			drawn := item(first - 1)
			if len(lines)+len(drawn) > height {
				return
			}
			first--
			put(0, first, drawn)
		}
	}
	put(0, first, item(first))
	growUp(l.top)
	for last+1 < l.count && len(lines) < height {
		last++
		put(len(lines), last, item(last))
	}
	growUp(0)
	l.top, l.shown = first, l.shown[:min(len(lines), height)]
	return lines[:len(l.shown)]
}

// mover is a list, or a text that scrolls.
type mover interface {
	by(rows int)
	page() int
	toEnd(bottom bool)
}

func (l *list) by(rows int) { l.moveTo(l.cursor + rows) }

func (l *list) page() int { return max(1, l.height-1) }

func (l *list) toEnd(bottom bool) {
	if l.moveTo(0); bottom {
		l.moveTo(l.count)
	}
}

func moveKeys(m mover) []binding {
	return []binding{
		{on("up", "k"), "↑ ↓ j k", "move", "", just(func() { m.by(-1) })},
		{on("down", "j"), "", "", "", just(func() { m.by(1) })},
		{on("pgup", "ctrl+b", "ctrl+u"), "PgUp PgDn", "move by a page", "", just(func() { m.by(-m.page()) })},
		{on("pgdown", "ctrl+f", "ctrl+d"), "", "", "", just(func() { m.by(m.page()) })},
		{on("home"), "Home End", "first, last", "", just(func() { m.toEnd(false) })},
		{on("end", "G"), "", "", "", just(func() { m.toEnd(true) })},
	}
}
