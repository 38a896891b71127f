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
	"clamp/tui/internal/render"
	"clamp/tui/internal/view"
	"clamp/tui/internal/widget"
)

// app is the root model.
type app struct {
	Options
	tabSet
	homeState
	theme    *widget.Theme
	server   *tmux.Server // nil outside tmux
	terminal io.Writer
	windows  bool // keys come from the Windows console

	width, height int
	dialog        dialog.Dialog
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
			viewEnv:   view.Env{Theme: theme, Workspace: w, Now: w.Now, Hooked: options.hooked},
		},
		theme:    theme,
		server:   tmux.Find(w.Getenv),
		terminal: terminal,
		windows:  runtime.GOOS == "windows",
	}
}

// focusedView is the view that has the keyboard, or nil while a dialog or the home has it.
func (a *app) focusedView() view.View {
	if a.dialog != nil || a.atHome {
		return nil
	}
	return a.tab.view()
}
