package tui

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clamp/compactgen/session"
	"clamp/tags/home"
	"clamp/transcript/fake"
	"clamp/transcript/plain"
)

// heavy has ten large reads, an edit, and then ten commands.
func heavy(t *testing.T) *harness {
	return played(t, func(s *fake.Session) {
		s.Prompt("Work")
		for i := range 10 {
			s.Use(readFile(fmt.Sprint("file", i), 700))
		}
		s.Use(fake.Call{Tool: "Write", Input: []string{"file_path", "/p/new", "content", strings.Repeat("code\n", 2000)}})
		for i := range 10 {
			s.Use(bash(fmt.Sprint("step", i), fmt.Sprint(i, strings.Repeat("some output\n", 200))))
		}
		s.Think("")
		s.Reply("Done")
	})
}

// withPlugin has clamp's plugin installed, and loaded in the open session.
func (h *harness) withPlugin() *harness {
	h.Helper()
	err := home.WriteFile(filepath.Join(h.workspace.Dirs.Plugin(), "hooks", "mod.js"), []byte("//"), home.FileMode)
	if err == nil {
		_, err = h.workspace.HandlePlugin(session.PluginEvent{Name: "start", Session: h.tab.ID, Version: "2.1.358"})
	}
	if err != nil {
		h.Fatal(err)
	}
	return h
}

func TestPackOffersNoDropThatASummaryWouldNotShow(t *testing.T) {
	h := heavy(t).typed("2")
	h.shows("g Compact now, to about 29k ≈56k", "or prune: clamp install --prune ≈")
	h.lacks("Drop", "Think")
	h.typed("xyz").hasTags("")
}

// keptCalls has a large old read, and then small calls, all of which a prune keeps.
func keptCalls(t *testing.T) *harness {
	return played(t, func(s *fake.Session) {
		s.Prompt("Work")
		s.Use(readFile("old", 4000))
		for i := range 3 {
			s.Use(bash(fmt.Sprint("step", i), fmt.Sprint(i, strings.Repeat("some output\n", 190))))
		}
		for i := range 5 {
			s.Use(bash(fmt.Sprint("last", i), "ok"))
		}
		s.Reply("Done")
	}).withPlugin()
}

func TestWhatPackSaysADropFreesIsWhatThePruneThenFrees(t *testing.T) {
	h := keptCalls(t).typed("/", "step0", "<enter>", "p", "2")
	before := h.tab.PruneFrees(h.tab.Tags())
	screen := h.screen()
	h.shows("g Prune now, keeping the talk ≈"+plain.Tokens(before), "y Drop 2 command outputs too")
	h.lacks("file read too")
	h.typed("x").hasTags("pin:step0")
	h.typed("y").hasTags("pin:step0 drop:step2 drop:step1")
	after := h.tab.PruneFrees(h.tab.Tags())
	if gain := "+" + plain.Tokens(after-before); after-before < 1000 || !strings.Contains(screen, gain) {
		t.Errorf("the prune frees %s more, and Pack said:\n%s", gain, screen)
	}
	h.shows("≈" + plain.Tokens(after))
	h.lacks("Drop 2")
	h.typed("u").hasTags("pin:step0")
}

func TestPackOffersNothingThatIsNotWorthIt(t *testing.T) {
	h := folded(t).typed("2xyz")
	h.shows("Nothing is worth freeing now.")
	h.hasTags("")
}

func TestPackShowsOneFillFigureAndALabelledChart(t *testing.T) {
	h, options := shop(t, "")
	for _, width := range []int{50, 80, 160} {
		h.start(options, width, 30).typed("2").shows("163k", "auto-compact", "┄┄", "compacted ▲", "▴▲▴", "you, now")
		figures := regexp.MustCompile(`\d+%`).FindAllString(h.screen(), -1)
		// The session's tab, another session's tab, and the gauge.
		if !slices.Equal(figures, []string{"43%", "11%", "43%"}) {
			t.Errorf("the percentages are %v:\n%s", figures, h.screen())
		}
	}
}
