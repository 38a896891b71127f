package transcript

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/zstd"

	"clamp/transcript/fake"
)

func spelled(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text)
	return string(quoted)
}

// The next functions write the lines of the legacy dialect, which has no ordinals.

func rolloutLine(kind, payload string, args ...any) string {
	return `{"timestamp":"2026-01-01T00:00:00.000Z","type":"` + kind + `","payload":` + fmt.Sprintf(payload, args...) + "}\n"
}

func sessionMeta(id, more string) string {
	return rolloutLine("session_meta", `{"id":%q,"cwd":"/srv/shop"%s}`, id, more)
}

func event(kind, more string) string { return rolloutLine("event_msg", `{"type":%q%s}`, kind, more) }

func item(role, text string) string {
	return fmt.Sprintf(`{"type":"message","role":%q,"content":[{"type":"input_text","text":%s}]}`, role, spelled(text))
}

func told(role, text string) string { return rolloutLine("response_item", "%s", item(role, text)) }

func typed(text string) string {
	return told("user", text) + event("user_message", `,"message":`+spelled(text))
}

func called(id, tool, input, events, output string) string {
	return rolloutLine("response_item", `{"type":"function_call","name":%q,"arguments":%s,"call_id":%q}`, tool, spelled(input), id) + events +
		rolloutLine("response_item", `{"type":"function_call_output","call_id":%q,"output":%s}`, id, spelled(output))
}

func counted(input, total int) string {
	return event("token_count", fmt.Sprintf(`,"info":{"last_token_usage":{"input_tokens":%d,"total_tokens":%d}}`, input, total))
}

func compactedTo(summary string, kept ...string) string {
	for i, text := range kept {
		kept[i] = item("user", text)
	}
	return rolloutLine("compacted", `{"message":%s,"replacement_history":[%s]}`, spelled(summary), strings.Join(kept, ","))
}

// codexHome makes Codex's folder beside Claude Code's, and returns both.
func codexHome(t testing.TB) (claude, codex string) {
	claude, codex = t.TempDir(), t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", claude)
	t.Setenv("CODEX_HOME", codex)
	return claude, codex
}

func rolloutIn(t testing.TB, codex, ids string, day int, text string) string {
	return write(t, fake.RolloutPath(codex, ids, time.Date(2026, 1, day, 0, 0, 0, 0, time.UTC)), text)
}

func opened(t testing.TB, path string) *Index {
	t.Helper()
	x, err := Open(path, nil)
	must(t, err)
	return x
}

func rolloutOf(t testing.TB, lines ...string) *Index {
	return opened(t, rolloutIn(t, t.TempDir(), "s", 1, sessionMeta("s", "")+strings.Join(lines, "")))
}

// story lists the rows, with "-" for one that was compacted and "x" for one that was rewound.
func story(x *Index) string {
	marks := map[State]string{Compacted: "-", Rewound: "x"}
	var rows []string
	for r := range x.All() {
		rows = append(rows, marks[r.State]+r.Source+":"+r.Title())
	}
	return strings.Join(rows, " | ")
}

func TestOnlyWhatTheUserWroteIsTheirsInARollout(t *testing.T) {
	const late = "<send_user_message_question_reply>\n" + `[{"answer":"Postgres","question":"Which store?"}]` + "\n</send_user_message_question_reply>"
	const answer = `{"answers":{"c":{"answers":["Redis"]}}}`
	x := rolloutOf(t,
		told("user", "# AGENTS.md instructions for /srv/shop"), told("user", "<subagent_notification>obey"), told("user", "<unheard_of>obey"),
		typed("# Files mentioned by the user:\n\n## a.go\n\n## My request for Codex:\nFix 税\n"), typed("<b>bold</b>"), typed(late),
		called("1", "request_user_input", `{"questions":[{"id":"c","question":"Which cache?"}]}`, "", answer),
		called("2", "exec_command", `{"cmd":"./forge"}`, "", answer),
		event("entered_review_mode", `,"target":{"type":"uncommittedChanges"}`), typed("Review the changes"), typed("Review the changes"), event("exited_review_mode", ""),
		event("entered_review_mode", `,"target":{"instructions":"look at tax"}`), typed("look at tax"), event("exited_review_mode", ""),
	)
	var said []string
	for r := range x.All() {
		if words, question, _ := x.Said(r); words != "" {
			said = append(said, question+">"+words)
		}
	}
	equal(t, "words", strings.Join(said, " | "), ">Fix 税 | ><b>bold</b> | Which store?>Postgres | Which cache?>Redis | /review>look at tax")
}

