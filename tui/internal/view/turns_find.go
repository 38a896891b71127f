package view

import (
	"context"
	"fmt"

	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
)

// finder searches the text of a turnList's rows in the background, and moves its cursor to the matches.
type finder struct {
	list    *turnList
	pending bool // asked for, and not answered yet
	cancel  context.CancelFunc
	found   map[string]bool
	from    string // the row that the cursor was on
}

func (f *finder) ask() action.Action {
	return dialog.Ask(f.list.Theme, "Find: ", "", func(text string) (action.Action, error) {
		f.clear()
		f.list.Query = transcript.Fold(text)
		f.pending = text != ""
		f.from = f.list.cursorID
		return nil, nil
	})
}

func (f *finder) clear() {
	if f.cancel != nil {
		f.cancel()
	}
	f.list.Query = ""
	*f = finder{list: f.list}
}

// willMove reports whether a search is about to move the cursor. Once the user has moved it, it is theirs.
func (f *finder) willMove() bool { return f.pending && f.list.cursorID == f.from }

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
		preferred := map[string]bool{}
		for _, row := range rows {
			found[row.ID] = true
			// The client's own listings hold most words, and are seldom what is looked for.
			if row.Kind != transcript.Context {
				preferred[row.ID] = true
			}
		}
		return func() action.Action {
			if ctx.Err() != nil {
				return nil
			}
			return f.finish(found, preferred, err)
		}
	})
}

func (f *finder) finish(found, preferred map[string]bool, err error) action.Action {
	moves := f.willMove()
	f.pending = false
	f.found = found
	if err != nil {
		return action.Batch{action.Fail(err), action.DropTypedAhead{}}
	}
	if !moves || f.moveToNearest(preferred, f.list.Cursor, -1) {
		return nil
	}
	return f.next(f.list.Cursor, -1)
}

// next goes to the first match from an item on.
func (f *finder) next(from, direction int) action.Action {
	if f.list.Query == "" || f.moveToNearest(f.found, from, direction) {
		return nil
	}
	return action.Batch{action.Warn("No match among these rows."), action.DropTypedAhead{}}
}

// moveToNearest goes to the first of some rows from an item on, round the ends, and reports whether any is listed.
func (f *finder) moveToNearest(ids map[string]bool, from, direction int) bool {
	l := f.list
	if len(ids) == 0 {
		return false
	}
	for steps := range l.Count {
		i := ((from+steps*direction)%l.Count + l.Count) % l.Count
		if ids[l.rowAt(i).ID] {
			l.JumpTo(i)
			return true
		}
	}
	return false
}

func (f *finder) describe() string {
	query := f.list.Theme.UnlessBare(f.list.Query, "…")
	if f.pending {
		return "searching for " + query
	}
	return fmt.Sprintf("%d with %s", len(f.found), query)
}
