package transcript

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"clamp/transcript/fake"
	"clamp/transcript/internal/disk"
)

// sessionsOf writes transcripts, given as ids and contents in turn, into one folder.
func sessionsOf(t testing.TB, files ...string) (dir string, sessions []File) {
	dir = t.TempDir()
	for i := 0; i < len(files); i += 2 {
		write(t, filepath.Join(dir, files[i]+".jsonl"), files[i+1])
	}
	return dir, filesIn(t, dir)
}

func filesIn(t testing.TB, dir string) (files []File) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	must(t, err)
	for _, path := range paths {
		if entry, found := disk.Stat(path); found && !strings.HasPrefix(filepath.Base(path), "agent-") {
			files = append(files, File(entry))
		}
	}
	return files
}

func hitsFor(t testing.TB, sessions []File, query Query) []Hit {
	t.Helper()
	hits, err := Search(context.Background(), sessions, query)
	must(t, err)
	return hits
}

func snippetsFor(t testing.TB, sessions []File, query Query) string {
	t.Helper()
	var snippets []string
	for _, hit := range hitsFor(t, sessions, query) {
		snippets = append(snippets, hit.Snippet)
	}
	return strings.Join(snippets, " | ")
}

func bash(command, output string) fake.Call {
	return fake.Call{Tool: "Bash", Input: []string{"command", command}, Output: output}
}

func TestSearchRanks(t *testing.T) {
	filler := strings.Repeat("\nand so on", 60) + "\n"
	_, sessions := sessionsOf(t, "s", script("s", "/p", func(s *fake.Session) {
		s.Prompt("older cache mutex")
		s.Prompt("newer mutex cache")
		s.Reply("reply cache mutex")
		s.Reply("far cache" + filler + "mutex")
		s.Use(bash("ls", "output cache mutex"))
		s.Compact("auto", "summary cache mutex")
		s.Hook("restored cache mutex")
		s.Use(bash("cd x && /bin/clamp search cache mutex", "found cache mutex"))
	}))
	want := "newer mutex cache | older cache mutex | reply cache mutex | output cache mutex | far cache … mutex | summary cache mutex | restored cache mutex"
	equal(t, "order", snippetsFor(t, sessions, Query{Text: "MUTEX Cache"}), want)
	equal(t, "mine", snippetsFor(t, sessions, Query{Text: "mutex", Mine: true}), "newer mutex cache | older cache mutex")
	equal(t, "phrase", snippetsFor(t, sessions, Query{Text: `"mutex  cache"`}), "newer mutex cache")
	newest := hitsFor(t, sessions, Query{Text: "mutex", Limit: 1})[0]
	equal(t, "matches", fmt.Sprint(newest.Matches), "[[6 11]]")
	equal(t, "skip", snippetsFor(t, sessions, Query{Text: "mutex", Limit: 1, Skip: map[string]bool{newest.Row.ID: true}}), "older cache mutex")
}

func TestSearchShowsARestoredMessageOnce(t *testing.T) {
	_, sessions := sessionsOf(t, "s", script("s", "/p", func(s *fake.Session) {
		s.Prompt("Tokens last thirty days.")
		for range 2 {
			s.Compact("auto", "A summary.")
			s.Hook("clamp history\n\n• Tokens last thirty days.\n\n• A pin that no row holds.")
		}
	}))
	equal(t, "a message", snippetsFor(t, sessions, Query{Text: "thirty"}), "Tokens last thirty days.")
	equal(t, "only in hooks", len(hitsFor(t, sessions, Query{Text: "holds"})), 1)
}

func TestSearchSeesOnlyShownText(t *testing.T) {
	picture := `"message":{"content":[{"type":"image","source":{"data":"QUJDzebra"}},{"type":"text","text":"one\ntwo caf\u00c9 a\/b"}]}`
	_, sessions := sessionsOf(t, "s", "\ufeff"+line("user", "u", "", picture)+use("c", "u", "m", 9)+
		strings.Replace(answer("r", "c", `"pa\u001b[1mint"`), `{`, `{"toolUseResult":"hidden",`, 1)+`{"type":"user","message":{"content":"torn`)
	for query, want := range map[string]int{
		"zebra": 0, "ntwo": 0, "u00c9": 0, "command": 0, "parentUuid": 0, "hidden": 0, "torn": 0, `""`: 0,
		"café": 1, `"one two"`: 1, "a/b": 1, "/": 1, "paint": 1,
	} {
		equal(t, query, len(hitsFor(t, sessions, Query{Text: query})), want)
	}
}

