package view

import (
	"slices"
	"sort"

	"clamp/transcript"
	"clamp/tui/internal/action"
)

// turnList is the rows of a transcript that pass a filter. It keeps the cursor on its row while they change.
type turnList struct {
	rowView
	filter filter

	listed    *transcript.Index // what the items are rows of
	rows      []*transcript.Row // the items; nil when they are all of listed
	applied   filter            // what the items passed
	filtering bool
	focused   bool
	cursorID  string // the row under the cursor, by which it is found again
}

func (l *turnList) rowAt(i int) *transcript.Row {
	if l.rows != nil {
		return l.rows[i]
	}
	return l.listed.At(i)
}

// syncItems works the items out again if they are outdated.
func (l *turnList) syncItems(focused bool) (work action.Action) {
	l.focused = focused
	if !l.filtering {
		newTags := l.seen.AnyChange(l.Session) && l.filter.tag != everyTag
		newRows := l.seen.NewRows(l.Session)
		if newTags || newRows || l.applied != l.filter {
			work = l.applyFilter()
		}
	}
	if row := l.Row(); row != nil {
		l.cursorID = row.ID
	}
	return work
}

// applyFilter works in the background if there are many rows to go through.
func (l *turnList) applyFilter() action.Action {
	const instantRows = 10_000
	index := l.Index()
	f := l.filter
	if f == (filter{}) {
		l.setItems(index, f, nil)
		return nil
	}
	tagged := f.tagged(l.Session.Session)
	if index.Len() <= instantRows {
		l.setItems(index, f, f.apply(index, tagged))
		return nil
	}
	l.filtering = true
	return l.Session.Read(func() action.Func {
		rows := f.apply(index, tagged)
		return action.Just(func() {
			l.filtering = false
			l.setItems(index, f, rows)
		})
	})
}

// followsEnd reports whether the cursor is to stay on the newest row as more come.
func (l *turnList) followsEnd(f filter) bool {
	if l.listed == nil {
		return true
	}
	busy := l.Ranging() || l.Zoomed || !l.focused
	return l.Cursor >= l.Count-1 && f == l.applied && !busy
}

func (l *turnList) setItems(index *transcript.Index, f filter, rows []*transcript.Row) {
	follows := l.followsEnd(f)
	newlySorted := f.bySize && !l.applied.bySize
	itemsAbove := l.Cursor - l.Top
	anchorID := ""
	if anchor, ranging := l.Anchor(); ranging && anchor < l.Count {
		anchorID = l.rowAt(anchor).ID
	}

	l.listed = index
	l.applied = f
	l.rows = rows
	l.Count = len(rows)
	if rows == nil {
		l.Count = index.Len()
	}

	switch {
	case newlySorted:
		l.MoveToStart()
	case follows && !f.bySize:
		l.MoveToEnd()
	default:
		l.MoveTo(l.itemOf(l.cursorID))
	}
	l.Top = max(0, l.Cursor-itemsAbove)
	l.EndRange()
	if index.Find(anchorID) != nil {
		l.StartRange(l.itemOf(anchorID))
	}
}

// itemOf finds a row among the items, or else the nearest one after it.
func (l *turnList) itemOf(id string) int {
	row := l.listed.Find(id)
	switch {
	case row == nil:
		return l.Count - 1
	case l.rows == nil:
		return l.listed.Position(row)
	case l.applied.bySize:
		return max(0, slices.Index(l.rows, row))
	}
	return sort.Search(l.Count-1, func(i int) bool { return l.listed.Position(l.rows[i]) >= l.listed.Position(row) })
}
