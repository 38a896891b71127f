package view

import (
	"context"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/widget"
)

var noMatch = action.Batch{action.Warn("No match among these rows."), action.DropTypedAhead{}}

// finder searches the text of a turnList's rows in the background, and moves its cursor to the matches.
type finder struct {
	list *turnList

	typing  bool  // the Find dialog is open
	origin  place // where the cursor was when it opened
	pending bool  // a search has been asked for, and not answered yet
	from    place // where the cursor was when it was asked for
	cancel  context.CancelFunc
	found   map[string]bool
	landed  bool   // the cursor has gone to a match
	peeked  string // a row whose group was opened only to show a match
}

func (f *finder) ask() action.Action {
	f.clear()
	f.typing = true
	f.origin = f.list.here()
	return dialog.Find(f.list.Theme, f)
}

// Look starts a search from where the cursor was when the dialog opened.
func (f *finder) Look(text string) {
	f.clear()
	f.list.Query = transcript.Fold(text)
	f.pending = text != ""
	if text == "" {
		f.goBack()
	}
	f.from = f.list.here()
}

// Step goes to the match above (-1) or below (1) while the user is still typing.
func (f *finder) Step(direction int) {
	if f.landed {
		f.moveToMatch(1, direction, anyRow)
	}
}

// Confirm leaves the cursor where the search puts it.
func (f *finder) Confirm() action.Action {
	f.typing = false
	if f.list.Query != "" && !f.landed {
		f.Look(f.list.Query) // so that keys wait for the answer, and are dropped if it is still no
	}
	return nil
}

func (f *finder) clear() {
	if f.cancel != nil {
		f.cancel()
	}
	f.list.Query = ""
	f.cancel = nil
	f.pending = false
	f.landed = false
	f.found = nil
}

func (f *finder) goBack() {
	f.shutPeeked()
	f.list.JumpTo(f.list.itemAt(f.origin))
}

func (f *finder) shutPeeked() {
	// A range may start among the rows that would be hidden.
	if f.peeked != "" && f.list.Count > 0 && !f.list.Ranging() {
		f.list.setOpen(f.list.rowNumber(f.peeked), false)
	}
	f.peeked = ""
}

// willMove reports whether a search is about to move the cursor. Once the user has moved it, it is theirs.
func (f *finder) willMove() bool {
	return f.pending && (f.from == place{} || f.list.itemAt(f.from) == f.list.Cursor)
}

// start begins a search that was asked for. It waits for the whole file to be indexed, so that no match is missed.
func (f *finder) start() action.Action {
	due := f.pending && f.cancel == nil
	if !due || !f.list.Session.Complete() || f.list.filtering {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	f.cancel = cancel
	index := f.list.listed
	query := f.list.Query
	return f.list.Session.Read(func() action.Func {
		rows, err := index.Search(ctx, query)
		found := make(map[string]bool, len(rows))
		for _, row := range rows {
			found[row.ID] = true
		}
		return func() action.Action {
			if ctx.Err() != nil {
				return nil
			}
			return f.finish(found, err)
		}
	})
}

// landingOrder is where a search goes first. The client's listings and the tools'
// output hold most words, and a summary repeats them, but what is looked for was mostly said.
var landingOrder = []func(*transcript.Row) bool{
	func(row *transcript.Row) bool { return row.Kind == transcript.Prompt || row.Kind == transcript.Reply },
	func(row *transcript.Row) bool { return row.Kind != transcript.Context },
	anyRow,
}

func anyRow(*transcript.Row) bool { return true }

func (f *finder) finish(found map[string]bool, err error) action.Action {
	moves := f.willMove()
	f.pending = false
	f.found = found
	if err != nil {
		return action.Batch{action.Fail(err), action.DropTypedAhead{}}
	}
	if !moves {
		return nil
	}
	f.goBack()
	for _, wanted := range landingOrder {
		f.landed = f.landed || f.moveToMatch(0, -1, wanted)
	}
	if f.landed || f.typing {
		return nil
	}
	return noMatch
}

// next goes to the match above (-1) or below (1) the cursor.
func (f *finder) next(direction int) action.Action {
	if f.list.Query == "" || f.moveToMatch(1, direction, anyRow) {
		return nil
	}
	return noMatch
}

func (f *finder) moveToMatch(skip, direction int, wanted func(*transcript.Row) bool) bool {
	return len(f.found) > 0 && f.moveTo(skip, direction, func(row *transcript.Row) bool { return wanted(row) && f.found[row.ID] })
}

// moveTo goes to the nearest wanted row at least skip rows from the cursor,
// round the ends, and reports whether there is one. It opens the fold that holds it.
func (f *finder) moveTo(skip, direction int, wanted func(*transcript.Row) bool) bool {
	l := f.list
	rows := l.outline.rows
	if len(rows) == 0 {
		return false
	}
	it := l.outline.item(l.Cursor)
	from := int(it.face) + skip*direction
	if it.isFold() {
		from = int(it.start)
		if direction < 0 {
			from = int(it.end) - 1
		}
	}
	for steps := range len(rows) {
		at := ((from+steps*direction)%len(rows) + len(rows)) % len(rows)
		if wanted(rows[at]) {
			f.show(at)
			return true
		}
	}
	return false
}

func (f *finder) show(rowNumber int) {
	l := f.list
	f.shutPeeked()
	row := l.outline.rows[rowNumber]
	if l.placeOf(l.outline.itemOf(rowNumber)) != (place{rowID: row.ID}) {
		l.setOpen(rowNumber, true)
		f.peeked = row.ID
	}
	l.JumpTo(l.outline.itemOf(rowNumber))
}

func (f *finder) describe() string {
	query := f.list.Theme.UnlessBare(f.list.Query, "…")
	if f.pending {
		return "searching for " + query
	}
	return plain.Count(len(f.found), "row") + " with " + widget.Quote(query)
}
