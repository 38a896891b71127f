package tui

import (
	"testing"

	"clamp/compactgen/deliver"
	"clamp/tags"
	"clamp/tmux"
	"clamp/tui/internal/dialog"
)

func TestCompactHasALineForEachTag(t *testing.T) {
	h, options := shop(t, "")
	h.start(options, 80, 24).typed("g")
	h.shows("[x] PIN settled — Never edit", "[x] ARCH Auth stays", "[x] BUG", "[x] DROP Bash go test", "About 19k of the 71k tokens will be left")
	h.typed("j", "<space>").shows("[ ] ARCH")
	h.typed("w").shows("/compact Always preserve", "open bug")
	h.lacks("architecture")

	h.typed("<esc>", "g").shows("[ ] ARCH")
	h.typed("j", "<space>", "w").shows("architecture decision")
	if got := h.tab.Totals().Tags; got != 4 {
		t.Errorf("%d tags are left", got)
	}
}

func TestCompactPreselectsThePruneAndShowsWhatItLeaves(t *testing.T) {
	h := keptCalls(t).typed("g")
	h.shows("→ Prune keeps the talk", "What a prune leaves", "[clamp removed 1 call", "read old")
	h.typed("G").shows("Done")
	h.typed("p").shows("→ Summary")
	h.lacks("What a prune leaves")
	h.typed("<esc>", "g").shows("→ Summary")

	h.typed("p", "<esc>", "/", "step0", "<enter>", "d", "g").shows("[x] DROP", "What a prune leaves")
	h.typed("w").shows("1 tool call that the user dropped")
	h.typed("w", "<space>", "w").lacks("that the user dropped")
}

func TestEditingALineChangesItsTag(t *testing.T) {
	h, _ := three(t)
	h.typed("pkdkd", "g").shows("[x] DROP 2 rows from: ask3")
	h.typed("e", "Mine: ", "<enter>", "je", "too slow", "<enter>").shows("PIN Mine: said3", "lesson: too slow")
	h.start(h.Options, 80, 24).typed("gw").shows(`["Mine: said3"]`, "keep only the lesson: too slow")
}

func TestSwitchingEveryLineOffIsNotLeftToTheHooks(t *testing.T) {
	h, _ := three(t)
	h.typed("bg", "<space>", "w").shows("/compact Summarize everything else aggressively.")
}

func TestOnlyClaudeCodesPanesAreListedUnlessAsked(t *testing.T) {
	h, _ := three(t)
	h.do(dialog.Compact(dialog.CompactOptions{
		Theme:       h.theme,
		Session:     h.tab.Session,
		Draft:       &h.tab.draft,
		Instruction: func([]tags.Tag) string { return "" },
		Copy:        func(string) func() string { return func() string { return "Copied." } },
		Panes: func() ([]deliver.Target, error) {
			return []deliver.Target{
				{Pane: tmux.Pane{ID: "%1"}, Verdict: deliver.Ready, Ours: true},
				{Pane: tmux.Pane{ID: "%2", Command: "vim"}, Verdict: deliver.NotClaude},
			}, nil
		},
	}))
	h.run(h.takeCommands())
	h.shows("→ %1 this session idle", "a shows 1 other pane")
	h.lacks("vim")
	h.typed("a", "<tab>").shows("→ %2 vim not Claude Code")
}
