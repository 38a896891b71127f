// Package dialog holds what takes the keys until it has an answer. A dialog
// changes nothing but itself: it ends by returning Close with its result.
package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
)

// Dialog stands in the footer, below the view.
type Dialog interface {
	Press(key tea.KeyMsg) action.Action
	Footer(width int) []string
}

// Page is a dialog that also covers the view.
type Page interface {
	Dialog
	Body(width, height int) []string
}

// Scroller is a dialog that follows the mouse wheel.
type Scroller interface{ Scroll(lines int) }

// Open asks the app to show a dialog, in place of any that is open.
type Open struct {
	action.Marker
	Dialog Dialog
}

// Close asks the app to close the dialog, and then to carry out its result.
type Close struct {
	action.Marker
	Result action.Action // nil if the user cancelled
}

// cancel is what Esc does.
var cancel = action.Return(Close{})