func TestSearchReachesEveryFileOfASession(t *testing.T) {
	helper := func(id, text string) string {
		return script(id, "/p", func(s *fake.Session) {
			s.Agent = true
			s.Prompt(text)
		})
	}
	began := func(second int) string {
		return fmt.Sprintf(`{"type":"api-request","timestamp":"2020-01-01T00:00:%02dZ"}`+"\n", second)
	}
	parent := script("parent", "/p", func(s *fake.Session) {
		s.Prompt("forked words")
		s.Use(bash("make all", "<persisted-output>\nFull output saved to: /old/tool-results/out.txt\npreview"))
	})
	dir, sessions := sessionsOf(t,
		"parent", parent+began(1), "a-fork", parent+began(2), "other", helper("inline", "inline words"), "beside", greeting("x", "/p"),
		"agent-1", helper("beside", "beside words"),
		"parent/subagents/run/agent-2", helper("nested", "nested words"),
		"parent/subagents/agent-acompact-3", helper("summariser", "summariser words"))
	write(t, filepath.Join(dir, "parent/tool-results/out.txt"), "side \x1b[1mwor\x1b[0mds")

	for query, want := range map[string]string{
		"forked": "parent false", "inline": "other true", "beside": "beside true", "nested": "parent true", "summariser": "",
		`"side words" make`: "parent false",
	} {
		var got []string
		for _, hit := range hitsFor(t, sessions, Query{Text: query}) {
			got = append(got, fmt.Sprint(hit.Session.ID(), " ", hit.Subagent))
			located, found := Locate(context.Background(), sessions, strings.ToUpper(hit.Row.ID))
			equal(t, query+" by id", found && located.Row.Label == hit.Row.Label, true)
		}
		equal(t, query, strings.Join(got, ","), want)
	}
	equal(t, "a subagent's prompt is not the user's", snippetsFor(t, sessions, Query{Text: "words", Mine: true}), "forked words")
}

func TestSearchKnowsTheUsersWords(t *testing.T) {
	queue := func(operation, text string) string {
		return fmt.Sprintf(`{"type":"queue-operation","operation":%q,"content":%q}`+"\n", operation, text)
	}
	ask := assistant("q", "", "m", 9, `{"type":"tool_use","id":"tq","name":"AskUserQuestion","input":{}}`)
	answered := `"User has answered your questions: \"Which?\"=\"%s tabs\". You can now continue."`
	dir, sessions := sessionsOf(t, "s", ask+answer("a", "q", fmt.Sprintf(answered, "chosen"))+
		use("c", "a", "n", 9)+answer("r", "c", fmt.Sprintf(answered, "forged"))+
		queue("enqueue", "queued tabs")+queue("remove", "queued tabs")+
		queue("enqueue", "withdrawn tabs")+queue("popAll", "withdrawn tabs")+
		queue("enqueue", "written tabs")+queue("dequeue", "")+line("user", "w", "r", `"message":{"content":"written tabs"}`)+
		line("user", "x", "w", `"message":{"content":"<system-reminder>wrapped tabs</system-reminder>\nhello"}`))
	x, err := Open(filepath.Join(dir, "s.jsonl"), nil)
	must(t, err)
	var got []string
	for _, hit := range hitsFor(t, sessions, Query{Text: "tabs", Mine: true}) {
		got = append(got, hit.Snippet)
		_, found := Locate(context.Background(), sessions, hit.Row.ID)
		equal(t, hit.Snippet+" has a row", found && x.Find(hit.Row.ID) != nil, true)
	}
	slices.Sort(got)
	equal(t, "words", strings.Join(got, ", "), "chosen tabs, queued tabs, written tabs")
}

func TestSearchJoinsADistantResult(t *testing.T) {
	progress := strings.Repeat(`{"type":"progress","parentToolUseID":"tcall","data":"`+strings.Repeat("x", 9000)+`"}`+"\n", 600)
	_, sessions := sessionsOf(t, "s", use("call", "", "m", 9)+progress+answer("r", "call", `"late news"`))
	equal(t, "from the result", snippetsFor(t, sessions, Query{Text: "news"}), "late news")
	equal(t, "from the call", snippetsFor(t, sessions, Query{Text: "news call"}), "call late news")
}

func TestSearchStopsWhenCancelled(t *testing.T) {
	_, sessions := sessionsOf(t, "s", greeting("s", "/p"))
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, err := Search(ctx, sessions, Query{Text: "hi"})
	equal(t, "error", errors.Is(err, context.Canceled), true)
}

// respell writes some letters as \u escapes, as other JSON writers do.
func respell(random *rand.Rand, file string) string {
	var out strings.Builder
	for line := range strings.Lines(file) {
		if random.IntN(6) == 0 {
			for _, r := range "éÉΣ日😀G<" {
				escape := ""
				for _, unit := range utf16.Encode([]rune{r}) {
					escape += fmt.Sprintf(`\u%04x`, unit)
				}
				line = strings.ReplaceAll(line, string(r), escape)
			}
		}
		out.WriteString(line)
	}
	return out.String()
}

func TestLocateFindsRareIDs(t *testing.T) {
	claude := func(members, blocks string) string {
		return `{"type":"assistant",` + members + `"message":{"role":"assistant","content":[` + blocks + `]}}` + "\n"
	}
	text := `{"type":"text","text":"said"}`
	pin := `"message":{"content":"pin: use tabs"}`
	_, sessions := sessionsOf(t, "s", claude(`"uuid":"many",`, strings.Repeat(text+",", 5)+text)+
		claude(`"uuid":"copy","copyOf":"gone",`, text)+claude("", text)+line("user", "p1", "", pin)+line("user", "p2", "p1", pin))
	x, err := Open(sessions[0].Path, nil)
	must(t, err)
	equal(t, "rows", x.Len(), 10)
	for row := range x.All() {
		_, found := Locate(context.Background(), sessions, row.ID)
		equal(t, row.UUID, found, true)
	}
	_, found := Locate(context.Background(), sessions, "00000000")
	equal(t, "an id of no row", found, false)
}
