package widget

import (
	"fmt"
	"slices"
)

// List is a cursor, a range and a window over items, of which only the visible are ever drawn.
type List struct {
	Count  int
	Cursor int
	Top    int // the first item in the window

	ranging bool
	anchor  int // the other end of the range
	height  int
	shown   []int // the item on each line of the window
}

// MoveTo puts the cursor on an item, or on the nearest that there is.
func (l *List) MoveTo(i int) { l.Cursor = max(0, min(i, l.Count-1)) }

// MoveBy moves the cursor down, or up if items is negative.
func (l *List) MoveBy(items int) { l.MoveTo(l.Cursor + items) }

// MoveToStart goes to the first item.
func (l *List) MoveToStart() { l.MoveTo(0) }

// MoveToEnd goes to the last item.
func (l *List) MoveToEnd() { l.MoveTo(l.Count) }

// Place says where the cursor is: "3 of 14". It is empty if there are no items.
func (l *List) Place() string {
	if l.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d", l.Cursor+1, l.Count)
}

// PageSize is how far a page key moves.
func (l *List) PageSize() int { return max(1, l.height-1) }

// JumpTo is MoveTo, and centres the window on an item that was outside it.
func (l *List) JumpTo(i int) {
	l.MoveTo(i)
	if !slices.Contains(l.shown, i) {
		l.Top = max(0, i-l.height/2)
	}
}

// Resize sets the number of items.
func (l *List) Resize(count int) {
	l.Count = count
	l.MoveTo(l.Cursor)
}

// Anchor is the end of the range that the cursor is not on, if there is a range.
func (l *List) Anchor() (item int, ranging bool) { return l.anchor, l.ranging }

// Ranging reports whether a range is being selected.
func (l *List) Ranging() bool { return l.ranging }

// StartRange selects from an item to the cursor.
func (l *List) StartRange(anchor int) {
	l.ranging = true
	l.anchor = anchor
}

// EndRange goes back to selecting the cursor's item alone.
func (l *List) EndRange() { l.ranging = false }

// ToggleRange starts a range at the cursor, or ends the one that there is.
func (l *List) ToggleRange() {
	l.ranging = !l.ranging
	l.anchor = l.Cursor
}

// Range is the first and last selected items.
func (l *List) Range() (first, last int) {
	if !l.ranging {
		return l.Cursor, l.Cursor
	}
	return min(l.anchor, l.Cursor), min(max(l.anchor, l.Cursor), l.Count-1)
}

// Click moves to the item on a line of the window, and reports whether there is one.
func (l *List) Click(line int) bool {
	if line < 0 || line >= len(l.shown) {
		return false
	}
	l.MoveTo(l.shown[line])
	return true
}

// DrawItems fills height lines, moving the window as little as it can. An item may take several lines.
func (l *List) DrawItems(height int, item func(i int) []string) (lines []string) {
	l.height = height
	l.shown = nil
	if l.Count == 0 || height <= 0 {
		return nil
	}
	insert := func(at, i int, drawn []string) {
		lines = slices.Insert(lines, at, drawn...)
		l.shown = slices.Insert(l.shown, at, slices.Repeat([]int{i}, len(drawn))...)
	}
	first := l.Cursor
	growUpTo := func(limit int) {
		for first > limit && len(lines) < height {
			drawn := item(first - 1)
			if len(lines)+len(drawn) > height {
				return
			}
			first--
			insert(0, first, drawn)
		}
	}
	insert(0, first, item(first))
	growUpTo(l.Top)
	for next := l.Cursor + 1; next < l.Count && len(lines) < height; next++ {
		insert(len(lines), next, item(next))
	}
	growUpTo(0)
	l.Top = first
	l.shown = l.shown[:min(len(lines), height)]
	return lines[:len(l.shown)]
}
