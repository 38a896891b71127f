package tui

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tags"
	"clamp/transcript/fake"
)

// three is a session of three exchanges: ask1 run1 said1 ask2 ...
func three(t *testing.T) (*harness, *fake.Session) {
	h := newHarness(t)
	path := h.path("/p", "s")
	s := h.write(path, "/p", 0, func(s *fake.Session) {
		for i := 1; i <= 3; i++ {
			s.Prompt(fmt.Sprint("ask", i))
			s.Use(fake.Call{Tool: "Bash", Input: []string{"command", fmt.Sprint("run", i)}, Output: strings.Repeat("noise\n", 100*i) + fmt.Sprint("Needle", i)})
			s.Reply(fmt.Sprint("said", i))
		}
	})
	return h.start(Options{Path: path}, 80, 24), s
}

func TestTagKeysAndUndo(t *testing.T) {
	h, _ := three(t)
	h.typed("pkdkakbktkc").hasTags("pin:said3 drop:run3 arch:ask3 bug:said2 task:run2 api:ask2")
	h.shows("pinned 2 · focus 470 · dropping 651")
	h.typed("<space>", "jp").hasTags("pin:said3 drop:run3 arch:ask3 bug:said2 pin:run2")
	h.typed("uu").hasTags("pin:said3 drop:run3 arch:ask3 bug:said2 task:run2 api:ask2")
	h.start(h.Options, 80, 24).shows("6 tags restored")
}

func TestRangesSpareWhatIsKept(t *testing.T) {
	h, _ := three(t)
	h.typed("[[p", "xxd", "<enter>").hasTags("pin:ask2 drop:run2 drop:said2 drop:ask3 drop:run3 drop:said3")
	h.shows("1 row kept another tag")
	h.typed("u", "<home>", "v]kb").hasTags("pin:ask2 bug:ask1 bug:run1 bug:said1")
}

func TestAPinOnARunningCallGetsItsResult(t *testing.T) {
	h, s := three(t)
	s.Prompt("build it")
	var lines bytes.Buffer
	later := fake.New(&lines, "later", "/p", noon)
	later.Parent = s.Parent
	later.Use(fake.Call{Tool: "Bash", Input: []string{"command", "make"}, Output: "it broke"})
	file, err := os.OpenFile(h.tab.Index.Path, os.O_APPEND|os.O_WRONLY, 0)
	must(t, err)
	defer file.Close()
	for _, key := range []string{"p", "3w"} {
		line, _ := lines.ReadBytes('\n')
		_, err = file.Write(line)
		must(t, err)
		h.wait()
		h.typed(key)
	}
	h.shows("$ make", "it broke")
	if stored, _ := h.w.Store.List("s", tags.Tagged); stored[0].Text != "$ make\n\nit broke" || stored[0].Pending {
		t.Errorf("stored %+v", stored)
	}
}

func TestAnEditLastsUntilTheTagsChange(t *testing.T) {
	h, _ := three(t)
	h.typed("m", "why", "<enter>", "gwe", "Mine. ", "<enter>", "<esc>", "gw").shows("edited", `/compact Mine. Always preserve: ["why — said3"]`)
	h.typed("<esc>", "kd", "gw").shows("/compact Always preserve")
}

func TestAClickOnAViewsName(t *testing.T) {
	h, _ := three(t)
	h.View()
	h.send(tea.MouseMsg{X: 66, Y: 0, Button: tea.MouseButtonLeft})
	h.shows("[3 Keep]")
}

func TestALessonAfterARangeGoesOnADrop(t *testing.T) {
	h, _ := three(t)
	h.typed("bxd", "no use", "<enter>", "gw")
	h.shows(`["open bug: said3"]`, "keep only the lesson: no use")
}

func TestSearchLandsOnTheConversationBeforeTheClientsNotices(t *testing.T) {
	h, s := three(t)
	s.Hook("A listing with ask2 and more")
	h.wait()
	h.typed("/", "ask2", "<enter>", "pnd").hasTags("pin:ask2 drop:A listing with ask2 and more")
	h.typed("<home>", "/", "listing", "<enter>", "<space>").hasTags("pin:ask2")
}

func TestKeysTypedAheadOfASearchActOnItsMatch(t *testing.T) {
	h, _ := three(t)
	search := h.searching("needle")
	h.typed("pnd").hasTags("")
	h.run(search)
	h.hasTags("pin:run3 drop:run2")
	h.shows("3 rows with “needle”", "Needle2")

	search = h.searching("nowhere")
	h.typed("a").run(search)
	h.hasTags("pin:run3 drop:run2")
	h.shows("No match")
}

