package tui

import (
	"testing"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript/fake"
)

// hook runs clamp's rules for an event of a session of the project /p.
func (h *harness) hook(e session.Event) {
	e.Transcript = h.path("/p", e.Session)
	e.Cwd = "/p"
	must(h, h.w.Handle(e, func(session.Answer) error { return nil }))
}

func TestASessionThatWasClearedBeforeTheAppOpenedHasNoTab(t *testing.T) {
	h := newHarness(t)
	for id, request := range map[string]string{"old": "Before the clear", "new": "After the clear", "other": "Other work"} {
		h.write(h.path("/p", id), "/p", time.Minute, func(s *fake.Session) { s.Prompt(request) })
	}
	h.hook(session.Event{Name: "SessionEnd", Reason: "clear", Session: "old"})
	h.hook(session.Event{Name: "SessionStart", Source: "clear", Session: "new"})
	h.start(Options{Path: h.path("/p", "new")}, 80, 24).shows("[After the clear]", "Other work")
	h.lacks("Before the clear")

	h.now = noon.Add(time.Minute)
	h.hook(session.Event{Name: "SessionStart", Source: "resume", Session: "old"})
	h.wait()
	h.shows("Before the clear")
}
