package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// Search is what the Find dialog steers while the user types.
type Search interface {
	// Look searches for a text. With "" it goes back to how things were.
	Look(text string)
	// Step goes to the match above (-1) or below (1).
	Step(direction int)
	// Confirm ends the typing.
	Confirm() action.Action
}

type find struct {
	theme  *widget.Theme
	field  widget.Field
	search Search
}

// Find asks for a text, and searches for it as it is typed.
func Find(theme *widget.Theme, search Search) Open {
	return Open{Dialog: &find{theme: theme, field: widget.NewField(""), search: search}}
}

func (f *find) keys() widget.KeyMap {
	return widget.KeyMap{
		{Keys: "enter", Label: "Enter", Hint: "go", Do: func() action.Action { return Close{Result: f.search.Confirm()} }},
		{Keys: "tab", Label: "Tab", Hint: "pin sentence", Do: f.confirmAndPress('.')},
		{Keys: "ctrl+p", Label: "Ctrl-P", Hint: "pin row", Do: f.confirmAndPress('p')},
		{Keys: "up", Label: "↑↓", Hint: "others", Spare: true, Do: action.Just(func() { f.search.Step(-1) })},
		{Keys: "down", Do: action.Just(func() { f.search.Step(1) })},
		{Keys: "esc", Label: "Esc", Hint: "cancel", Spare: true, Do: f.cancel},
	}
}

// confirmAndPress goes by way of a key, which waits for the match and is dropped if there is none.
func (f *find) confirmAndPress(key rune) action.Func {
	return func() action.Action {
		if f.field.Value() == "" {
			return nil
		}
		return Close{Result: action.Batch{f.search.Confirm(), action.Press{Key: key}}}
	}
}

func (f *find) cancel() action.Action {
	f.search.Look("")
	return Close{}
}

func (f *find) Press(key tea.KeyMsg) action.Action {
	if keys := f.keys(); keys.Has(key) {
		return keys.Press(key)
	}
	before := f.field.Value()
	f.field.Press(key)
	if f.field.Value() != before {
		f.search.Look(f.field.Value())
	}
	return nil
}

func (f *find) Footer(width int) []string {
	const label = "Find: "
	return []string{
		" " + f.theme.In(render.Bold, label) + f.field.Draw(f.theme, width-len(label)-1),
		f.theme.Hints(width, f.keys()),
	}
}
