package view

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

// lost opens with the receipt of the last compaction. Behind that is the list of all rows that have left the context.
type lost struct {
	receipt  *receipt
	rows     *turns
	showsAll bool
}

func newLost(env Env) View {
	l := &lost{receipt: newReceipt(env), rows: newTurnsNamed(env, "Lost", "all that has left the context")}
	l.rows.filter.lost = true
	l.rows.DimsGone = false
	return l
}

// hasReceipt is false before any compaction, when only a rewind can have lost rows.
func (l *lost) hasReceipt() bool { return l.rows.Session.Index.LastCompaction() != nil }

// current is the list that is on screen.
func (l *lost) current() View {
	if l.showsAll || !l.hasReceipt() {
		return l.rows
	}
	return l.receipt
}

func (l *lost) Sync(focused bool) action.Action {
	l.rows.restored = l.receipt.restored
	if l.current() == l.rows {
		return action.Batch{l.receipt.refresh(), l.rows.Sync(focused)}
	}
	return l.receipt.Sync(focused)
}

func (l *lost) Draw(width, height int) []string { return l.current().Draw(width, height) }

func (l *lost) Keys() widget.KeyMap {
	if l.current() == l.rows {
		return l.rows.Keys()
	}
	showAll := func() { l.showsAll = true }
	keys := widget.KeyMap{
		{Keys: "o", Label: "o", Help: "all the rows that have left the context; Esc comes back", Hint: "all rows", Do: action.Just(showAll)},
		{Keys: "/", Label: "/", Help: "search those rows", Hint: "find", Spare: true, Do: func() action.Action {
			showAll()
			return action.Press{Key: '/'}
		}},
	}
	if l.receipt.Zoomed {
		keys = keys.WithoutHints()
	}
	return slices.Concat(keys, l.receipt.Keys())
}

func (l *lost) TagKeys() widget.KeyMap { return l.current().TagKeys() }

func (l *lost) Mouse(m widget.Mouse) { l.current().Mouse(m) }

func (l *lost) Back() bool {
	switch {
	case l.current().Back():
	case l.showsAll:
		l.showsAll = false
	default:
		return false
	}
	return true
}

func (l *lost) MustWait(key tea.KeyMsg) bool {
	if l.current() == l.rows {
		return l.rows.MustWait(key)
	}
	return l.receipt.MustWait(key)
}

func (l *lost) Announce() action.Action { return l.receipt.Announce() }

// lostRowKeys puts in the footer what can be done with a row that has left the context.
func lostRowKeys(tagKeys widget.KeyMap) widget.KeyMap {
	return append(tagKeys.WithoutHints(), widget.Binding{Label: "r", Hint: "send back"}, widget.Binding{Label: "p", Hint: "pin"})
}
