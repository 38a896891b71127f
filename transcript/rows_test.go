package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"clamp/transcript/fake"
	"clamp/transcript/internal/lines"
)

func TestRowsOfOneRecord(t *testing.T) {
	user := func(extra, content string) string {
		return line("user", "u", "", extra+`"message":{"content":`+content+`}`)
	}
	attachment := func(rest string) string { return line("attachment", "a", "", `"attachment":`+rest) }
	call := func(name, input string) string {
		return assistant("a", "", "m", 9, `{"type":"tool_use","id":"t","name":"`+name+`","input":`+input+`}`)
	}
	for record, want := range map[string]string{
		user("", `[{"type":"text","text":"<ide_opened_file>x.go</ide_opened_file>"},{"type":"text","text":"fix it"}]`): "context System x.go: <ide_opened_file>x.go</ide_opened_file>|prompt You fix it: fix it",
		user("", `[{"type":"image","source":{"data":"AAAA"}}]`):                                                        "prompt You [image]: [image]",
		user("", `"half \ud83d pair \u001b[2Jhere"`):                                                                   "prompt You half \ufffd pair here: half \ufffd pair here",
		user("", `"<div> is broken"`):                                                                                  "prompt You <div> is broken: <div> is broken",
		user(`"isMeta":true,`, `"caveat"`):                                                                             "context System caveat: caveat",
		user("", `"[Request interrupted by user]"`):                                                                    "context System [Request interrupted by user]: [Request interrupted by user]",
		attachment(`{"type":"hook_additional_context","content":["one","two"]}`):                                       "context Hook one two: one\ntwo",
		attachment(`{"type":"hook_system_message","content":"for the user"}`):                                          "",
		attachment(`{"type":"file","filename":"a.txt","content":{"type":"text","file":{"content":"body"}}}`):           "context File a.txt: body",
		assistant("a", "", "m", 9, `{"type":"text","text":"\n\n"}`):                                                    "",
		assistant("a", "", "m", 9, `{"type":"thinking","thinking":"","signature":"s"}`):                                "thinking Think (not recorded): ",
		call("Edit", `{"old_string":"a\nb","file_path":"/x.go","new_string":"c"}`):                                     "tool Edit /x.go: old_string:\na\nb\nfile_path: /x.go\nnew_string:\nc",
		call("mcp__db__query", `{"limit":3,"sql":"select 1"}`):                                                         "tool MCP db query select 1: limit: 3\nsql: select 1",
	} {
		x := indexOf(t, record)
		var got []string
		for row := range x.All() {
			got = append(got, fmt.Sprintf("%s %s %s: %s", row.Kind, row.Name(), row.Label, textOf(t, x, row)))
		}
		equal(t, record, strings.Join(got, "|"), want)
	}
}

func TestIDsNeverChange(t *testing.T) {
	equal(t, "id", indexOf(t, prompt("u1", "")).At(0).ID, NewID("u1", 0))
	equal(t, "derivation", NewID("u1", 0), "fy3w66d7")
}

func TestTitle(t *testing.T) {
	custom := `{"type":"custom-title","customTitle":"mine"}` + "\n"
	generated := `{"type":"ai-title","aiTitle":"made"}` + "\n"
	for want, file := range map[string]string{"u1": prompt("u1", ""), "made": prompt("u1", "") + generated, "mine": custom + prompt("u1", "") + generated} {
		x := indexOf(t, file)
		equal(t, "index", x.Title(), want)
		equal(t, "glance", File{Path: x.Path}.Glance().Title, want)
	}
}

func TestATitleFarFromBothEnds(t *testing.T) {
	filler := line("user", "f", "u1", `"message":{"content":"`+strings.Repeat(`\"customTitle\" `, 20_000)+`"}`) + reply("a", "f", 9)
	for want, middle := range map[string]string{"": "", "made": `{"type":"ai-title","aiTitle":"made"}`, "mine": `{"type":"custom-title","customTitle":"mine"}`} {
		x := indexOf(t, prompt("u1", ""), filler, middle+"\n", filler)
		equal(t, "title", File{Path: x.Path}.GivenTitle(), want)
	}
}

func TestACommandIsTheTitleUntilThereIsAPrompt(t *testing.T) {
	command := func(name string) string {
		return line("user", name, "", `"message":{"content":"<command-name>/`+name+`</command-name>"}`)
	}
	commands := command("clear") + command("review") + command("model")
	for want, file := range map[string]string{"/review": commands, "u1": commands + prompt("u1", "model")} {
		x := indexOf(t, file)
		equal(t, "titles", [2]string{x.Title(), File{Path: x.Path}.Glance().Title}, [2]string{want, want})
	}
}

func TestOneLongRunDoesNotSetThePace(t *testing.T) {
	x := indexOf(t, script("s", "/p", func(s *fake.Session) {
		for _, size := range []int{3200, 320_000, 3200, 3200} {
			s.Prompt("Go")
			s.Reply(strings.Repeat("x", size))
		}
	}))
	equal(t, "tokens a prompt", x.TokensPerPrompt(), 1002)
}

func TestSideFileIsFoundBesideTheTranscriptAndNowhereElse(t *testing.T) {
	preview := func(path string) string { return `"<persisted-output>\nFull output saved to: ` + path + `\n\nPreview"` }
	x := indexOf(t, use("c1", "", "m", 9), answer("r1", "c1", preview("/moved/s/tool-results/big.txt")),
		use("c2", "r1", "m2", 9), answer("r2", "c2", preview("/x/tool-results/../secret.txt")))
	write(t, filepath.Join(filepath.Dir(x.Path), "s", "tool-results", "big.txt"), "all of it")
	write(t, filepath.Join(filepath.Dir(x.Path), "s", "secret.txt"), "hidden")
	equal(t, "text", textOf(t, x, x.At(0)), "$ c1\n\nall of it")
	equal(t, "falls back on the preview", strings.HasSuffix(textOf(t, x, x.At(1)), "Preview"), true)
}

