package tui

import (
	"context"
	"io"
	"runtime"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"clamp/tmux"
	"clamp/transcript/client"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/picker"
	"clamp/tui/internal/render"
	"clamp/tui/internal/search"
	"clamp/tui/internal/view"
	"clamp/tui/internal/widget"
)

// app is the root model.
type app struct {
	Options
	tabSet
	theme    *widget.Theme
	server   *tmux.Server // nil outside tmux
	terminal io.Writer
	windows  bool // keys come from the Windows console

	width, height int
	picker        *picker.Picker // covers the tabs while it is set
	dialog        dialog.Dialog
	search        projectSearch
	notice        action.Notice
	receipt       action.Notice // the last notice that told what a compaction did
	nextKeys      []tea.KeyMsg  // that the current key has asked to be pressed after it
	typeAhead     typeAhead
	stopWaiting   context.CancelFunc // set while a /compact waits for Claude

	ticks        int
	storeVersion int
	narration    string
	commands     []tea.Cmd // for Bubble Tea to start when the current update ends
	frame        string    // the last one drawn, until something changes
}

func newApp(options Options, renderer *lipgloss.Renderer, terminal io.Writer) *app {
	w := options.Workspace
	theme := &widget.Theme{Palette: render.NewPalette(renderer), Bare: w.Config.Bare}
	return &app{
		Options: options,
		tabSet: tabSet{
			workspace: w,
			running:   client.Running(w.Dirs.Claude),
			viewEnv:   view.Env{Theme: theme, Workspace: w, Now: w.Now, HooksActive: options.HooksActive},
		},
		theme:    theme,
		search:   projectSearch{dialog: search.New(theme, w)},
		server:   tmux.Find(w.Getenv),
		terminal: terminal,
		windows:  runtime.GOOS == "windows",
	}
}

// focusedView is the view that has the keyboard, or nil while a dialog or the picker has it.
func (a *app) focusedView() view.View {
	if a.dialog != nil || a.picker != nil {
		return nil
	}
	return a.tab.view()
}

func (a *app) pickerEnv() picker.Env {
	return picker.Env{Theme: a.theme, Workspace: a.workspace, Running: a.running, AlwaysPick: a.AlwaysPick}
}
