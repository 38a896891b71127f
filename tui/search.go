package tui

import (
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript"
)

// search is the state of a browser's text search, which runs in the background.
type search struct {
	pending bool // asked for, and not answered yet
	cancel  context.CancelFunc
	found   map[string]bool
	from    string // the row that the cursor was on
}

func (b *browser) askQuery() {
	b.a.ask("Find: ", "", func(text string) step {
		return just(func() {
			if b.endSearch(); text != "" {
				b.query, b.search = transcript.Fold(text), search{pending: true, from: b.cursorID}
			}
		})
	})
}

func (b *browser) endSearch() {
	if b.search.cancel != nil {
		b.search.cancel()
	}
	b.query, b.search = "", search{}
}

// startSearch waits for the whole file to be indexed, so that no match is missed.
func (b *browser) startSearch() tea.Cmd {
	if !b.search.pending || b.search.cancel != nil || b.t.loading || b.t.stale || b.sifting {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	b.search.cancel = cancel
	index, query := b.listed, b.query
	return b.t.read(func() step {
		rows, err := index.Search(ctx, query)
		// The client's own listings hold most words, and are seldom what is looked for.
		found, landings := make(map[string]bool, len(rows)), map[string]bool{}
		for _, row := range rows {
			if found[row.ID] = true; row.Kind != transcript.Context {
				landings[row.ID] = true
			}
		}
		return func() tea.Cmd {
			if ctx.Err() != nil {
				return nil
			}
			b.search.pending, b.search.found = false, found
			// If the user has moved on, the cursor is theirs. Keys meant for a match need one.
			if b.a.failed(err) || b.cursorID != b.search.from && len(b.a.held) == 0 || !b.land(landings, b.cursor, -1) && !b.jump(b.cursor, -1) {
				b.a.held = nil
			}
			return b.release()
		}
	})
}

// release presses the keys that were waiting.
func (b *browser) release() tea.Cmd {
	held := b.a.held
	b.a.held = nil
	return tea.Batch(b.settle(), b.a.pressAll(held))
}

// holds reports whether a key must wait for a search or a new filter, lest it act on
// the row that the cursor is about to leave. Moving and leaving never wait.
func (a *app) holds(key tea.KeyMsg) bool {
	b, browsing := a.tab.view().(*browser)
	if !browsing || !b.search.pending && b.applied == b.filter || key.Type == tea.KeyEsc {
		return false
	}
	moves := slices.ContainsFunc(moveKeys(&b.list), func(move binding) bool { return slices.Contains(move.keys, key.String()) })
	return len(a.held) > 0 || !moves && key.String() != "q"
}

// jump goes to the first match from an item on, and reports whether there is one.
func (b *browser) jump(from, direction int) bool {
	landed := b.land(b.search.found, from, direction)
	if !landed && b.query != "" {
		b.a.warn("No match among these rows.")
	}
	return landed
}

// land goes to the first of some rows from an item on, round the ends, and reports whether any is listed.
func (b *browser) land(ids map[string]bool, from, direction int) bool {
	if len(ids) == 0 || b.count == 0 {
		return false
	}
	best, distance := 0, b.count
	consider := func(i int) {
		if d := ((i-from)*direction%b.count + b.count) % b.count; d < distance {
			best, distance = i, d
		}
	}
	// Few matches are quicker to place than to walk to; many are soon reached.
	const few = 1000
	if len(ids) <= few && b.rows == nil {
		for id := range ids {
			if row := b.listed.Find(id); row != nil {
				consider(b.listed.Position(row))
			}
		}
	} else {
		for n := 0; n < distance; n++ {
			if i := ((from+n*direction)%b.count + b.count) % b.count; ids[b.rowAt(i).ID] {
				consider(i)
			}
		}
	}
	if distance == b.count {
		return false
	}
	if b.moveTo(best); !slices.Contains(b.shown, best) {
		b.top = max(0, best-b.height/2)
	}
	return true
}

func (b *browser) describeSearch() string {
	query := b.a.unlessBare(b.query, "…")
	if b.search.pending {
		return "searching for " + query
	}
	return fmt.Sprintf("%d with %s", len(b.search.found), query)
}
