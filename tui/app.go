// Package tui is the full-screen app.
//
// The root model owns the tabs, one for each open session, and sends each key
// to the first of these that is there: a dialog, the picker, the tab's view.
// Slow work runs in a command, and comes back as a step, which runs on the
// main loop. Nothing else changes the model.
package tui

import (
	"context"
	"io"
	"os"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"clamp/compactgen/session"
	"clamp/tmux"
	"clamp/transcript/client"
	"clamp/tui/internal/render"
)

// Options are how the app was asked for.
type Options struct {
	Workspace   *session.Workspace
	Path        string // the transcript to open; if empty, Dir decides
	Dir         string
	AlwaysPick  bool
	NoTmux      bool
	HooksActive func(project string) bool
	Guide       Guide // nil outside the demo
}

// Guide stands in for Claude Code in the demo.
type Guide interface {
	// Narration is a line on what is happening.
	Narration() string
	// Compact takes the instruction, in place of the clipboard and tmux.
	Compact(instruction string)
}

// Run shows the app until the user quits or ctx ends.
func Run(ctx context.Context, options Options) error {
	a, err := newApp(options, lipgloss.NewRenderer(os.Stdout))
	if err != nil {
		return err
	}
	a.terminal = os.Stdout
	program := tea.NewProgram(&screen{app: a}, tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(1), tea.WithoutSignalHandler())
	// Bubble Tea's own handling of a context or SIGINT would kill the program, and close its input under the reader.
	defer context.AfterFunc(ctx, program.Quit)()
	if _, err = program.Run(); ctx.Err() != nil {
		return nil
	}
	return err
}

// step is a message that finishes some background work.
type step func() tea.Cmd

type app struct {
	Options
	*render.Palette
	w        *session.Workspace
	server   *tmux.Server
	terminal io.Writer

	width, height int
	bare          bool
	tabs          []*tab
	tab           *tab
	picker        *picker
	dialog        dialog
	notice        notice
	stopWaiting   context.CancelFunc // set while a /compact waits for Claude
	held          []tea.KeyMsg       // typed ahead of a search or a filter

	running      []client.Process
	left         []string // sessions that a tab has moved on from
	ticks        int
	storeVersion int
	narration    string
	frame        string // the last one drawn, until something changes
}

func newApp(options Options, renderer *lipgloss.Renderer) (*app, error) {
	w := options.Workspace
	a := &app{Options: options, Palette: render.NewPalette(renderer), w: w, bare: w.Config.Bare, running: client.Running(w.Dirs.Claude)}
	a.server = tmux.Find(w.Getenv)
	if a.Path == "" {
		a.pickFirst()
	}
	if a.Path != "" {
		return a, a.show(a.Path)
	}
	return a, nil
}

func (a *app) Init() tea.Cmd { return tea.Batch(a.settle(), a.discover(), a.nextTick()) }

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tick:
		changed, cmd := a.poll()
		if !changed {
			return a, tea.Batch(cmd, a.nextTick())
		}
		a.frame = ""
		return a, tea.Batch(cmd, a.settle(), a.nextTick())
	case step:
		cmd = msg()
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.KeyMsg:
		cmd = a.pressAll(a.separate(msg))
	case tea.MouseMsg:
		a.mouse(msg)
	}
	a.frame = ""
	return a, tea.Batch(cmd, a.settle())
}

// settle starts whatever the screen needs and does not have yet.
func (a *app) settle() tea.Cmd {
	if a.picker != nil {
		return a.picker.load()
	}
	return tea.Batch(a.tab.load(), a.tab.view().settle())
}

// separate undoes how the terminal joins fast typing into one message.
func (a *app) separate(msg tea.KeyMsg) (keys []tea.KeyMsg) {
	if msg.Alt && a.dialog == nil && !msg.Paste {
		keys, msg.Alt = append(keys, tea.KeyMsg{Type: tea.KeyEsc}), false
	}
	if msg.Type != tea.KeyRunes || msg.Paste {
		return append(keys, msg)
	}
	for _, r := range msg.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: msg.Alt})
	}
	return keys
}

func (a *app) pressAll(keys []tea.KeyMsg) tea.Cmd {
	var cmds []tea.Cmd
	for _, key := range keys {
		cmds = append(cmds, a.press(key), a.settle())
	}
	return tea.Batch(cmds...)
}

func (a *app) press(key tea.KeyMsg) tea.Cmd {
	a.notice = notice{}
	switch {
	case key.Type == tea.KeyCtrlC:
		return tea.Quit
	case a.dialog != nil:
		return a.dialog.press(key)
	case a.picker != nil:
		return a.picker.press(key)
	case a.holds(key):
		a.held = append(a.held, key)
		return nil
	}
	return dispatch(key, a.tab.view().keys(), a.tab.view().tagKeys(), a.keys())
}

func (a *app) mouse(msg tea.MouseMsg) {
	if msg.Action != tea.MouseActionPress {
		return
	}
	wheel := map[tea.MouseButton]int{tea.MouseButtonWheelUp: -1, tea.MouseButtonWheelDown: 1}[msg.Button]
	switch {
	case wheel == 0 && msg.Button != tea.MouseButtonLeft:
	case a.dialog != nil:
		if text, ok := a.dialog.(mover); ok {
			text.by(wheel)
		}
	case a.picker != nil:
		a.picker.mouse(msg.Y, wheel)
	case wheel == 0 && msg.Y < len(a.header()):
		a.clickHeader(msg.X, msg.Y)
	default:
		a.tab.view().mouse(msg.X, msg.Y-len(a.header()), wheel)
	}
}

func (a *app) View() string {
	if a.frame == "" && a.width > 0 {
		lines := render.Height(a.draw(), a.height)
		for i, line := range lines {
			if len(line) > a.width {
				lines[i] = render.Cut(line, a.width)
			}
		}
		a.frame = strings.Join(lines, "\n")
	}
	return a.frame
}

func (a *app) now() time.Time { return a.w.Now() }
