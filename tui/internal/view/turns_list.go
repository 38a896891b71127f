package view

import (
	"slices"
	"sort"

	"clamp/transcript"
	"clamp/tui/internal/action"
)

// turnList is the outline of the rows that pass a filter. It keeps the cursor on its row while they change.
type turnList struct {
	rowView
	filter filter

	outline   outline
	listed    *transcript.Index // what the items are rows of
	applied   filter            // what the items passed
	opened    map[string]bool   // the open groups, by the id of their first row
	filtering bool
	focused   bool
}

// place names an item in a way that outlasts a change of the items.
type place struct {
	rowID  string
	isFold bool // the item is the fold that holds the row
}

func (l *turnList) initList(env Env) {
	l.init(env, l.outline.face)
	l.opened = map[string]bool{}
	l.selection = func() (shown, hidden []*transcript.Row) { return l.outline.rowsOf(l.Range()) }
	l.IsNested = func(i int) bool { return l.outline.item(i).kind == member }
	l.IsFold = func(i int) bool { return l.outline.item(i).isFold() }
}

func (l *turnList) placeOf(i int) place {
	if i >= l.Count {
		return place{}
	}
	return place{rowID: l.outline.face(i).ID, isFold: l.IsFold(i)}
}

// here is the cursor's place.
func (l *turnList) here() place { return l.placeOf(l.Cursor) }

// rowNumber finds a row among those that passed the filter, or else the nearest one after it.
func (l *turnList) rowNumber(id string) int {
	rows := l.outline.rows
	row := l.listed.Find(id)
	switch {
	case row == nil:
		return len(rows) - 1
	case l.applied.bySize:
		return max(0, slices.Index(rows, row))
	}
	return sort.Search(len(rows)-1, func(i int) bool { return transcript.FilePosition(rows[i]) >= transcript.FilePosition(row) })
}

func (l *turnList) itemAt(p place) int {
	switch {
	case l.outline.count() == 0:
		return 0
	case p.isFold:
		return l.outline.groupStart(l.rowNumber(p.rowID))
	}
	return l.outline.itemOf(l.rowNumber(p.rowID))
}

// keepingPlaces changes the items, and leaves the cursor and the range on their rows.
func (l *turnList) keepingPlaces(change func()) {
	cursor := l.here()
	itemsAbove := l.Cursor - l.Top
	anchorItem, ranging := l.Anchor()
	anchor := l.placeOf(anchorItem)

	change()

	l.Count = l.outline.count()
	l.MoveTo(l.itemAt(cursor))
	l.Top = max(0, l.Cursor-itemsAbove)
	l.EndRange()
	if ranging && l.listed.Find(anchor.rowID) != nil {
		l.StartRange(l.itemAt(anchor))
	}
}

// setOpen opens or shuts the group that holds a row.
func (l *turnList) setOpen(rowNumber int, open bool) {
	l.keepingPlaces(func() {
		i := l.outline.groupStart(rowNumber)
		id := l.outline.group(i)[0].ID
		if open {
			l.opened[id] = true
			l.outline.open(i)
		} else {
			delete(l.opened, id)
			l.outline.shut(i)
		}
	})
}

// syncItems works the items out again if they are outdated.
func (l *turnList) syncItems(focused bool) action.Action {
	l.focused = focused
	if l.filtering {
		return nil
	}
	newTags := l.seen.AnyChange(l.Session) && l.filter.tag != everyTag
	newRows := l.seen.NewRows(l.Session)
	if !newTags && !newRows && l.applied == l.filter {
		return nil
	}
	return l.applyFilter()
}

// applyFilter works in the background if there are many rows to go through.
func (l *turnList) applyFilter() action.Action {
	const instantRows = 10_000
	index := l.Index()
	f := l.filter
	tagged := l.Session.Tags()
	if index.Len() <= instantRows {
		l.setOutline(index, f, f.apply(index, tagged))
		return nil
	}
	l.filtering = true
	return l.Session.Read(func() action.Func {
		items := f.apply(index, tagged)
		return action.Just(func() {
			l.filtering = false
			l.setOutline(index, f, items)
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

func (l *turnList) setOutline(index *transcript.Index, f filter, items outline) {
	follows := l.followsEnd(f)
	newlySorted := f.bySize && !l.applied.bySize
	l.keepingPlaces(func() {
		l.listed = index
		l.applied = f
		l.outline = items
		if len(items.items) == 0 {
			return
		}
		for id := range l.opened {
			if at := l.rowNumber(id); items.rows[at].ID == id {
				l.outline.open(l.outline.groupStart(at))
			}
		}
	})
	switch {
	case newlySorted:
		l.MoveToStart()
	case follows && !f.bySize:
		l.MoveToEnd()
	}
}
