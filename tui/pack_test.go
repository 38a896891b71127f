package tui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clamp/tags"
	"clamp/transcript/fake"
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

func TestPackLeadsWithWhatFreesMost(t *testing.T) {
	h := heavy(t).typed("2")
	h.shows("g Compact now, to about 29k ≈56k", "x Drop 10 old file reads 53k", "y Drop 5 old command outputs 4.2k")
	h.lacks("Think")
}

func TestAnActionOfPackSparesWhatIsTaggedOrRecentAndCanBeUndone(t *testing.T) {
	h := heavy(t).typed("/", "step0", "<enter>", "p", "2", "y")
	h.hasTags("pin:step0 drop:step4 drop:step3 drop:step2 drop:step1")
	h.lacks("Drop 4 old")
	h.typed("u").hasTags("pin:step0")
	h.typed("x")
	if dropped := tags.Only(tags.Drop, h.tab.Tags()); len(dropped) != 10 {
		t.Errorf("dropped %+v", dropped)
	}
	h.shows("x Drop 4 old command outputs")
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