func TestNoteExcerptAndInstruction(t *testing.T) {
	h, _ := three(t)
	h.typed("g").shows("No tag has anything to ask for")
	h.typed("<esc>")
	h.typed("k", "e", "<end>", "vk", "<enter>", "m", "tab q", "<enter>", "gw")
	h.shows(`/compact Always preserve: ["tab q — Bash run3: noise Needle3"].`, "unconfirmed")
	h.typed("e", "Be brief. ", "<enter>").shows("/compact Be brief. Always")
}

func TestAPinThatRefersBackTakesItsQuestionAlong(t *testing.T) {
	h, s := three(t)
	s.Reply("Option A: mutate. Option B: append.")
	s.Prompt("Go with option B.")
	h.wait()
	h.typed("p[pgw").shows(`["Go with option B. (in answer to: Option A:`, `mutate. Option B: append.)"], ["ask3"]`)
	h.typed("q3w").shows("Go with option B.", "In answer to Claude's: Option A: mutate.")
}

func TestAPasteIsNeverKeys(t *testing.T) {
	h, _ := three(t)
	paste := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("p\x1b[2Jd"), Paste: true}
	h.send(paste)
	h.typed("3+").send(paste)
	h.typed("<enter>").hasTags("pin:pd")
}

func TestFiltersAndSort(t *testing.T) {
	h, _ := three(t)
	h.typed("f").shows("prompt only", "3 of 3")
	h.typed("<esc>", "s", "d").hasTags("drop:run3")
	h.typed("s", "F").shows("TAGGED", "1 of 1")
}

func TestMouse(t *testing.T) {
	h, _ := three(t)
	h.send(tea.MouseMsg{X: 9, Y: 4, Button: tea.MouseButtonLeft})
	h.send(tea.MouseMsg{X: 9, Y: 4, Button: tea.MouseButtonWheelDown})
	h.typed("p").hasTags("pin:said1")
}

func TestQuitAsksOnlyWithTags(t *testing.T) {
	h, _ := three(t)
	if h.typed("pqn"); h.quitted {
		t.Fatal("quit without a yes")
	}
	if h.typed("<space>", "q"); !h.quitted {
		t.Fatal("did not quit with nothing tagged")
	}
}

func TestFollowingTheFile(t *testing.T) {
	h, s := three(t)
	branch := s.Parent
	s.Prompt("ask4")
	h.wait()
	h.typed("pk").hasTags("pin:ask4")
	s.Parent = branch
	s.Prompt("instead")
	h.wait()
	h.typed("d").hasTags("pin:ask4 drop:said3")
	h.typed("j").shows("Rewound away")

	must(t, os.Remove(h.Path))
	h.wait()
	h.shows("has been deleted")
	h.write(h.Path, "/p", 0, func(s *fake.Session) { s.Prompt("anew") })
	h.wait()
	h.shows("anew", "1 of 1")
}

func TestTheFullIndexKeepsTheCursor(t *testing.T) {
	h := newHarness(t)
	path := h.path("/p", "s")
	h.write(path, "/p", 0, func(s *fake.Session) {
		for i := range 300 {
			s.Prompt(fmt.Sprint(i, "\n", strings.Repeat(" ", 10_000)))
		}
	})
	h.start(Options{Path: path}, 80, 24)
	preview, err := h.w.Preview(path)
	must(t, err)
	h.tabs[0] = h.newTab(preview)
	h.tab = h.tabs[0]
	_, load := h.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	h.typed("kk").shows("loading")
	h.run(load)
	h.typed("p").hasTags("pin:297")
	h.shows("298 of 300")
}

func TestAnotherProcessesTagsAppear(t *testing.T) {
	h, _ := three(t)
	h.wait()
	other, err := tags.Open(h.w.Dirs.File("tags.db"), time.Minute)
	must(t, err)
	defer other.Close()
	pin, _ := tags.FreeText("from a hook", noon)
	must(t, other.Apply("s", tags.Tagged, tags.Change{Put: []tags.Tag{pin}}))
	h.wait()
	h.typed("3").shows("PIN session from a hook")
}

func TestKeepView(t *testing.T) {
	h, _ := three(t)
	h.typed("p3+", strings.Repeat("long", 10), "<enter>", "K").hasTags("pin:" + strings.Repeat("long", 10) + " pin:said3")
	h.shows("Nothing comes back until you `clamp install`")
	h.typed("<space>", "+").send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(strings.Repeat("word ", 2000)), Paste: true})
	h.typed("<enter>").shows("over its budget: 1 shortened", "word shortened")
}

