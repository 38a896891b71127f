package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/view"
)

// typeAhead is the keys that wait for a view to finish a search or the like.
type typeAhead struct {
	view view.View // that they were typed in
	keys []tea.KeyMsg
}

func mustWait(v view.View, key tea.KeyMsg) bool {
	waiter, canWait := v.(view.Waiter)
	return canWait && waiter.MustWait(key)
}

func (t *typeAhead) drop() { *t = typeAhead{} }

// keepBack takes a key if it must wait, and reports whether it did. Leaving never waits.
func (t *typeAhead) keepBack(v view.View, key tea.KeyMsg) bool {
	if key.Type == tea.KeyEsc {
		t.drop()
		return false
	}
	if len(t.keys) == 0 {
		if key.String() == "q" || !mustWait(v, key) {
			return false
		}
		t.view = v
	}
	t.keys = append(t.keys, key)
	return true
}

// release returns the keys once they need not wait. If the view that has the
// keyboard is no longer the one that they were meant for, they are dropped.
func (t *typeAhead) release(focused view.View) []tea.KeyMsg {
	keys := t.keys
	switch {
	case len(keys) == 0:
		return nil
	case focused != t.view:
		t.drop()
		return nil
	case mustWait(focused, keys[0]):
		return nil
	}
	t.drop()
	return keys
}
