package tui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript/fake"
	"clamp/tui/internal/render"
)

var (
	update   = flag.Bool("update", false, "rewrite the golden screens")
	coloured = flag.String("coloured", "", "also write the screens with their colours into this `folder`")
)

// shop is a tagged session that has been compacted, with a subagent and two neighbours. Mark is added to all its text.
func shop(t testing.TB, mark string) (*harness, Options) {
	h, project := newHarness(t), "/srv/"+mark+"shop"
	path := h.path(project, "11111111")
	call := func(tool, key, value string, size int) fake.Call {
		return fake.Call{Tool: tool, Input: []string{key, value + mark}, Output: strings.Repeat(mark+"1\treturn s.db.Get(\"token\") // "+tool+"\n", size)}
	}
	read := func(name string, size int) fake.Call { return call("Read", "file_path", project+"/"+name, size) }
	kinds := map[string]tags.Kind{}
	s := h.write(path, project, 0, func(s *fake.Session) {
		s.Title(mark + "Fix token refresh race")
		kinds[s.Prompt(mark+"Never edit migrations 001-014: they ran in production.")] = tags.Pin
		s.Prompt(mark + "From now on, keep money in int64 cents.")
		for i := range 12 {
			s.Use(read(fmt.Sprintf("auth/part%d.go", i), 700+i*70))
		}
		kinds[s.Reply(mark+"Auth stays stateless, with refresh_token in Redis for 30 days.")] = tags.Arch
		kinds[s.Reply(mark+"RotateToken in auth/store.go leaves a 40 ms gap.")] = tags.Bug
	})
	tagAll := func() *session.Session {
		opened, err := h.w.Open(path, nil)
		must(t, err)
		for row := range opened.Index.All() {
			if kind := kinds[row.UUID]; kind != tags.None {
				must(t, opened.Mark(session.Edit{Kind: kind, Note: new(map[tags.Kind]string{tags.Pin: mark + "settled"}[kind])}, row))
			}
		}
		return opened
	}
	pins := tagAll().Pins()
	s.Compact("auto", mark+"Auth is stateless; refresh_token is in Redis for 30 days.")
	s.Hook(compactgen.KeepList(pins).Text)
	s.Prompt(mark + "Carry on, and check the other callers.")
	s.Think(mark + "The store comes first.")
	s.Use(read("auth/store.go", 1500))
	failing := call("Bash", "command", "go test ./auth/...", 900)
	failing.Failed = true
	kinds[s.Use(failing)] = tags.Drop
	s.Use(call("Grep", "pattern", "RotateToken", 300))
	s.Use(call("mcp__"+mark+"db__query", "sql", "select 1", 200))
	s.Use(call(mark+"Custom", "what", "anything", 50))
	s.Use(call("Agent", "description", "Find the callers", 100))
	s.Use(read("auth/store.go", 1600))
	s.Reply(mark + "## The fix\n\nWrite the **new** token first, so that `Get` always finds one:\n\n```go\ns.Set(next, user) // then expire the old\n```")
	opened := tagAll()
	_, err := opened.SaveFromTags()
	must(t, err)
	must(t, os.Chtimes(path, noon, noon))

	h.write(filepath.Join(strings.TrimSuffix(path, ".jsonl"), "subagents", "agent-1.jsonl"), project, 0, func(s *fake.Session) {
		s.Agent = true
		s.Prompt(mark + "Find the callers")
		s.Use(read("web/session.go", 400))
		s.Reply(mark + "There are three.")
	})
	h.writeNeighbours(project, mark)
	return h, Options{Path: path}
}

// writeNeighbours adds an old session to a project, and a recent one to another.
func (h *harness) writeNeighbours(project, mark string) {
	for i, other := range []string{project, "/srv/" + mark + "blog"} {
		h.write(h.path(other, fmt.Sprint("2222222", i)), other, time.Duration(1-i)*72*time.Hour+5*time.Minute, func(s *fake.Session) {
			s.Prompt(mark + "Add an RSS feed")
			s.Reply(mark + "Done.")
		})
	}
}

