package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// indexOfRecords chains records, each given without its braces and ids.
func indexOfRecords(t *testing.T, records ...string) *Index {
	t.Helper()
	text := ""
	parent := "null"
	for i, record := range records {
		text += fmt.Sprintf(`{"parentUuid":%s,"uuid":"u%d",%s}`+"\n", parent, i, record)
		parent = fmt.Sprintf(`"u%d"`, i)
	}
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	x, err := Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestTheOverheadIsSplitAndStillAddsUp(t *testing.T) {
	words := strings.Repeat("some words ", 200)
	x := indexOfRecords(t,
		`"type":"user","message":{"role":"user","content":"Hello"}`,
		`"type":"attachment","attachment":{"type":"skill_listing","content":"`+words+`"}`,
		`"type":"attachment","attachment":{"type":"instructions","files":[{"path":"CLAUDE.md","content":"`+words+`"}]}`,
		`"type":"attachment","attachment":{"type":"hook_additional_context","content":["clamp Keep List: `+words+`"]}`,
		`"type":"attachment","attachment":{"type":"prompt_snapshot","systemPrompt":["`+words+`"],"tools":[{"schema":{"description":"`+words+`"}}]}`,
		`"type":"assistant","message":{"id":"m","role":"assistant","content":[{"type":"text","text":"Hi"}],"usage":{"input_tokens":9000,"output_tokens":1}}`,
	)
	work, overhead := x.SplitWeights()
	var parts []Category
	total := 0
	for _, weight := range slices.Concat(work, overhead) {
		parts = append(parts, weight.Category)
		total += weight.Tokens
	}
	want := []Category{Conversation, "system prompt", "tools", "CLAUDE.md", "skills", "clamp's text", "not recorded"}
	if !slices.Equal(parts, want) || total != 9000 || work[0].Tokens > 20 {
		t.Errorf("got %v and %v", work, overhead)
	}
}

func TestAnEditHasThePatchThatTheClientRecorded(t *testing.T) {
	x := indexOfRecords(t,
		`"type":"user","message":{"role":"user","content":"Hello"}`,
		`"type":"assistant","message":{"id":"m","role":"assistant","content":[{"type":"tool_use","id":"t","name":"Edit","input":{"file_path":"a","old_string":"b","new_string":"c"}}]}`,
		`"type":"user","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"t","content":"Done"}]},`+
			`"toolUseResult":{"structuredPatch":[{"oldStart":7,"oldLines":2,"newStart":7,"newLines":2,"lines":[" a\r","-b","+c\u001b[2J"]}]}`,
	)
	if got := x.Patch(x.At(1)); got != "@@ -7,2 +7,2 @@\n a\n-b\n+c" {
		t.Errorf("got %q", got)
	}
	if got := x.Patch(x.At(0)); got != "" {
		t.Errorf("a prompt has the patch %q", got)
	}
}
