package tui

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/fake"
)

const day = 24 * time.Hour

// writeOnBranch writes a session whose records name a git branch.
func (h *harness) writeOnBranch(folder, id, branch string, age time.Duration, play func(*fake.Session)) {
	var lines bytes.Buffer
	s := fake.New(&lines, id, folder, noon.Add(-age-10*time.Minute))
	play(s)
	must(h, s.Err)
	path := h.path(folder, id)
	must(h, os.MkdirAll(filepath.Dir(path), 0o700))
	must(h, os.WriteFile(path, bytes.ReplaceAll(lines.Bytes(), []byte(`"cwd":`), []byte(`"gitBranch":"`+branch+`","cwd":`)), 0o600))
	must(h, os.Chtimes(path, noon, noon.Add(-age)))
}

// asking plays one exchange with a command in it.
func asking(prompt string) func(*fake.Session) {
	return func(s *fake.Session) {
		s.Prompt(prompt)
		s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "make"}, Output: strings.Repeat("a line of output\n", 200)})
		s.Reply("Done.")
	}
}

// clientSays makes it seem that a Claude Code runs a session, and has a status.
func (h *harness) clientSays(id, status string) {
	state := fmt.Sprintf(`{"pid":%d,"sessionId":%q,"status":%q}`, os.Getpid(), id, status)
	must(h, home.WriteFile(filepath.Join(h.w.Dirs.Claude, "sessions", id+".json"), []byte(state), home.FileMode))
}

// week is a project on a Monday, with sessions of that day and of the days before. Mark is added to all its text.
func week(t testing.TB, folder, mark string) (*harness, Options) {
	h := newHarness(t)
	work := func(title, request, answer, file string, lines int) func(*fake.Session) {
		return func(s *fake.Session) {
			path := folder + "/" + mark + file
			s.Title(mark + title)
			s.Prompt(mark + "Have a look at " + file + " first.")
			s.Use(fake.Call{Tool: "Read", Input: []string{"file_path", path}, Output: strings.Repeat(mark+"1\treturn s.db.Get(key)\n", lines)})
			s.Reply(mark + "I have read it. Nothing is changed yet.")
			s.Prompt(mark + request)
			s.Use(fake.Call{Tool: "Edit", Input: []string{"file_path", path, "old_string", "a", "new_string", "b"}, Output: "Updated."})
			s.Use(fake.Call{Tool: "Bash", Input: []string{"command", mark + "go test ./..."}, Output: strings.Repeat("ok\n", lines/4)})
			s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "git commit -a"}, Output: fmt.Sprintf("[main %07x] %s", lines*7919, mark+title)})
			s.Reply(mark + answer)
		}
	}
	h.writeOnBranch(folder, "race", mark+"auth-race", time.Minute, work("Fix token refresh race", "Go with a ten-second grace period.",
		"Done. The race was `time.Now()` in **refresh.go**.\n\nThe tests pass; the migration is not run.", "auth/refresh.go", 11000))
	h.writeOnBranch(folder, "cache", "main", 5*time.Minute, work("Voucher cache", "Cache the vouchers for an hour.", "They are cached.", "voucher.go", 3000))
	h.writeOnBranch(folder, "tax", mark+"tax-fix", 3*day, work("Round the tax last", "Round once, after the grace days are applied.",
		"The tax is rounded last.\n\n"+strings.Repeat("- One more case is covered.\n", 40)+"\nNext: the invoice still rounds twice.", "tax.go", 5000))
	h.writeOnBranch(folder, "login", "main", 4*day, work("Log in by link", "Mail the link.", "It is mailed.", "auth/refresh.go", 2000))
	h.writeOnBranch(folder, "feed", "main", 20*day, work("Add an RSS feed", "Use Atom.", "It is Atom now.", "feed.go", 300))
	h.clientSays("race", "waiting")
	h.clientSays("cache", "busy")
	for _, pin := range []struct{ session, text string }{
		{session: "login", text: "Refresh tokens last thirty days."},
		{session: "race", text: "Refresh tokens last ninety days."},
		{session: "tax", text: "Round only once."},
	} {
		opened, err := h.w.Open(h.path(folder, pin.session), nil)
		must(t, err)
		_, err = opened.PinText(mark + pin.text)
		must(t, err)
		_, _, err = opened.AddPin(mark+"Money is in int64 cents.", true)
		must(t, err)
		h.now = h.now.Add(time.Second)
	}
	return h, Options{Dir: folder}
}

