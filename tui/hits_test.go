package tui

import (
	"path/filepath"
	"testing"
	"time"

	"clamp/transcript/fake"
)

func saying(prompt string) func(*fake.Session) {
	return func(s *fake.Session) {
		s.Prompt(prompt)
		s.Reply("Noted.")
	}
}

func TestProjectSearchOpensAHitInItsSession(t *testing.T) {
	h := newHarness(t)
	h.write(h.path("/p", "old"), "/p", 48*time.Hour, saying("Tokens last thirty days."))
	h.write(h.path("/q", "foreign"), "/q", 48*time.Hour, saying("Tokens last thirty minutes."))
	h.write(h.path("/p", "new"), "/p", 0, saying("Fix the cart."))
	h.start(Options{Path: h.path("/p", "new")}, 80, 24)

	h.typed("A", "thirty tokens")
	h.shows("thirty days")
	h.lacks("thirty minutes")
	h.typed("<enter>")
	if h.tab.ID != "old" {
		t.Errorf("the open session is %q, want the hit's", h.tab.ID)
	}
}

func TestProjectSearchCoversAnOpenFileFromElsewhere(t *testing.T) {
	h := newHarness(t)
	path := filepath.Join(t.TempDir(), "saved.jsonl")
	h.write(path, "/p", 0, saying("The port is 8443."))
	h.write(h.path("/p", "old"), "/p", 48*time.Hour, saying("The port was 9000."))
	h.start(Options{Path: path}, 80, 24)

	h.typed("A", "port")
	h.shows("The port is 8443.", "The port was 9000.")
}