// screens are the keys that lead to each screen.
var screens = map[string][]string{
	"turns":     nil,
	"search":    {"/", "gap", "<enter>", "vk"},
	"fold":      {"k", "<right>", "jj"},
	"rows":      {"o"},
	"lesson":    {"xd"},
	"sentence":  {"P"},
	"reading":   {"<enter>"},
	"parts":     {"2w"},
	"pack":      {"2"},
	"subagent":  {"2", "<right>", "<enter>"},
	"keep":      {"3"},
	"preview":   {"3w"},
	"lost":      {"4"},
	"gone":      {"4or"},
	"suggested": {"n"},
	"excerpt":   {"evjj"},
	"compose":   {"g"},
	"exact":     {"gw"},
	"help":      {"?"},
	"sessions":  {"<esc>"},
	"projects":  {"<esc>", "<esc>"},
}

var sizes = [][2]int{{50, 20}, {80, 24}, {160, 45}}

func TestGoldenScreens(t *testing.T) {
	for name, keys := range screens {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, options := shop(t, "")
			h.start(options, 80, 24).typed(keys...).matchesGolden(name)
		})
	}
}

// matchesGolden compares the screen, at each size, with the file that has a name.
func (h *harness) matchesGolden(name string) {
	got := ""
	for _, size := range sizes {
		h.send(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
		got += fmt.Sprintf("== %dx%d\n%s\n", size[0], size[1], regexp.MustCompile(`(?m) +$`).ReplaceAllString(h.screen(), ""))
		if *coloured != "" {
			must(h, os.WriteFile(filepath.Join(*coloured, fmt.Sprintf("%s-%d.ansi", name, size[0])), []byte(h.View()), 0o600))
		}
	}
	golden := filepath.Join("..", "testdata", "screens", name+".txt")
	if *update {
		must(h, os.WriteFile(golden, []byte(got), 0o600))
	}
	if want, _ := os.ReadFile(golden); got != string(want) {
		h.Errorf("the screens differ from %s; -update accepts them:\n%s", golden, got)
	}
}

// Whatever is pressed, at whatever size, the app must stay inside the terminal, and in bare mode show no text of the user's.
func TestAnyKeysInBareMode(t *testing.T) {
	const mark = "Zq9"
	keys := strings.Fields("p P W . o R d a v x u m e r g f F s n N y w + / ? J K [ ] j k k k 1 2 3 4 S <enter> <enter> <esc> <esc> <home> <end> <tab> <right> <pgup> <space>")
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, bare := rand.New(rand.NewPCG(seed, 6)), seed%2 == 0
			h, options := shop(t, mark)
			h.w.Config.Bare = bare
			check := func(pressed string) {
				if lines := strings.Split(h.screen(), "\n"); len(lines) != h.height || render.Width(lines[random.IntN(len(lines))]) > h.width {
					t.Fatalf("after %s the screen is not %dx%d:\n%s", pressed, h.width, h.height, h.screen())
				}
				if leaked := regexp.MustCompile(`(?i)` + mark + `|shop|auth|redis|rotate|migration|\.go|callers|settled`).FindString(h.screen()); bare && leaked != "" {
					t.Fatalf("after %s bare mode shows %q:\n%s", pressed, leaked, h.screen())
				}
			}
			for name, path := range screens {
				h.start(options, 160, 45).typed(path...)
				check(name)
			}
			h.start(options, 80, 24)
			for range 600 {
				if random.IntN(15) == 0 {
					h.send(tea.WindowSizeMsg{Width: 1 + random.IntN(170), Height: 1 + random.IntN(50)})
				}
				h.send(tea.MouseMsg{X: random.IntN(h.width), Y: random.IntN(h.height), Button: tea.MouseButton(random.IntN(30))})
				key := keys[random.IntN(len(keys))]
				h.typed(key)
				check(key)
			}
		})
	}
}
