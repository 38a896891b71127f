package tui

import (
	"os"
	"path/filepath"
	"testing"

	"clamp/transcript/fake"
)

// codex opens a Codex session that has been compacted.
func codex(t *testing.T) *harness {
	const id = "01a2bf5a-88a4-7c72-872b-e2af240e2bb5"
	h := newHarness(t)
	path := filepath.Join(t.TempDir(), "rollout-2020-03-02T11-00-00-"+id+".jsonl")
	file, err := os.Create(path)
	must(t, err)
	s := fake.NewRollout(file, id, "/p", noon)
	s.Prompt("Why does the cart total drift?")
	s.Run("go test ./cart", "FAIL", 1)
	s.Reply("Root cause: the tax is rounded on each line, and not once at the end.")
	s.Compact(1)
	s.Prompt("Fix it")
	s.Reply("Fixed.")
	must(t, s.Err)
	must(t, file.Close())
	return h.start(Options{Path: path}, 80, 24)
}

func TestACodexSessionNamesItsOwnAgent(t *testing.T) {
	h := codex(t)
	h.shows("· Codex", "Codex Fixed.")
	h.typed("d").shows("Codex takes no instruction for its summary")
	h.typed("3").shows("`clamp install --codex`")
	for _, keys := range []string{"1", "2", "3", "w", "q4", "?"} {
		h.typed(keys).lacks("Claude")
	}
}