func TestHugeLine(t *testing.T) {
	output := strings.Repeat("x", 16<<20)
	x := indexOf(t, use("c1", "", "m", 9), answer("r1", "c1", `"`+output+`"`), prompt("u2", "r1"))
	equal(t, "rows", sketch(x), "c1 u2")
	equal(t, "length", len(textOf(t, x, x.At(0))), len("$ c1\n\n")+len(output))
}

func TestLinesPastTheLimitsAreSkipped(t *testing.T) {
	deep := line("user", "d", "u1", `"message":{"content":`+strings.Repeat(`[{"content":`, 20_000)+"1"+strings.Repeat("}]", 20_000)+"}")
	path := write(t, filepath.Join(t.TempDir(), "s.jsonl"), prompt("u1", "")+deep)
	must(t, os.Truncate(path, 2*lines.MaxLine))
	extend(t, path, "\n"+prompt("u2", "u1"))
	x, err := Open(path, nil)
	must(t, err)
	equal(t, "rows", sketch(x), "u1 u2")
	equal(t, "skipped", x.Skipped(), 2)
}

func TestSavedByAnEditor(t *testing.T) {
	clean := prompt("u1", "") + reply("a1", "u1", 100)
	for name, file := range map[string]string{
		"byte order mark": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "no last line end": strings.TrimSpace(clean),
		"spaced": strings.ReplaceAll(clean, `":`, `" : `), "escaped": strings.ReplaceAll(clean, `"u1"`, `"\u00751"`),
	} {
		x := indexOf(t, file)
		equal(t, name, fmt.Sprint(sketch(x), x.Context, x.Skipped(), textOf(t, x, x.At(0))), "u1 a1100 0u1")
	}
}

func TestNoTranscript(t *testing.T) {
	for file, want := range map[string]string{
		"# Notes\n": "no conversation records", `{"name":"package"}`: "no conversation records", "{\n\"type\": \"user\"\n}\n": "no conversation records",
		"\xff\xfe{\x00\"\x00": "UTF-16", strings.Repeat(strings.TrimSpace(prompt("u", ""))+"\r", 2): "bare CR",
	} {
		if _, err := Open(write(t, filepath.Join(t.TempDir(), "x"), file), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
	equal(t, "rows in a file that has only begun", indexOf(t, `{"type":"mo`).Len(), 0)
}

func TestSizes(t *testing.T) {
	image := `[{"type":"image","source":{"data":"` + strings.Repeat("A", 400_000) + `"}}]`
	x := indexOf(t, prompt("u1", ""), use("c1", "u1", "m1", 20_000), answer("r1", "c1", `"`+strings.Repeat("x", 3100)+`"`),
		use("c2", "r1", "m2", 21_234), answer("r2", "c2", `"short"`), use("c3", "r2", "m3", 60_000), answer("r3", "c3", image))
	equal(t, "a call with its result is the growth", fmt.Sprint(x.At(1).Tokens, x.At(1).Measured), "1234 true")
	equal(t, "growth beyond belief is not used", x.At(2).Tokens < 200 && !x.At(2).Measured, true)
	equal(t, "base64 is not text", x.At(3).Tokens/100, 16)
	equal(t, "heaviest", x.Heaviest(2)[1], x.At(1))
	equal(t, "weights", fmt.Sprint(x.Weights()), fmt.Sprint([]Weight{{Category: Shell, Tokens: 1234 + x.At(2).Tokens}, {Category: Conversation, Tokens: 1}, {Category: Overhead, Tokens: 60_000 - 1235 - x.At(2).Tokens}}))
}

func TestHiddenThinkingGetsTheUnseenOutput(t *testing.T) {
	x := indexOf(t, line("assistant", "a", "", `"version":"2.1.100","message":{"id":"m","content":[{"type":"thinking","thinking":""},`+
		`{"type":"text","text":"Yes"}],"usage":{"input_tokens":100,"output_tokens":901}}`))
	equal(t, "sizes", [2]int{x.At(0).Tokens, x.At(1).Tokens}, [2]int{900, 1})
}

func TestSubagents(t *testing.T) {
	x := indexOf(t, prompt("u1", ""))
	dir := filepath.Join(strings.TrimSuffix(x.Path, ".jsonl"), "subagents")
	path := write(t, filepath.Join(dir, "agent-1.jsonl"), script("a", "/p", func(s *fake.Session) {
		s.Agent = true
		s.Tokens = 5000
		s.Prompt("Look")
		s.Use(fake.Call{Tool: "Read"})
	}))
	write(t, filepath.Join(dir, "agent-acompact-1.jsonl"), prompt("u1", ""))
	equal(t, "subagents, without the summariser", len(x.Subagents(nil)), 1)
	agent := x.Subagents(nil)[0]
	equal(t, "agent", fmt.Sprint(agent.Task, agent.Context, agent.State(agent.Modified)), "Look5002working")

	write(t, filepath.Join(dir, "agent-1.meta.json"), `{"description":"Find it","finished":true}`)
	agent = x.Subagents(nil)[0]
	equal(t, "with its meta file", agent.Task+" "+agent.State(agent.Modified), "Find it done")
	own, err := Open(path, nil)
	must(t, err)
	equal(t, "its rows", sketch(own), "Look Read")
}

func TestARowStaysSmall(t *testing.T) {
	if size := reflect.TypeFor[Row]().Size(); size > 184 {
		t.Errorf("a row takes %d bytes; a million of them no longer fit in 350 MB", size)
	}
}
