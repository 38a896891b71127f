package tui

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"clamp/tags"
	"clamp/transcript/fake"
	"clamp/tui/internal/render"
)

func bash(command, output string) fake.Call {
	return fake.Call{Tool: "Bash", Input: []string{"command", command}, Output: output}
}

func readFile(name string, lines int) fake.Call {
	return fake.Call{Tool: "Read", Input: []string{"file_path", "/p/" + name}, Output: name + strings.Repeat("1\tsome code of the file\n", lines)}
}

// played opens a session at 80x24.
func played(t *testing.T, play func(*fake.Session)) *harness {
	h := newHarness(t)
	path := h.path("/p", "s")
	h.write(path, "/p", 0, play)
	return h.start(Options{Path: path}, 80, 24)
}

// folded has the lines: ask, a fold, done.
func folded(t *testing.T) *harness {
	return played(t, func(s *fake.Session) {
		s.Prompt("ask")
		s.Think("")
		s.Use(readFile("a.go", 3))
		s.Prompt("<ide_opened_file>The user opened b.go</ide_opened_file>")
		failing := bash("make", "a Needle broke")
		failing.Failed = true
		s.Use(failing)
		s.Use(fake.Call{Tool: "TodoWrite", Input: []string{"todos", "list"}})
		s.Reply("going on")
		s.Use(bash("one", ""))
		s.Use(bash("two", ""))
		s.Reply("done")
	})
}

func TestTheWorkOfAnExchangeIsOneLineThatAddsUp(t *testing.T) {
	h := folded(t)
	h.shows("▸ Work 5 calls: 3 commands, 1 read, 1 other, 1 failed", "3 of 3")
	h.lacks("not recorded", "opened b.go", "going on")
	h.start(h.Options, 50, 24).shows("▸ Work 5 calls, 1 failed")
}

func TestAFoldOpensAndShuts(t *testing.T) {
	h := folded(t).typed("k", "<right>")
	h.shows("▾ Work", "2 of 10", "opened b.go", "Claude going on")
	h.lacks("not recorded")
	h.typed("jp", "h").shows("▸ Work", "1 PIN", "2 of 3")
	h.hasTags("pin:a.go")
}

func TestAFoldIsTaggedAsAWhole(t *testing.T) {
	h := folded(t).typed("kb")
	h.hasTags("bug:a.go bug:make bug:list bug:going on bug:one bug:two")
	h.shows("BUG ▸ Work")
	h.typed("<space>").hasTags("")
}

func TestASearchOpensAFoldOnlyWhileItsMatchIsShown(t *testing.T) {
	h := folded(t).typed("/", "needle")
	h.shows("▾ Work", "a Needle broke", "1 row with “needle”")
	h.typed("<esc>").shows("▸ Work", "3 of 3")
}

func TestTheCursorStartsOnTheLastExchangeAndNotOnExit(t *testing.T) {
	h := played(t, func(s *fake.Session) {
		s.Prompt("<command-name>/commit</command-name>")
		s.Use(bash("git commit", ""))
		s.Reply("Committed.")
		s.Prompt("<command-name>/exit</command-name>")
		s.Prompt("<local-command-stdout>Goodbye!</local-command-stdout>")
	})
	h.shows("Command /commit", "▌ Claude Committed.", "3 of 3")
	h.lacks("/exit")
	h.typed("p").hasTags("pin:Committed.")
	h.typed("<right>").shows("/exit")
}

func TestALongReportKeepsItsLineWhenAnotherAgentWritesAfterIt(t *testing.T) {
	h := played(t, func(s *fake.Session) {
		s.Prompt("Review it")
		s.Reply("Findings:" + strings.Repeat(" the lock is held too long.", 60))
		s.Prompt("<task-notification>done</task-notification>")
		s.Reply("Nothing new.")
	})
	h.shows("Claude Findings: the lock", "4 of 4")
}

func TestAShortDetailIsFollowedByTheRestOfItsExchange(t *testing.T) {
	h := folded(t)
	h.start(h.Options, 160, 45).shows("├─ You ─", "├─ 5 calls", "Bash make")
}

func TestANoticeNeitherEndsAnExchangeNorGoesWithIt(t *testing.T) {
	h := folded(t).typed("xd")
	h.shows("Lesson for the model (Enter skips):")
	h.typed("<enter>").hasTags("drop:ask drop:a.go drop:make drop:list drop:going on drop:one drop:two drop:done")
}

func TestATaggedRemarkKeepsALineAndOneKeyListsEveryRow(t *testing.T) {
	h := folded(t).typed("/", "going", "<enter>", "p", "<esc>")
	h.typed("o").shows("every row", "opened b.go")
	h.typed("o").shows("▌PIN Claude going on", "▸ Work 2 commands")
}

func TestTheUsersWordsHaveALineWhereverTheyWereGiven(t *testing.T) {
	h := played(t, func(s *fake.Session) {
		s.Prompt("<ide_opened_file>The user opened b.go</ide_opened_file>\nUse Postgres")
		s.Use(bash("one", ""))
		s.Use(fake.Call{
			Tool:   "AskUserQuestion",
			Input:  []string{"questions", "Which port?"},
			Output: `User has answered your questions: "Which port?"="Take 8080". You can now continue with the user's answers in mind.`,
		})
		s.Use(bash("two", ""))
	})
	h.shows("You Use Postgres", "You Take 8080")
}