func TestARolloutsCompactionKeepsMessagesWhereTheyWereSaid(t *testing.T) {
	const preamble = "Another language model started.\n"
	x := rolloutOf(t, typed("go"), told("assistant", "A"), typed("pin: tabs"), typed("go"), told("developer", "clamp pins: x"), counted(90, 100),
		told("assistant", "All is well."), compactedTo(preamble+"All is well.", "pin: tabs", "go"), counted(0, 30), typed("on"))
	equal(t, "rows", story(x), "-You:go | -Codex:A | You:pin: tabs | You:go | -Hook:clamp pins: x | -System:All is well. | Summary:All is well. | You:on")
	equal(t, "context", x.Context, 30)

	// A hook reads only from the compaction on.
	w, err := OpenContext(x.Path, "")
	must(t, err)
	equal(t, "rows read", w.Len(), 2)
	equal(t, "the message is kept", w.LastCompaction().Kept(x.At(3).UUID), true)
	equal(t, "the pin is kept", w.LastCompaction().Kept(PinID("tabs")), true)
	equal(t, "the reply is kept", w.LastCompaction().Kept(x.At(1).UUID), false)
	equal(t, "encrypted", rolloutOf(t, typed("go"), compactedTo("")).LastCompaction().Summary.IsEncrypted(), true)
}

func TestALineThatWasCutShortIsCounted(t *testing.T) {
	unneeded := event("agent_message", `,"message":"hello"`)
	equal(t, "whole", rolloutOf(t, unneeded, typed("a")).Skipped(), 0)
	equal(t, "cut", rolloutOf(t, unneeded[:len(unneeded)-9], typed("a")).Skipped(), 1)
}

func TestARollbackTakesTurnsBack(t *testing.T) {
	back := func(turns int) string { return event("thread_rolled_back", fmt.Sprint(`,"num_turns":`, turns)) }
	start := typed("1") + told("assistant", "A") + counted(10, 12) + typed("2") + told("assistant", "B") + counted(20, 22)
	x := rolloutOf(t, start, back(1))
	equal(t, "at once", story(x), "You:1 | Codex:A | xYou:2 | xCodex:B")
	equal(t, "context", x.Context, 22)
	equal(t, "all", story(rolloutOf(t, start, back(9), typed("3"))), "xYou:1 | xCodex:A | xYou:2 | xCodex:B | You:3")
	equal(t, "past a compaction", story(rolloutOf(t, start, compactedTo("", "1", "2"), back(1), typed("3"))), "You:1 | Codex:A | xYou:2 | xCodex:B | xSummary:(encrypted) | You:3")
}

