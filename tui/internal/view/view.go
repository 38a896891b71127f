// Package view holds the screens of a tab. A view gets an Env, a size and keys,
// and returns lines and actions. It knows nothing of the app around it.
//
// To add one: write a file with a type that embeds rowView, give it an ID
// below, and list it in all.go.
package view

import (
	"strconv"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/live"
	"clamp/tui/internal/widget"
)

// View is one screen of a tab.
type View interface {
	// Sync catches up with the session. It runs after every key and every change,
	// while the view is on screen. A view is not focused while a dialog has the keys.
	Sync(focused bool) action.Action
	Draw(width, height int) []string
	// Keys are the view's own. They win over TagKeys, and both over the app's.
	Keys() widget.KeyMap
	TagKeys() widget.KeyMap
	Mouse(m widget.Mouse)
	// Back leaves the view's innermost mode, and reports whether there was one.
	Back() bool
}

// Poller is a view or a dialog that shows something which can change while the
// session does not. While it is on screen, Poll runs about once a second.
type Poller interface{ Poll() action.Action }

// Waiter is a view whose cursor background work may be about to move. The app
// keeps back a key that must wait, and all after it, until it need not.
type Waiter interface{ MustWait(key tea.KeyMsg) bool }

// Env is all that a view is given.
type Env struct {
	Theme     *widget.Theme
	Workspace *session.Workspace
	Session   *live.Session
	Now       func() time.Time
	Hooked    func(client transcript.Client, project string) bool
}

// ID is a view's place in the bar at the top.
type ID int

// The views.
const (
	Turns ID = iota
	Pack
	Keep
	Lost
)

// Key is the digit that shows the view.
func (id ID) Key() string { return strconv.Itoa(int(id) + 1) }

// Show asks the app to turn to one of the tab's views.
type Show struct {
	action.Marker
	ID ID
}

// Push asks the app to show a view in place of the current one, until Esc.
type Push struct {
	action.Marker
	View View
	Over View // if set, the request lapses unless this view is still on screen
}
