package widget

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/lipgloss"

	"clamp/tui/internal/render"
)

func plainTheme() *Theme {
	return &Theme{Palette: render.NewPalette(lipgloss.NewRenderer(io.Discard))}
}

func TestAShortListLeavesItsRoomToThePreview(t *testing.T) {
	list := func(Area) Panel { return Panel{Title: "List", Status: "1 of 2", Lines: []string{"one", "two"}} }
	preview := func(Area) Panel { return Panel{Title: "A long title", Status: "more", Lines: []string{"text"}} }
	want := []string{
		"╭─ List ─── 1 of 2 ─╮",
		"│one                │",
		"│two                │",
		"├─ A long title ────┤",
		"│text               │",
		"│                   │",
		"│                   │",
		"│                   │",
		"╰───────────────────╯",
	}
	if got := plainTheme().Split(21, 9, list, preview); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestSplitFillsItsCellsExactly(t *testing.T) {
	overfull := func(Area) Panel {
		long := strings.Repeat("宽", 100)
		return Panel{Title: long, Status: "end", Lines: slices.Repeat([]string{long}, 60)}
	}
	for width := 30; width < 170; width += 7 {
		for height := 3; height < 50; height += 5 {
			lines := plainTheme().Split(width, height, overfull, overfull)
			isWrong := func(line string) bool { return render.Width(line) != width }
			if len(lines) != height || slices.ContainsFunc(lines, isWrong) {
				t.Fatalf("not %dx%d:\n%s", width, height, strings.Join(lines, "\n"))
			}
		}
	}
}

func TestOnlyTodaysTimesHaveNoDate(t *testing.T) {
	now := time.Date(2020, 3, 2, 0, 10, 0, 0, time.Local)
	for want, then := range map[string]time.Time{
		"00:05":       now.Add(-5 * time.Minute),
		"Mar 1 23:55": now.Add(-15 * time.Minute),
		"Mar 3 2019":  now.AddDate(-1, 0, 1),
	} {
		if got := When(then, now); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
