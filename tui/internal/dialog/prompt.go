package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// Accept turns what the user entered into a dialog's result. After an error
// the dialog stays open, so that nothing typed is lost.
type Accept func(text string) (action.Action, error)

// finish closes a dialog with the result for text, or shows why it cannot.
func (accept Accept) finish(text string) action.Action {
	result, err := accept(text)
	if err != nil {
		return action.Fail(err)
	}
	return Close{Result: result}
}

type prompt struct {
	theme  *widget.Theme
	label  string
	field  widget.Field
	accept Accept
}

// Ask asks for a line of text, which starts as text.
func Ask(theme *widget.Theme, label, text string, accept Accept) Open {
	return Open{Dialog: &prompt{theme: theme, label: label, field: widget.NewField(text), accept: accept}}
}

func (p *prompt) Press(key tea.KeyMsg) action.Action {
	switch key.Type {
	case tea.KeyEnter:
		return p.accept.finish(p.field.Value())
	case tea.KeyEsc:
		return Close{}
	}
	p.field.Press(key)
	return nil
}

func (p *prompt) Footer(width int) []string {
	return []string{" " + p.theme.In(render.Bold, p.label) + p.field.Draw(p.theme, width-render.Width(p.label)-1)}
}
