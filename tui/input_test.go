package tui

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tags"
	"clamp/transcript/fake"
)

// searching starts a search, and returns its work undone.
func (h *harness) searching(text string) tea.Cmd {
	_, typing := h.Update(keyOf("/" + text))
	_, entering := h.Update(keyOf("<enter>"))
	return tea.Batch(typing, entering)
}

func TestKeysTypedAheadAreDroppedWhenAnotherViewHasTheKeyboard(t *testing.T) {
	for name, leave := range map[string]func(*harness){
		"a click on a view": func(h *harness) { h.send(tea.MouseMsg{X: 13, Y: 2, Button: tea.MouseButtonLeft}) },
		"Esc":               func(h *harness) { h.typed("<esc>") },
		"a /clear": func(h *harness) {
			h.write(h.path("/p", "next"), "/p", 0, func(s *fake.Session) { s.Reply("cleared") })
			h.clientRuns("next")
			h.shows("Claude cleared")
		},
	} {
		t.Run(name, func(t *testing.T) {
			h, _ := three(t)
			h.clientRuns("s")
			search := h.searching("needle")
			h.typed("p")
			leave(h)
			h.run(search)
			h.typed("1")
			h.hasTags("")
			if stored, _ := h.w.Store.List("s", tags.Tagged); len(stored) > 0 {
				t.Errorf("the first session has %+v", stored)
			}
		})
	}
}

func TestKeysTypedAheadFollowTheirOwnChangeOfView(t *testing.T) {
	h, _ := three(t)
	search := h.searching("ask2")
	h.typed("p3+", "mine", "<enter>").run(search)
	h.hasTags("pin:ask2 pin:mine")
}

func TestAMoveTypedAheadStartsFromTheMatch(t *testing.T) {
	h, _ := three(t)
	search := h.searching("ask2")
	h.typed("kp").run(search)
	h.hasTags("pin:said1")
}

func TestAMoveDuringASlowSearchKeepsTheCursor(t *testing.T) {
	h, _ := three(t)
	search := h.searching("ask1")
	h.now = h.now.Add(time.Second)
	h.typed("[p").hasTags("")
	h.typed("<esc>").run(search)

	search = h.searching("ask1")
	h.now = h.now.Add(time.Second)
	h.typed("kkp").hasTags("pin:ask3")
	h.run(search)
	h.typed("a").hasTags("arch:ask3")
}

func TestKeysMeantForASubagentDoNotActOnThePack(t *testing.T) {
	h, options := shop(t, "")
	h.start(options, 80, 24).typed("2", "<right>")
	before := h.tab.Totals()
	_, opening := h.Update(keyOf("<enter>"))
	h.typed("hp").run(opening)
	h.shows("Subagent")
	if after := h.tab.Totals(); after != before {
		t.Errorf("the tags went from %+v to %+v", before, after)
	}
}

func TestAltIsEscExceptOnWindows(t *testing.T) {
	withAlt := func(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Alt: true} }
	h, _ := three(t)
	h.windows = false
	h.typed("3").send(withAlt("p"))
	h.hasTags("pin:said3")

	h.windows = true
	h.send(withAlt("["))
	h.send(withAlt("b"))
	h.typed("a").hasTags("pin:said3 arch:ask3")
}

func TestAnErrorKeepsWhatWasTyped(t *testing.T) {
	h, _ := three(t)
	h.typed("3+", " ", "<enter>", "mine", "<enter>").hasTags("pin:mine")
}

func TestASessionHasOneTabWhereverItsFileIs(t *testing.T) {
	h, _ := three(t)
	moved := h.path("/elsewhere", "s")
	must(t, os.MkdirAll(filepath.Dir(moved), 0o700))
	must(t, os.Rename(h.Path, moved))
	h.wait()
	must(t, h.open(moved))
	if len(h.tabs) != 1 {
		t.Errorf("there are %d tabs", len(h.tabs))
	}
}
