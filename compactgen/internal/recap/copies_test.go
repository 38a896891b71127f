package recap

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clamp/transcript"
)

func TestTheReplyAfterAPruneIsNotTakenForTheAnswerToACopiedPin(t *testing.T) {
	const (
		pin  = `"type":"user","message":{"content":"pin: prices are in cents"}`
		task = `"type":"user","message":{"content":"Why is it slow?"}`
	)
	records := []string{
		`{"uuid":"pin","parentUuid":null,` + pin + `}`,
		`{"uuid":"task",` + task + `}`,
		`{"uuid":"prune","parentUuid":null,"type":"system","subtype":"compact_boundary"}`,
		`{"uuid":"note","parentUuid":"prune","type":"user","rowSource":"hook","message":{"content":"[clamp pruned this conversation]"}}`,
		`{"uuid":"pin2","parentUuid":"note","copyOf":"pin",` + pin + `}`,
		`{"uuid":"task2","parentUuid":"pin2","copyOf":"task",` + task + `}`,
		`{"uuid":"reply","parentUuid":"task2","type":"assistant","message":{"content":[{"type":"text","text":"The index is missing."}]}}`,
	}
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, []byte(strings.Join(records, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	// The window has the task's original, and of the pin only the copy.
	window, err := transcript.OpenWindow(path, int64(len(records[0])+1), transcript.EndOf(path).Offset)
	if err != nil {
		t.Fatal(err)
	}
	journal, err := Of(window.Index)
	if _, found := journal.Find(transcript.NewID("reply", 0)); err != nil || !found {
		t.Errorf("the journal is %+v; %v", journal.Entries, err)
	}
}
