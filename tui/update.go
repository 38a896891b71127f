package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/deliver"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/home"
)

// openFirst opens the session that was named, or the folder's only one, or else the home.
func (a *app) openFirst() error {
	if a.Path != "" {
		return a.open(a.Path)
	}
	project, files := transcript.ProjectAt(a.workspace.Dirs.Claude, a.Dir)
	if len(files) == 1 && !a.AlwaysPick {
		return a.open(files[0].Path)
	}
	a.showHome(home.Open(a.homeEnv(), project, files, deliver.Beside(a.server, a.running)))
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