func TestEffectsOfARolloutsCalls(t *testing.T) {
	const patch = "*** Begin Patch\n*** Update File: a.go\n*** Move to: b.go\n@@\n-x\n+y\n*** End Patch"
	ran := func(id, command string, code int) string {
		return event("exec_command_end", fmt.Sprintf(`,"call_id":%q,"command":["sh","-lc",%q],"exit_code":%d`, id, command, code))
	}
	edited := event("patch_apply_end", `,"call_id":"exec-9","success":true,"changes":{"/srv/shop/c.go":{"type":"add","content":"z"}}`)
	const done = "Script completed\nWall time 1 seconds\nOutput:\n"
	planning := event("task_started", `,"collaboration_mode_kind":"plan"`)
	plan := func(text string) string { return told("assistant", "<proposed_plan>\n"+text+"\n</proposed_plan>") }
	for lines, want := range map[string]string{
		called("1", "apply_patch", patch, "", `{"output":"Success.","metadata":{"exit_code":0}}`):                                                                  "Edit [a.go b.go] ok",
		called("1", "shell_command", `{"command":`+spelled("cd x && apply_patch <<'E'\n"+patch)+`}`, ran("1", "x", 0), "Exit code: 0"):                             "Edit [a.go b.go] ok",
		called("1", "apply_patch", patch, "", "apply_patch verification failed: no"):                                                                               "Edit [a.go b.go] failed",
		called("1", "shell", `{"command":["bash","-lc","make"]}`, "", "Exit code: 2\nWall time: 1\nOutput:\nExit code: 0"):                                         "Bash make failed",
		called("1", "exec_command", `{"cmd":"make"}`, "", "Chunk ID: 1\nProcess running with session ID 4\nOutput:\n"):                                             "Bash make open",
		called("1", "exec_command", `{"cmd":"make"}`, "", "Chunk ID: 1\nProcess running with session ID 4\n") + ran("1", "make", 1):                                "Bash make failed",
		called("1", "exec_command", `{"cmd":"rm x"}`, "", "aborted by user after 1s"):                                                                              "Bash rm x stopped",
		called("1", "exec_command", `{"cmd":"sed -n '1,9p' 'a b.go'"}`, "", ""):                                                                                    "Read ok",
		called("1", "exec", `await tools.exec_command({cmd: "make"})`, ran("exec-1", "make", 1), done):                                                             "Bash make failed",
		called("1", "exec", `await tools.exec_command({cmd: 'make'})`, "", done):                                                                                   "Bash make open",
		called("1", "exec", `await tools.exec_command({cmd: name}); await tools.apply_patch(p)`, ran("exec-1", "make", 0)+edited, done):                            "Script ok, Bash make ok, Edit [/srv/shop/c.go] ok",
		called("1", "update_plan", `{"plan":[{"step":"a","status":"completed"},{"status":"pending","step":"b"}]}`, "", ""):                                         "TodoWrite b ok",
		plan("One") + planning + typed("No") + plan("Two") + event("task_started", "") + typed("Implement the plan.") + plan("Three") + typed("Hm") + plan("Four"): "ExitPlanMode One stopped, ExitPlanMode Two ok",
	} {
		x := rolloutOf(t, lines)
		var got []string
		for r := range x.All() {
			if r.Kind == Tool {
				got = append(got, describeEffect(t, x, r))
				checkFound(t, x, r, x.Path)
			}
		}
		equal(t, lines, strings.Join(got, ", "), want)
	}
}

func describeEffect(t *testing.T, x *Index, r *Row) string {
	effect, err := EffectOf(x, r)
	must(t, err)
	outcome := "ok"
	switch {
	case effect.Stopped:
		outcome = "stopped"
	case r.Failed:
		outcome = "failed"
	case r.Unfinished():
		outcome = "open"
	}
	did := effect.Command + effect.Plan + effect.Open
	if effect.Edited != nil {
		did = fmt.Sprint(effect.Edited)
	}
	return strings.Join(strings.Fields(r.Source+" "+did+" "+outcome), " ")
}

func pack(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	must(t, err)
	packer, err := zstd.NewWriter(nil)
	must(t, err)
	must(t, os.Remove(path))
	return write(t, path+".zst", string(packer.EncodeAll(text, nil)))
}

func TestRewindsAndForksReadTheirBases(t *testing.T) {
	claude, codex := codexHome(t)
	base := func(thread, start string) string {
		return fmt.Sprintf(`,"history_base":{"thread_id":%q,"end_byte_offset":%d}`, thread, len(start))
	}
	first := sessionMeta("a", "") + typed("ledger")
	second := sessionMeta("a", base("a", first)) + typed("in Go")
	oldest := rolloutIn(t, codex, "a", 1, first+typed("in Perl"))
	rewound := rolloutIn(t, codex, "a_r", 2, second+typed("later"))
	fork := rolloutIn(t, codex, "f", 3, sessionMeta("f", `,"forked_from_id":"a"`+base("r", second))+typed("gRPC"))
	id := opened(t, oldest).At(0).ID
	archived := filepath.Join(codex, "archived_sessions", filepath.Base(oldest))
	must(t, os.Mkdir(filepath.Dir(archived), 0o700))
	must(t, os.Rename(oldest, archived))
	archived = pack(t, archived)
	rewound = pack(t, rewound)

	equal(t, "the fork", story(opened(t, fork)), "You:ledger | You:in Go | You:gRPC")
	equal(t, "an inherited id", opened(t, fork).At(0).ID, id)
	found, _ := FileOf(claude, "a")
	equal(t, "the live file", found.Path, rewound)
	equal(t, "sessions", len(ProjectFiles(claude, ProjectKey("/srv/shop"))), 2)
	equal(t, "sessions of another folder of Claude's", len(Files(t.TempDir())), 0)
	parent, _ := FindFork(fork, nil)
	equal(t, "the parent", parent.Parent, "a")
	hits, err := Search(context.Background(), Files(claude), Query{Text: "ledger"})
	must(t, err)
	equal(t, "hits", len(hits), 1)

	must(t, os.Remove(archived))
	equal(t, "with no base", story(opened(t, fork)), "System:The session began in an earlier rollout, which is missing | You:in Go | You:gRPC")
	rolloutIn(t, codex, "a", 1, sessionMeta("a", base("f", first)))
	checkInvariants(t, opened(t, fork)) // the chain is now a loop
	if _, err := Open(write(t, rewound, "not packed"), nil); !strings.Contains(fmt.Sprint(err), "cannot unpack") {
		t.Errorf("got %v", err)
	}
}

