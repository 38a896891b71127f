package tui

import (
	"io"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"clamp/tui/internal/render"
)

// screen paints each frame of the app as it is made. Bubble Tea would paint on a
// clock, which makes a key wait for the next tick, and was most of an idle app's cost.
type screen struct {
	*app
	shown []string
}

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if _, resized := msg.(tea.WindowSizeMsg); resized {
		s.shown = nil // the terminal may have cut or moved any line
	}
	_, cmd := s.app.Update(msg)
	return s, cmd
}

// View leaves Bubble Tea only the top right cell to erase, which every frame keeps blank.
func (s *screen) View() string {
	if frame := s.app.View(); frame != "" {
		s.paint(strings.Split(frame, "\n"))
	}
	const pastTheEdge = 9999
	return ansi.CursorPosition(pastTheEdge, 1)
}

func (s *screen) paint(lines []string) {
	var changes strings.Builder
	for i, line := range lines {
		if i < len(s.shown) && line == s.shown[i] {
			continue
		}
		changes.WriteString(ansi.CursorPosition(1, i+1) + line)
		// After a full line, the cursor is still on its last character.
		if render.Width(line) < s.width {
			changes.WriteString(ansi.EraseLineRight)
		}
	}
	s.shown = lines
	if changes.Len() > 0 {
		_, _ = io.WriteString(s.terminal, changes.String()) // a terminal that has gone hangs the app up
	}
}