func TestSuggestionsAreMarksThatOneKeyFindsAndOneAccepts(t *testing.T) {
	h, options := shop(t, "")
	h.start(options, 80, 24).shows("n suggestion", "drop? ▸ Work")
	h.typed("n").shows("▌drop? Read auth/store.go", "y tags it DROP: the file was read again later")
	h.typed("n").shows("▌pin? You From now on")
	h.typed("y").lacks("pin?")
	if pins := h.tab.Pins(); len(pins) != 2 || pins[1].Excerpt != "From now on, keep money in int64 cents." {
		t.Errorf("the pins are %+v", pins)
	}
	h.typed("n", "<space>").lacks("drop?")
	h.typed("u").shows("drop?")
	h.typed("<space>").start(options, 80, 24).typed("n").shows("no more to suggest")
}

func TestKeepMarksSuggestionsToo(t *testing.T) {
	h, options := shop(t, "")
	h.w.Config.KeepWords = true
	h.start(options, 80, 24).typed("3n").shows("▌pin? You From now on")
	h.typed("y").shows("PIN session From now on")
}

func TestLostOpensWithWhatIsMissing(t *testing.T) {
	h, options := shop(t, "")
	h.start(options, 80, 24).typed("4").shows("auto-compacted 11:", "─ missing · 2 ─", "▌BUG Claude RotateToken")
	h.typed("r").shows("to send back")
	h.typed("o").shows("1 row to send back", "▸ Work 12 reads")
	h.typed("<esc>").shows("─ missing · 2 ─")
}

func TestATimeThatIsNotTodayHasItsDate(t *testing.T) {
	h, options := shop(t, "")
	h.start(options, 80, 24).shows("auto-compacted 11:", "Claude · 11:")
	h.now = noon.AddDate(0, 0, 1)
	h.typed("kj").shows("auto-compacted Mar 2 11:", "Claude · Mar 2 11:")
}

func TestLostAndFound(t *testing.T) {
	h, options := shop(t, "")
	h.start(options, 80, 24).typed("4", "/", "int64", "<enter>", "vjr").shows("13 rows to send back")
	h.typed("r").shows("· 1 row to send back")
	if len(h.tab.Queue) != 1 || !strings.Contains(h.tab.Queue[0].Text, "int64") {
		t.Errorf("the queue is %+v", h.tab.Queue)
	}
}

func TestAProjectPinCountsAndNeverGoesInSilence(t *testing.T) {
	h, _ := three(t)
	h.typed("W").shows("╰─ pinned")
	h.typed("g").shows("1 project pin will come back")
	h.typed("<esc>", "c").shows("That takes a pin from every session of the project")
	h.typed("u").hasTags("")
	if len(h.tab.ProjectPins()) != 1 {
		t.Errorf("after the undo the project's pins are %v, want one", h.tab.ProjectPins())
	}
}

func TestADropOnACompactedMessageSaysWhatItDoes(t *testing.T) {
	h, options := shop(t, "")
	h.start(options, 80, 24).typed("4", "/", "From now on", "<enter>", "d").shows("will not be restored again")
}

func TestTheHomeOpensUnlessThereIsOneSession(t *testing.T) {
	h := newHarness(t)
	for i := range 100 {
		h.write(h.path("/many", fmt.Sprint(i)), "/many", time.Duration(2+i)*time.Hour, func(s *fake.Session) { s.Prompt(fmt.Sprint("Get task ", i, ".")) })
	}
	h.write(h.path("/one_only", "s"), "/one_only", 90*time.Minute, func(s *fake.Session) { s.Prompt("alone") })
	h.start(Options{Dir: "/one_only/below"}, 80, 24).shows("Turns", "alone")
	h.start(Options{Dir: "/one_only", AlwaysPick: true}, 80, 24).shows("one_only · 1 session")
	h.start(Options{Dir: "/elsewhere"}, 80, 24).shows("2 projects", "▌ /one_only", "100 sessions")
	h.typed("<down>", "<enter>", "G 98.").shows("1 session")
	h.typed("<enter>").shows("Turns", "Get task 98.")
	h.typed("<esc>").shows("100 sessions", "▌ Get task 98.")
}

func TestTabsComeByThemselvesAndFollowAClear(t *testing.T) {
	h, _ := three(t)
	h.clientRuns("s")
	h.write(h.path("/other", "o"), "/other", 0, func(s *fake.Session) { s.Reply("elsewhere") })
	h.write(h.path("/p", "next"), "/p", 0, func(s *fake.Session) { s.Reply("cleared") })
	h.clientRuns("next")
	h.shows("[new session 11%] new session 11%", "Claude cleared")
	h.typed("<tab>").shows("Claude elsewhere")

	h.write(h.path("/p", "twin"), "/p", 0, func(s *fake.Session) { s.Prompt("Same project") })
	h.wait()
	h.shows("new session 11% [new session 11%] Same project")
}
