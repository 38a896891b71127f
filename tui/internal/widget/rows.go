package widget

import (
	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
)

// Rows is a list of a transcript's rows, with the detail of the one under the cursor.
type Rows struct {
	List
	Theme   *Theme
	Session *live.Session
	RowAt   func(item int) *transcript.Row
	// These two are nil in a list without folds.
	IsFold   func(item int) bool // the item stands for several rows, of which RowAt gives the first
	IsNested func(item int) bool // the item is a row of an open fold
	// Suggested is the tag that clamp suggests for a row, or None. It is nil in a list without such marks.
	Suggested func(row *transcript.Row) tags.Kind

	Foreign  *transcript.Index // where the rows are from, if that is not the session
	Query    string            // folded; the detail marks it
	DimsGone bool              // rows that have left the context are faint
	Blurred  bool              // another list has the cursor
	Zoomed   bool              // the detail has the whole screen, and the keys
	// TagsReplaceNames saves a narrow list the column for tags.
	TagsReplaceNames bool

	Detail   Detail
	ListArea Area // where the items were laid out, for the mouse
}

// Index is where the rows are from.
func (r *Rows) Index() *transcript.Index {
	if r.Foreign != nil {
		return r.Foreign
	}
	return r.Session.Index
}

// Row is the one under the cursor, or nil if the list is empty.
func (r *Rows) Row() *transcript.Row {
	if r.Count == 0 {
		return nil
	}
	return r.RowAt(r.Cursor)
}

// OnFold reports whether the cursor is on a fold, which has no text of its own.
func (r *Rows) OnFold() bool { return r.Count > 0 && r.IsFold != nil && r.IsFold(r.Cursor) }

// ResizeAround is Resize with the cursor kept on the row that it was on, so that
// no other slips under a key that was meant for that one.
func (r *Rows) ResizeAround(count int, was *transcript.Row) {
	r.Resize(count)
	if was == nil {
		return
	}
	for i := range count {
		if r.RowAt(i).ID == was.ID {
			r.Cursor = i
		}
	}
}

// IsSelected reports whether an item is under the cursor or in the range.
func (r *Rows) IsSelected(item int) bool {
	first, last := r.Range()
	return !r.Blurred && item >= first && item <= last
}

// Selection is the rows of the range, or the one under the cursor.
func (r *Rows) Selection() (rows []*transcript.Row) {
	if r.Blurred || r.Count == 0 {
		return nil
	}
	first, last := r.Range()
	for i := first; i <= last; i++ {
		rows = append(rows, r.RowAt(i))
	}
	return rows
}

// SyncDetail makes the detail follow the cursor.
func (r *Rows) SyncDetail() action.Action {
	row := r.Row()
	if row == nil || r.OnFold() {
		r.Zoomed = false
		return nil
	}
	return r.Detail.Show(r.Session, r.Index(), row, r.Query)
}

// Back leaves the zoom, or else the range, and reports whether there was either.
func (r *Rows) Back() bool {
	switch {
	case r.Zoomed:
		r.Zoomed = false
	case r.Ranging():
		r.EndRange()
	default:
		return false
	}
	return true
}

// ListKeys move through the list, or through the detail while that is zoomed.
func (r *Rows) ListKeys() KeyMap {
	var mover Mover = &r.List
	zoom := Binding{
		Keys: "enter", Label: "Enter", Help: "read the row on the whole screen",
		Do: action.Just(func() { r.Zoomed = !r.Zoomed }),
	}
	raw := Binding{
		Keys: "R", Label: "R", Help: "show the raw text, as it was written",
		Do: action.Just(func() { r.Detail.Raw = !r.Detail.Raw }),
	}
	copyIt := Binding{Keys: "C", Label: "C", Help: "copy the row's raw text", Do: r.copyText}
	if r.Zoomed {
		mover = &r.Detail
		zoom.Hint = "back"
		zoom.Spare = true
		raw.Hint = "raw"
		copyIt.Hint = "copy"
	}
	return append(MoveKeys(mover), raw, copyIt, zoom)
}

// Text is the raw text of the row under the cursor. If that cannot be had, the action says why.
func (r *Rows) Text() (*render.Document, action.Action) {
	switch {
	case r.Count == 0 || r.Blurred:
		return nil, action.Warn("No row is selected.")
	case r.OnFold():
		return nil, action.Warn("Open the fold with →, and choose a row.")
	case r.Detail.Source == nil:
		return nil, action.Warn("The row's text has not been read yet.")
	}
	return r.Detail.Source, nil
}

func (r *Rows) copyText() action.Action {
	doc, refusal := r.Text()
	if doc == nil {
		return refusal
	}
	return action.Copy{Text: doc.Text()}
}

// DetailKeys scroll the detail while the list has the cursor.
func (r *Rows) DetailKeys() KeyMap {
	scroll := func(direction int) action.Func {
		return action.Just(func() { r.Detail.MoveBy(direction * (r.Detail.PageSize()/2 + 1)) })
	}
	return KeyMap{
		{Keys: "J shift+down", Label: "J K", Help: "scroll the detail", Do: scroll(1)},
		{Keys: "K shift+up", Do: scroll(-1)},
	}
}

// Keys are ListKeys and DetailKeys.
func (r *Rows) Keys() KeyMap { return append(r.ListKeys(), r.DetailKeys()...) }

// Mouse moves the cursor, or scrolls the detail.
func (r *Rows) Mouse(m Mouse) {
	const linesPerNotch = 3
	x := m.X - r.ListArea.X
	y := m.Y - r.ListArea.Y
	inList := !r.Zoomed && x >= 0 && x < r.ListArea.Width && y < r.ListArea.Height
	switch {
	case !inList:
		r.Detail.MoveBy(linesPerNotch * m.Wheel)
	case m.Wheel != 0:
		r.MoveBy(m.Wheel)
	default:
		r.Click(y)
	}
}