// homeScreens are the keys that lead to each screen of the home.
var homeScreens = map[string][]string{
	"home":        nil,
	"home-folded": {"fri"},
	"home-search": {"grace", "<down>"},
	"home-pins":   {"<tab>", "<down>"},
	"home-pack":   {"<tab>", "<tab>"},
	"home-help":   {"?"},
}

func TestGoldenHome(t *testing.T) {
	for name, keys := range homeScreens {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, options := week(t, "/srv/shop", "")
			h.start(options, 80, 24).typed(keys...).matchesGolden(name)
		})
	}
}

func TestTheHomeFitsAnySizeAndHidesAllTextInBareMode(t *testing.T) {
	const mark = "Zq9"
	h, options := week(t, "/srv/"+mark, mark)
	h.w.Config.Bare = true
	h.start(options, 80, 24)
	for _, key := range strings.Fields("<down> <ctrl+r> <ctrl+n> grace <down> <ctrl+p> <tab> <down> <down> <ctrl+x> y <tab> <pgdown> <up> <esc> <esc> gra <down>") {
		h.typed(key)
		for _, size := range [][2]int{{30, 10}, {50, 20}, {91, 10}, {160, 45}} {
			h.send(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
			h.lacks(mark, "grace", ".go", "cents")
			if lines := strings.Count(h.screen(), "\n") + 1; lines != h.height {
				t.Fatalf("after %s the screen has %d lines:\n%s", key, lines, h.screen())
			}
		}
	}
}

func TestFridaysSessionIsResumedWithFourKeys(t *testing.T) {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	h, options := week(t, folder, "")
	h.start(options, 200, 24).typed("f", "r", "i").shows("Next: the invoice still rounds twice.", "Edited tax.go")
	h.typed("<ctrl+r>").shows("this resumes the session", folder, "--resume")

	h.send(tea.WindowSizeMsg{Width: 40, Height: 24})
	h.shows("--resume tax")
	h.send(tea.WindowSizeMsg{Width: 200, Height: 24})

	h.typed("<ctrl+n>").shows("Run `clamp install` first")
	h.home.Hooked = func(transcript.Client, string) bool { return true }
	h.typed("<ctrl+n>").shows("claude 'carry: tax'")
}

func TestASessionIsNotNamedAfterItsCarryPrompt(t *testing.T) {
	h, options := week(t, "/srv/shop", "")
	h.writeOnBranch("/srv/shop", "heir", "main", 0, saying("carry: tax"))
	h.writeOnBranch("/srv/shop", "busy", "main", 0, func(s *fake.Session) {
		saying("carry: feed")(s)
		saying("Now add the images.")(s)
	})
	h.start(options, 80, 24).shows("Carries: Round the tax last", "▌ Now add the images.")
	h.typed("last round").shows("2 sessions")

	h.writeOnBranch("/srv/shop", "heir", "main", 0, func(s *fake.Session) {
		saying("carry: tax")(s)
		saying("Round the last invoice too.")(s)
	})
	for range 3 {
		h.wait()
	}
	h.shows("▌ Round the last invoice too.")
}

func TestARunningSessionIsNotResumedAgain(t *testing.T) {
	h, options := week(t, "/srv/shop", "")
	h.start(options, 80, 24).typed("<ctrl+r>").shows("already running")
}

func TestTheHomeFollowsTheClients(t *testing.T) {
	h, options := week(t, "/srv/shop", "")
	h.start(options, 80, 24).shows("1 waiting for you", "needs you", "working")
	h.typed("<down>", "<down>")
	h.clientSays("race", "idle")
	h.writeOnBranch("/srv/shop", "new", "main", 0, asking("Just begun"))
	h.wait()
	h.shows("6 sessions", "Just begun", "idle", "▌ Round the tax last")
	h.lacks("needs you", "waiting for you")

	h.typed("working").shows("1 session", "They are cached.")
	h.writeOnBranch("/srv/shop", "cache", "main", 0, asking("Now the coupons"))
	h.wait()
	h.shows("You Now the coupons")
}

func TestALongAnswerScrolls(t *testing.T) {
	h, options := week(t, "/srv/shop", "")
	h.start(options, 80, 24).typed("fri").shows("more lines")
	h.typed("<shift+down>").lacks("more lines", "Edited")
	for range 30 {
		h.typed("<shift+down>")
	}
	h.shows("Have a look at tax.go first.")
}

func TestKeysTypedAheadWaitForTheHits(t *testing.T) {
	h, options := week(t, "/srv/shop", "")
	h.start(options, 80, 24)
	_, search := h.Update(keyOf("invoice"))
	h.typed("<enter>").shows("searching")
	h.run(search)
	if h.atHome || h.tab.ID != "tax" {
		t.Fatalf("the hit was not opened:\n%s", h.screen())
	}
	h.typed("<esc>").shows("> invoice", "1 hit")
}

func TestAHitGoesToTheNewestSessionIfNoneRuns(t *testing.T) {
	h := newHarness(t)
	h.writeOnBranch("/p", "old", "main", 2*day, saying("Hello"))
	h.writeOnBranch("/p", "mid", "main", day, func(s *fake.Session) { s.Prompt("Which port?"); s.Reply("It is 8443.") })
	h.writeOnBranch("/p", "new", "main", 2*time.Hour, saying("Fix the cart."))
	h.start(Options{Dir: "/p"}, 80, 24).typed("8443", "<ctrl+p>").shows("Pinned in “Fix the cart.”")
	h.typed("<ctrl+t>").shows("sent back with your next prompt")
	queued, err := h.w.Store.List("new", tags.Queued)
	if err != nil || len(queued) != 1 {
		t.Errorf("the queue is %v (%v)", queued, err)
	}
	h.typed("<ctrl+o>").shows("None of your own messages")
	h.typed("<tab>").shows("It is 8443.")
}

func TestNearHitsAreMarkedAsSuch(t *testing.T) {
	h, options := week(t, "/srv/shop", "")
	h.start(options, 80, 24).typed("invoice rounds thrice").shows("Near hits", "lacks thrice", "still rounds twice")
}

func TestLookAlikesAreFlaggedUntilOneGoes(t *testing.T) {
	h, options := week(t, "/srv/shop", "")
	h.start(options, 120, 24).shows("1 project pin", "2 pins look alike")
	h.typed("<tab>", "thirty").shows("look-alike", "Newer Refresh tokens last ninety days.")
	h.typed("<ctrl+x>", "n").shows("thirty days")
	h.typed("<ctrl+x>", "y", "<esc>").lacks("alike", "thirty")
	h.typed("ninety", "<ctrl+p>").shows("2 project pins")
	h.typed("<enter>").shows("ninety days")
	if h.atHome {
		t.Error("Enter opened no session")
	}
}

func TestPackOpensTheRowThatCostMost(t *testing.T) {
	h, options := week(t, "/srv/shop", "")
	h.start(options, 160, 45).typed("<tab>", "<tab>").shows("auth/refresh.go 2× 2 sessions", "go test 5× 5 sessions")
	h.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	h.shows("Files read most", "Noisiest commands", "Fixed overhead")
	h.lacks("feed.go")
	h.typed("<ctrl+o>").shows("feed.go")
	h.send(tea.WindowSizeMsg{Width: 160, Height: 45})
	h.typed("tax", "<enter>").shows("return s.db.Get(key)")
	if h.tab.ID != "tax" {
		t.Errorf("the open session is %q", h.tab.ID)
	}
	h.typed("<esc>").shows("Files read most")
	h.typed("<esc>", "<end>", "<enter>", "<esc>").shows("Fixed overhead")
}

func TestTheMouseTurnsPagesAndOpensASession(t *testing.T) {
	h, options := week(t, "/srv/shop", "")
	click := func(x, y int) { h.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft}) }
	h.start(options, 80, 24)
	click(69, 0)
	h.shows("The whole project")
	click(60, 0)
	click(10, 4)
	h.shows("They are cached.")
	click(10, 4)
	if h.atHome || h.tab.ID != "cache" {
		t.Errorf("a second click did not open the session:\n%s", h.screen())
	}
}

