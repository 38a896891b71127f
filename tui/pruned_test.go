package tui

import (
	"fmt"
	"testing"

	"clamp/transcript"
	"clamp/transcript/fake"
)

func TestAPruneLeavesEachExchangeTogether(t *testing.T) {
	h := played(t, func(s *fake.Session) {
		asked := s.Prompt("ask")
		s.Use(bash("one", ""))
		s.Use(bash("two", ""))
		answered := s.Reply("said")
		s.Prune("manual", fmt.Appendf(nil, `[{"handle":%q},{"role":"user","text":"[clamp removed 2 calls]"},{"handle":%q}]`, asked, answered))
		s.Prompt("next")
	})
	var labels []string
	for range 4 {
		labels = append(labels, h.tab.view().(interface{ Row() *transcript.Row }).Row().Label)
		h.typed("k")
	}
	if got := fmt.Sprint(labels); got != "[next said one ask]" {
		t.Errorf("from the end, the lines are %s:\n%s", got, h.screen())
	}
	h.shows("▸ Work 2 commands", "─ pruned 11:")
}
