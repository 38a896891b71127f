package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/deliver"
	"clamp/tui/internal/action"
	"clamp/tui/internal/home"
)

// openFirst opens the session that was named, or the project's only one, or else the home.
func (a *app) openFirst() error {
	if a.Path != "" {
		return a.open(a.Path)
	}
	h := home.Open(a.homeEnv(), a.Dir, deliver.Beside(a.server, a.running))
	if only := h.OnlySession(); only != "" && !a.AlwaysPick {
		return a.open(only)
	}
	a.showHome(h)
	return nil
}

func (a *app) Init() tea.Cmd {
	a.sync()
	a.do(a.discover())
	return tea.Batch(a.takeCommands(), nextTick())
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tick:
		a.commands = append(a.commands, nextTick())
		changed := a.poll()
		if !changed {
			return a, a.takeCommands()
		}
	case action.Func:
		a.do(msg())
	case tea.WindowSizeMsg:
		a.width = msg.Width
		a.height = msg.Height
	case tea.KeyMsg:
		a.pressAll(a.splitKeys(msg))
	case tea.MouseMsg:
		a.do(a.mouse(msg))
	}
	a.sync()
	a.pressAll(a.typeAhead.release(a.focusedView()))
	a.frame = ""
	return a, a.takeCommands()
}

func (a *app) takeCommands() tea.Cmd {
	commands := a.commands
	a.commands = nil
	return tea.Batch(commands...)
}