func TestASessionOnNoBranchShowsNone(t *testing.T) {
	h := newHarness(t)
	h.writeOnBranch("/p", "one", "HEAD", 2*time.Hour, asking("Fix the cart."))
	h.start(Options{Dir: "/p", AlwaysPick: true}, 80, 24).shows("Fix the cart.")
	h.lacks("HEAD")
}

func TestTheHomeGroupsWorktreesUnderTheirProject(t *testing.T) {
	h := newHarness(t)
	top, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	repository := filepath.Join(top, "shop")
	worktree := filepath.Join(top, "hotfix")
	gitDir := filepath.Join(repository, ".git", "worktrees", "hotfix")
	for path, text := range map[string]string{
		filepath.Join(gitDir, "commondir"): "../..",
		filepath.Join(gitDir, "gitdir"):    filepath.Join(worktree, ".git"),
		filepath.Join(worktree, ".git"):    "gitdir: " + gitDir,
	} {
		must(t, home.WriteFile(path, []byte(text), home.FileMode))
	}
	h.writeOnBranch(worktree, "w", "fix/cart", 2*time.Hour, asking("Mend the cart"))
	h.writeOnBranch(repository, "m", "trunk", 3*time.Hour, asking("Add a feed"))

	h.start(Options{Dir: "/elsewhere"}, 80, 24).shows("1 project", "2 sessions")
	h.typed("<enter>").shows("2 sessions", "fix/cart · in hotfix", "trunk")
	h.typed("trunk").shows("1 session", "Add a feed")
	h.typed("xyz").shows("Nothing has those words")

	h.start(Options{Dir: worktree, AlwaysPick: true}, 80, 24).shows("Mend the cart", "Add a feed")
	h.theme.Bare = true
	h.typed("<down>").lacks("cart", "trunk", "hotfix", "shop")
}

func TestAProjectChosenEarlyHasAllItsSessions(t *testing.T) {
	h := newHarness(t)
	for i := range 70 {
		h.writeOnBranch("/many", fmt.Sprint(i), "trunk", time.Duration(2+i)*time.Hour, asking("Task"))
	}
	h.start(Options{Dir: "/elsewhere"}, 80, 24)
	must(t, h.openFirst())
	h.typed("<enter>").shows("many · 70 sessions")
}

// BenchmarkHome is the time from the start until 5,000 sessions are read, listed, filtered and searched.
func BenchmarkHome(b *testing.B) {
	h := newHarness(b)
	for i := range 5000 {
		h.writeOnBranch("/many", fmt.Sprint(i), "trunk", time.Duration(2+i)*time.Hour, asking(fmt.Sprint("Get task ", i, ".")))
	}
	for name, dir := range map[string]string{"sessions": "/many", "projects": "/elsewhere"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				h.start(Options{Dir: dir}, 80, 24).typed("task 4999.").shows("Get task 4999.")
			}
		})
	}
}
