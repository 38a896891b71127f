package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

type textEdit struct {
	theme    *widget.Theme
	title    string
	editor   *widget.Editor
	original string
	loaded   string // the original as the editor holds it, which has no tabs
	parent   Dialog
	accept   Accept
}

// EditText asks for a text of several lines. Afterwards it goes back to a parent dialog, which may be nil.
func EditText(theme *widget.Theme, title, text string, parent Dialog, accept Accept) action.Action {
	if theme.Bare {
		return action.Warn("Leave bare mode (B) to edit the text.")
	}
	editor := widget.NewEditor(text)
	return Open{Dialog: &textEdit{
		theme:    theme,
		title:    title,
		editor:   editor,
		original: text,
		loaded:   editor.Value(),
		parent:   parent,
		accept:   accept,
	}}
}

func (e *textEdit) keys() widget.KeyMap {
	return widget.KeyMap{
		{Keys: "enter", Label: "Enter", Hint: "done", Do: e.finish},
		{Keys: "esc", Label: "Esc", Hint: "discard the edit", Do: action.Return(Open{Dialog: e.parent})},
	}
}

func (e *textEdit) finish() action.Action {
	text := e.editor.Value()
	if text == e.loaded {
		text = e.original
	}
	result, err := e.accept(text)
	if err != nil {
		return action.Fail(err)
	}
	return action.Batch{Open{Dialog: e.parent}, result}
}

func (e *textEdit) Press(key tea.KeyMsg) action.Action {
	if keys := e.keys(); keys.Has(key) {
		return keys.Press(key)
	}
	e.editor.Press(key)
	return nil
}

func (e *textEdit) Footer(width int) []string { return []string{e.theme.Hints(width, e.keys())} }

func (e *textEdit) Body(width, height int) []string {
	return e.theme.Frame(width, height, func(in widget.Area) widget.Panel {
		return widget.Panel{Title: e.theme.Title(e.title, ""), Lines: e.editor.Draw(in.Width, in.Height)}
	})
}
