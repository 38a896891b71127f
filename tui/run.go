// Package tui is the full-screen app.
//
// This package is the root: it owns the tabs, sends each key to the dialog, the
// home or the current view, and carries out the actions that they return.
// Those components are under internal, and know nothing of the root.
//
// Each file uses only those after it in this list: run, screen, update, input,
// frame, keys, poll, header, actions, home, hits, send, app, tabs, tab, typeahead, options.
package tui

import (
	"context"
	"os"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
)

// Run shows the app until the user quits or ctx ends.
func Run(ctx context.Context, options Options) error {
	a := newApp(options, lipgloss.NewRenderer(os.Stdout), os.Stdout)
	if err := a.openFirst(); err != nil {
		return err
	}
	program := tea.NewProgram(&screen{app: a}, tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(1), tea.WithoutSignalHandler())
	// Bubble Tea's own handling of a context or SIGINT would kill the program, and close its input under the reader.
	defer context.AfterFunc(ctx, program.Quit)()
	_, err := program.Run()
	if ctx.Err() != nil {
		return nil
	}
	return err
}
