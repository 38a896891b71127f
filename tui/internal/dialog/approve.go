package dialog

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

type approval struct {
	sheet
	apply action.Func
}

// ApproveDiff shows a unified diff. Only y applies it: Enter is too easily pressed twice.
func ApproveDiff(theme *widget.Theme, title, diff string, apply action.Func) Open {
	var lines []render.Passage
	for i, line := range strings.Split(strings.TrimSpace(plain.Text(diff)), "\n") {
		switch {
		case i == 0: // names the same file as the next
		case i == 1:
			lines = append(lines, render.Passage{Ink: render.Bold, Text: strings.TrimPrefix(line, "+++ ")})
		case strings.HasPrefix(line, "+"):
			lines = append(lines, render.Passage{Ink: render.Green, Text: line})
		case strings.HasPrefix(line, "-"):
			lines = append(lines, render.Passage{Ink: render.Red, Text: line})
		default:
			lines = append(lines, render.Passage{Ink: render.Faint, Text: line})
		}
	}
	layout := func(int) *render.Document { return render.InkedDocument(lines) }
	return Open{Dialog: &approval{sheet: sheet{theme: theme, title: title, layout: layout}, apply: apply}}
}

func (a *approval) keys() widget.KeyMap {
	return append(widget.MoveKeys(a), widget.KeyMap{
		{Keys: "y", Label: "y", Hint: "write the file", Do: func() action.Action { return Close{Result: a.apply()} }},
		{Keys: "esc n q", Label: "Esc", Hint: "cancel", Do: cancel},
	}...)
}

func (a *approval) Press(key tea.KeyMsg) action.Action { return a.keys().Press(key) }

func (a *approval) Footer(width int) []string { return []string{a.theme.Hints(width, a.keys())} }
