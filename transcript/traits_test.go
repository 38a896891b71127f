package transcript_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clamp/transcript"
)

// chained writes records one after another, each the child of the one before unless it names a parent.
func chained(t *testing.T, records ...string) string {
	t.Helper()
	var text strings.Builder
	for i, record := range records {
		parent := fmt.Sprintf(`"parentUuid":"u%d",`, i-1)
		if strings.Contains(record, "parentUuid") {
			parent = ""
		}
		fmt.Fprintf(&text, `{%s"uuid":"u%d",%s}`+"\n", parent, i, record)
	}
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func userRecord(content string) string {
	return `"type":"user","message":{"role":"user","content":` + content + `}`
}

func modelRecord(model, block string) string {
	return `"type":"assistant","message":{"role":"assistant","model":"` + model + `","content":[` + block + `]}`
}

func callRecord(id, tool, input string) string {
	return modelRecord("m", `{"type":"tool_use","id":"`+id+`","name":"`+tool+`","input":`+input+`}`)
}

func resultRecord(id, content string) string {
	return userRecord(`[{"type":"tool_result","tool_use_id":"` + id + `","content":` + content + `}]`)
}

const boundaryRecord = `"parentUuid":null,"type":"system","subtype":"compact_boundary","compactMetadata":{"trigger":"auto"}`

func TestTraitsSayWhatAPruneMustKeep(t *testing.T) {
	const picture = `{"type":"image","source":{"data":"AAAA"}}`
	index, err := transcript.Open(chained(t,
		userRecord(`[{"type":"text","text":"like this"},`+picture+`]`),
		`"type":"attachment","attachment":{"type":"skill_listing","content":"- deploy"}`,
		callRecord("a", "Skill", `{"skill":"deploy"}`), resultRecord("a", `"Launching"`),
		`"isMeta":true,`+userRecord(`"Base directory for this skill: C:\\skills\\deploy\n\nOn Tuesdays."`),
		callRecord("b", "Read", `{"file_path":"/p/a.png"}`), resultRecord("b", `[`+picture+`]`),
		`"type":"attachment","attachment":{"type":"nested_memory","path":"/p/sub/CLAUDE.md","content":{"content":"A rule"}}`,
		callRecord("c", "Read", `{"file_path":"/p/a.go"}`), resultRecord("c", `"File unchanged since last read."`),
		callRecord("d", "ToolSearch", `{"query":"select:WebFetch"}`), resultRecord("d", `[{"type":"tool_reference","tool_name":"WebFetch"}]`),
		callRecord("e", "Bash", `{"command":"make serve"}`), resultRecord("e", `"Command running in background with ID: j1. Output"`),
		callRecord("f", "TaskStop", `{"task_id":"j1"}`), resultRecord("f", `"Stopped"`),
		userRecord(`"<command-name>/review</command-name>"`), `"isMeta":true,`+userRecord(`"Review the diff."`),
		userRecord(`"<command-name>/compact</command-name><command-args>clamp prune</command-args>"`),
	), nil)
	if err != nil {
		t.Fatal(err)
	}
	want := []transcript.Traits{
		{Picture: true},
		{Use: transcript.Roster, Attached: true},
		{},
		{Attached: true, Keeps: "the skill deploy"},
		{Picture: true},
		{Attached: true, Keeps: "the file /p/sub/CLAUDE.md"},
		{Use: transcript.Unchanged},
		{Use: transcript.Loader, Keeps: "the tools select:WebFetch"},
		{Keeps: "the background job j1"},
		{Ends: "the background job j1"},
		{},
		{Attached: true, Keeps: "the skill review"},
		{Use: transcript.Compacting},
	}
	if len(index.Live()) != len(want) {
		t.Fatalf("there are %d rows", len(index.Live()))
	}
	for i, row := range index.Live() {
		got, err := transcript.TraitsOf(index, row)
		if (got.Request != 0) != (row.Kind == transcript.Tool) {
			t.Errorf("%s is of request %d", row.Label, got.Request)
		}
		got.Request = 0
		if err != nil || got != want[i] {
			t.Errorf("%s: %+v, not %+v; %v", row.Label, got, want[i], err)
		}
	}
}

func TestBuiltMessagesAreReadAsTheirRows(t *testing.T) {
	prompt, reply, fromSDK := transcript.NewID("u0", 0), transcript.NewID("u1", 0), transcript.NewID("u2", 0)
	path := chained(t,
		userRecord(`"one\ntwo"`), modelRecord("m", `{"type":"text","text":"three\nfour"}`), userRecord(`"five"`),
		boundaryRecord,
		`"rowSource":"hook","origin":{"kind":"plugin","name":"clamp"},`+userRecord(fmt.Sprintf("%q", "one"+transcript.RowMark(prompt))),
		modelRecord("<synthetic>", fmt.Sprintf(`{"type":"text","text":%q}`, "three"+transcript.RowMark(reply))),
		`"copyOf":"u2","origin":{"kind":"plugin","name":"clamp"},`+userRecord(`"five"`),
		// Only a mod can name a row.
		userRecord(fmt.Sprintf("%q", "six"+transcript.RowMark(reply))),
	)
	whole, err := transcript.Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	window, err := transcript.OpenContext(path, "")
	if err != nil {
		t.Fatal(err)
	}
	want := fmt.Sprint([]string{prompt + " You", reply + " Claude", fromSDK + " You", transcript.NewID("u7", 0) + " You"})
	for name, index := range map[string]*transcript.Index{"whole": whole, "window": window.Index} {
		var got []string
		for _, row := range index.Live() {
			got = append(got, row.ID+" "+row.Source)
		}
		if fmt.Sprint(got) != want || index.Len() != len(got) {
			t.Errorf("%s: %v of %d rows, not %v", name, got, index.Len(), want)
		}
	}
	if said, _, _ := window.Said(window.Find(prompt)); said != "one" {
		t.Errorf("the user said %q", said)
	}
}

func TestAKeptCallDoesNotWidenTheWindow(t *testing.T) {
	call, result := callRecord("a", "Bash", `{"command":"make"}`), resultRecord("a", `"made"`)
	window, err := transcript.OpenContext(chained(t,
		userRecord(`"one"`), call, result, boundaryRecord, `"copyOf":"u1",`+call, `"parentUuid":"u1","copyOf":"u2",`+result,
	), "")
	if err != nil {
		t.Fatal(err)
	}
	if window.Start != window.Boundary || len(window.Live()) != 1 || !window.Live()[0].Answered() {
		t.Errorf("the window starts at %d, the boundary is at %d, and %d rows are live", window.Start, window.Boundary, len(window.Live()))
	}
}
