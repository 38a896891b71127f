package tui

import (
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/live"
	"clamp/tui/internal/view"
)

// tab is an open session with its views. It is known by the session's id, since the file can move.
type tab struct {
	*live.Session
	views   [len(view.All)]view.View
	current view.ID
	pushed  []view.View // shown in place of the current view, the last on top

	pid     int // of the client that runs it, to follow it through /clear
	visited bool
	draft   dialog.Draft
}

func newTab(env view.Env) *tab {
	t := &tab{Session: env.Session}
	for id, entry := range view.All {
		t.views[id] = entry.New(env)
	}
	return t
}

// view is the one on screen.
func (t *tab) view() view.View {
	if len(t.pushed) > 0 {
		return t.pushed[len(t.pushed)-1]
	}
	return t.views[t.current]
}

func (t *tab) show(id view.ID) {
	t.current = id
	t.pushed = nil
	t.Changed() // what a view shows from outside the store may have changed too
}