func (h *harness) hasExcerpts(want ...string) {
	h.Helper()
	var got []string
	for _, pin := range h.tab.AllPins() {
		got = append(got, pin.Excerpt)
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		h.Fatalf("the pinned sentences are %q, want %q\n%s", got, want, h.screen())
	}
}

func TestTwoKeysPinASentence(t *testing.T) {
	h := played(t, func(s *fake.Session) { s.Prompt("The tests pass now. Keep money in cents. Then ship it.") })
	h.typed("P2").hasExcerpts("Keep money in cents.")
	h.typed("/", "nowhere", "<tab>").shows("No match")
	h.typed("/", "ship", "<tab>").hasExcerpts("Keep money in cents.\nThen ship it.")
}

func TestASearchMarksAndPinsWordsInAnyOrderAndForm(t *testing.T) {
	h := played(t, func(s *fake.Session) { s.Prompt("The webhook is done. Each webhook retries twice. Ship it.") })
	h.typed("/", "retry webhook", "<tab>").hasExcerpts("Each webhook retries twice.")
	if !strings.Contains(h.View(), h.theme.In(render.Found, "retries")) {
		t.Errorf("the match is not marked:\n%q", h.View())
	}
}

func TestArrowsChooseAmongMatchesWhileTyping(t *testing.T) {
	h, _ := three(t)
	h.typed("/", "said", "<up>", "<up>", "<down>", "<ctrl+p>").hasTags("pin:said2")
}

func TestOneKeyPinsForTheProject(t *testing.T) {
	h := folded(t).typed("<home>", "W")
	h.shows("PIN You ask project")
	h.hasTags("")
	h.write(h.path("/p", "other"), "/p", 0, func(s *fake.Session) { s.Prompt("later") })
	other, err := h.w.Open(h.path("/p", "other"), nil)
	must(t, err)
	if pins := other.AllPins(); len(pins) != 1 || pins[0].Text != "ask" {
		t.Errorf("another session has the pins %+v", pins)
	}
	h.typed("W").hasTags("pin:ask")
	h.typed("jW").shows("Choose one row")
}

func TestFiveDecisionsAndADeadEndTakeAtMostTwentyKeys(t *testing.T) {
	decisions := []string{
		"We use Postgres for the orders.", "Money stays in int64 cents.", "The old API lives until March.",
		"Retries back off by doubling.", "Sessions expire after thirty days.",
	}
	h := played(t, func(s *fake.Session) {
		for i := range 40 {
			s.Prompt(fmt.Sprint("Work on part ", i))
			for range 5 {
				s.Use(readFile("part.go", 20))
			}
			s.Reply("That part is done.")
			switch {
			case i%8 == 3:
				s.Prompt("I have thought about it. " + decisions[i/8] + " Go on.")
			case i == 20:
				s.Prompt("Try a mutex around the cache")
				s.Use(bash("go test", "deadlock"))
				s.Use(bash("git checkout .", ""))
				s.Reply("That made it worse.")
			}
		}
	})
	keys := 0
	press := func(pressed ...string) {
		keys += len(pressed)
		h.typed(pressed...)
	}
	for _, text := range []string{"postgres", "cents", "march", "retries", "expire"} {
		press("/")
		h.typed(text)
		press("<tab>")
	}
	press("/")
	h.typed("mutex")
	press("<enter>", "x", "d", "<enter>")

	h.hasExcerpts(decisions...)
	var dropped []string
	for _, tag := range tags.Only(tags.Drop, h.tab.Tags()) {
		dropped = append(dropped, tag.Label)
	}
	if got := strings.Join(dropped, "; "); got != "Try a mutex around the cache; go test; git checkout .; That made it worse." || keys > 20 {
		t.Errorf("%d keys dropped %q", keys, got)
	}
}

func TestTheDetailIsADocumentWithTheRawTextOneKeyAway(t *testing.T) {
	h := played(t, func(s *fake.Session) { s.Reply("First line\n\nIt is **firm**.") })
	var terminal strings.Builder
	h.terminal = &terminal
	h.shows("It is firm.")
	h.typed("R").shows("· raw", "It is **firm**.")
	h.typed("R", "C")
	if want := base64.StdEncoding.EncodeToString([]byte("First line\n\nIt is **firm**.")); !strings.Contains(terminal.String(), want) {
		t.Errorf("the terminal was sent %q", terminal.String())
	}
}

func TestANarrowFooterKeepsTheKeysThatMatter(t *testing.T) {
	h := folded(t)
	h.start(h.Options, 50, 24).shows("p pin d drop / find g compact ? help")
	h.typed("k").shows("p pin d drop → open / find g compact ? help")
	h.typed("v").shows("p pin d drop Esc cancel")
	h.typed("<esc>", "j", "<enter>").shows("R raw C copy")
	h.typed("<esc>", "/").shows("Enter go Tab pin sentence Ctrl-P pin row")
}