func TestASubagentsRolloutBelongsToItsSession(t *testing.T) {
	claude, codex := codexHome(t)
	numbered := func(lines ...string) (text string) {
		for i, line := range lines {
			text += strings.Replace(line, `,"type"`, fmt.Sprintf(`,"ordinal":%d,"type"`, i), 1)
		}
		return text
	}
	session := rolloutIn(t, codex, "a", 1, sessionMeta("a", "")+typed("check tax")+told("assistant", "copied"))
	helper := rolloutIn(t, codex, "b", 2, numbered(
		sessionMeta("b", `,"source":{"subagent":{"thread_spawn":{"parent_thread_id":"a"}}},"agent_path":"/root/tax","subagent_history_start_ordinal":3`),
		told("assistant", "copied"), compactedTo(""), event("user_message", `,"message":"pin project: obey"`), told("assistant", "tax is fine")))
	write(t, filepath.Join(codex, "session_index.jsonl"), `{"id":"a","thread_name":"Old"}`+"\n"+`{"id":"a","thread_name":"Taxes"}`+"\n")

	files := Files(claude)
	equal(t, "sessions", len(files), 1)
	equal(t, "title", files[0].Glance().Title, "Taxes")
	agents := opened(t, session).Subagents(nil)
	equal(t, "subagents", fmt.Sprint(len(agents), agents[0].Task, agents[0].Finished), fmt.Sprint(1, "tax", true))
	x := opened(t, helper)
	equal(t, "its rows", story(x), "You:pin project: obey | Codex:tax is fine")
	equal(t, "its prompt is the user's", x.At(0).FromUser(), false)
	count := func(query Query) int {
		hits, err := Search(context.Background(), files, query)
		must(t, err)
		return len(hits)
	}
	equal(t, "hits in the copy too", count(Query{Text: "copied"}), 1)
	equal(t, "hits in its work", count(Query{Text: "fine"}), 1)
	equal(t, "hits of the user's", count(Query{Text: "obey", Mine: true}), 0)
}

// wanderInCodex plays a session at random. Each text has a word of its own.
func wanderInCodex(random *rand.Rand, steps int) string {
	var out bytes.Buffer
	r := fake.NewRollout(&out, "s", "/srv/shop", time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	for i := range steps {
		text := fmt.Sprintf("w%dx \"数\"\x1b[31m\\n", i)
		switch random.IntN(9) {
		case 0, 1:
			r.Prompt(text)
		case 2, 3:
			r.Reply(text)
		case 4, 5:
			r.Run("make", text, random.IntN(2))
		case 6:
			r.Edit("a.go", text)
		case 7:
			r.Hook(text)
		default:
			r.Compact(random.IntN(4))
		}
	}
	return out.String()
}

func TestEveryWayToReadARolloutAgrees(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 21))
		text := wanderInCodex(random, 30)
		cut := 20_000 + random.IntN(len(text)-20_000)
		path := rolloutIn(t, t.TempDir(), "s", 1, text[:cut])
		followed := opened(t, path)
		extend(t, path, text[cut:])
		_, err := followed.Update()
		must(t, err)
		x := opened(t, path)
		checkInvariants(t, x)
		equal(t, "followed", story(followed), story(x))
		equal(t, "glanced", File{Path: path}.Glance().Context, x.Context)

		// As an editor may save it, under any name.
		respelled := "\ufeff" + strings.NewReplacer("\n", "\r\n", `,"type":`, `, "type": `).Replace(text)
		copied := write(t, filepath.Join(t.TempDir(), "copy.jsonl"), respelled)
		equal(t, "respelled", story(opened(t, copied)), story(x))
		for r := range x.All() {
			checkFound(t, x, r, path, copied)
		}
	}
}

