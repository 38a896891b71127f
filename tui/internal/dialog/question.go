package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

type question struct {
	theme *widget.Theme
	text  string
	yes   action.Action
}

// Confirm asks a question. Its result is yes after y or Enter, and nothing after any other key.
func Confirm(theme *widget.Theme, text string, yes action.Action) Open {
	return Open{Dialog: &question{theme: theme, text: text, yes: yes}}
}

func (q *question) Press(key tea.KeyMsg) action.Action {
	keys := widget.KeyMap{{Keys: "y Y enter", Do: action.Return(q.yes)}}
	return Close{Result: keys.Press(key)}
}

func (q *question) Footer(width int) []string {
	return q.theme.Paragraph(render.Bold, q.text+" y/n", width)
}
