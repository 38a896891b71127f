package tui

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"clamp/tui/internal/render"
)

// grid is a terminal that knows only what a screen sends.
type grid struct {
	width  int
	lines  []string
	writes int
}

var lineStart = regexp.MustCompile(`\x1b\[(\d*)(?:;1)?H`)

func (g *grid) Write(data []byte) (int, error) {
	texts := lineStart.Split(string(data), -1)[1:]
	for i, start := range lineStart.FindAllStringSubmatch(string(data), -1) {
		row, _ := strconv.Atoi(start[1])
		line := &g.lines[max(row, 1)-1]
		text, erases := strings.CutSuffix(texts[i], ansi.EraseLineRight)
		if text = ansi.Strip(text); erases {
			*line = render.Fit(ansi.Truncate(text, g.width-1, ""), g.width)
		} else {
			*line = text + ansi.TruncateLeft(*line, render.Width(text), "")
		}
	}
	g.writes++
	return len(data), nil
}

func TestPaintingChangesGivesTheWholeFrame(t *testing.T) {
	h, options := shop(t, "A title far too long for most of the widths. ")
	h.start(options, 80, 24)
	random, keys := rand.New(rand.NewPCG(1, 2)), strings.Fields("k k j p ? 1 2 3 4 5 6 <esc> <enter> <tab>")
	terminal, s := &grid{}, &screen{app: h.app}
	h.terminal = terminal
	for i := range 400 {
		if i%8 == 0 {
			terminal.width, terminal.lines = 2+random.IntN(160), make([]string, 1+random.IntN(45))
			for row := range terminal.lines {
				terminal.lines[row] = strings.Repeat("#", terminal.width)
			}
			s.Update(tea.WindowSizeMsg{Width: terminal.width, Height: len(terminal.lines)})
		}
		h.typed(keys[random.IntN(len(keys))])
		s.View()
		for row, want := range strings.Split(h.screen(), "\n") {
			if got := terminal.lines[row]; got != render.Fit(want, terminal.width) || row == 0 && !strings.HasSuffix(got, " ") {
				t.Fatalf("step %d, row %d:\n got %q\nwant %q, with the top right cell blank", i, row, got, want)
			}
		}
		before := terminal.writes
		if s.View(); terminal.writes != before {
			t.Fatal("an unchanged frame was painted again")
		}
	}
}