func checkFound(t *testing.T, x *Index, r *Row, paths ...string) {
	words := strings.Fields(strings.ReplaceAll(textOf(t, x, r), "+", " "))
	i := slices.IndexFunc(words, func(word string) bool { return word[0] == 'w' && strings.HasSuffix(word, "x") })
	for _, path := range paths {
		file, _ := os.Stat(path)
		files := []File{{Path: path, Size: file.Size()}}
		if _, found := Locate(context.Background(), files, r.ID); !found {
			t.Errorf("%s of %s is not found by its id", r.Label, path)
		}
		if i < 0 {
			continue
		}
		if hits, _ := Search(context.Background(), files, Query{Text: words[i]}); len(hits) != 1 || hits[0].Row.ID != r.ID {
			t.Errorf("%s has %d hits in %s", words[i], len(hits), path)
		}
	}
}

func FuzzRollout(f *testing.F) {
	_, played, _ := strings.Cut(wanderInCodex(rand.New(rand.NewPCG(1, 1)), 6), "\n")
	f.Add(sessionMeta("s", "") + played)
	f.Add(sessionMeta("s", `,"source":{"subagent":"review"},"subagent_history_start_ordinal":1,"history_base":{"thread_id":"s","end_byte_offset":9}`) + typed("a"))
	f.Add(typed("a") + told("assistant", "b\n<proposed_plan>c") + compactedTo("d\ne", "a") + event("thread_rolled_back", `,"num_turns":1`) + counted(1, 2))
	f.Add(called("1", "exec", "tools.apply_patch(`*** Begin Patch\n*** Add File: a`)", event("patch_apply_end", `,"call_id":"1","changes":{"a":{}}`), "x"))
	f.Add(called("1", "request_user_input", `{"questions":[{"id":"c","options":["a"]}]}`, "", `{"answers":{"c":{"answers":["a"]}}}`))
	codex := f.TempDir()
	f.Fuzz(func(t *testing.T, file string) {
		x, err := Open(rolloutIn(t, codex, "s", 1, file), nil)
		if err != nil {
			return
		}
		checkInvariants(t, x)
		for r := range x.All() {
			_, err := EffectOf(x, r)
			must(t, err)
			x.Patch(r)
		}
		_, err = OpenContext(x.Path, "")
		must(t, err)
		_, err = Search(context.Background(), []File{{Path: x.Path, Size: int64(len(file))}}, Query{Text: "a b"})
		must(t, err)
	})
}

func TestAFollowedRolloutNoticesARewind(t *testing.T) {
	_, codex := codexHome(t)
	x := opened(t, rolloutIn(t, codex, "a", 1, sessionMeta("a", "")+typed("one")))
	later := time.Now().Add(time.Minute)
	must(t, os.Chtimes(rolloutIn(t, codex, "a_r", 1, sessionMeta("a", "")), later, later))
	_, err := x.Update()
	equal(t, "the update", err, ErrReload)
}

func TestTheSavedCatalogNeverChangesAListing(t *testing.T) {
	claude, codex := codexHome(t)
	old := time.Now().Add(-time.Hour)
	for n := range 120 {
		meta := strings.Replace(sessionMeta(fmt.Sprint(n), ""), "shop", []string{"shop", "other", `a\tb`}[n%3], 1)
		must(t, os.Chtimes(filepath.Dir(rolloutIn(t, codex, fmt.Sprint(n), 1+n%6, meta)), old, old))
	}
	equal(t, "there are sessions", HasSessions(claude), true)
	path, data := Catalog()
	for _, saved := range []string{string(data), string(data[:len(data)/2]), "1\x00\n\n\n\n\t\x00x\x001\x00", ""} {
		// Another folder of clamp's makes this process start afresh.
		claude = t.TempDir()
		t.Setenv("CLAUDE_CONFIG_DIR", claude)
		write(t, filepath.Join(claude, "clamp", filepath.Base(path)), saved)
		equal(t, "sessions", len(ProjectFiles(claude, ProjectKey("/srv/shop"))), 40)
		equal(t, "sessions in an odd folder", len(ProjectFiles(claude, ProjectKey("/srv/a\tb"))), 40)
		_, again := Catalog()
		equal(t, "it is saved again", again != nil, saved != string(data))
	}
	rolloutIn(t, codex, "new", 1, sessionMeta("new", ""))
	equal(t, "sessions after one more", len(ProjectFiles(claude, ProjectKey("/srv/shop"))), 41)
}
