package view

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"clamp/transcript"
	"clamp/transcript/fake"
)

func randomIndex(t *testing.T, random *rand.Rand) *transcript.Index {
	t.Helper()
	var file bytes.Buffer
	s := fake.New(&file, "s", "/p", time.Date(2020, 3, 2, 12, 0, 0, 0, time.UTC))
	call := func() { s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "ls"}, Output: "a"}) }
	steps := []func(){
		call, call, call,
		func() { s.Prompt("ask") },
		func() { s.Reply("say") },
		func() { s.Think("hm") },
		func() { s.Think("") },
		func() { s.Hook("note") },
		func() { s.Prompt("<ide_opened_file>a.go</ide_opened_file>") },
		func() { s.Prompt("<command-name>/review</command-name>") },
		func() { s.Prompt("<task-notification>done</task-notification>") },
		func() { s.Compact("auto", "summary") },
	}
	s.Prompt("first")
	for range random.IntN(40) {
		steps[random.IntN(len(steps))]()
	}
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	index, err := transcript.Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	return index
}

// checkCoverage fails unless selecting every line takes each row once, and each row has a line that leads to it.
func checkCoverage(t *testing.T, o *outline) {
	t.Helper()
	shown, hidden := o.rowsOf(0, o.count()-1)
	taken := slices.Concat(shown, hidden)
	if len(taken) != len(o.rows) {
		t.Fatalf("%d of %d rows are taken: %+v", len(taken), len(o.rows), o.items)
	}
	for at, row := range o.rows {
		i := o.itemOf(at)
		if !slices.Contains(taken, row) || !slices.Contains(o.group(i), row) || row.IsBlank() {
			t.Fatalf("row %d, %q, is not where it belongs: %+v", at, row.Label, o.items)
		}
		if row.Kind == transcript.Prompt && (o.face(i) != row || o.item(i).isFold()) {
			t.Fatalf("prompt %d has no line of its own: %+v", at, o.items)
		}
	}
}

func TestAnOutlineHoldsEachRowOnceHoweverItIsFolded(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	for range 150 {
		o := filter{}.apply(randomIndex(t, random), nil)
		closed := slices.Clone(o.items)
		for range 20 {
			i := random.IntN(o.count())
			if random.IntN(3) == 0 {
				o.shut(i)
			} else {
				o.open(i)
			}
			checkCoverage(t, &o)
		}
		for i := 0; i < o.count(); i++ {
			o.shut(i)
		}
		if !slices.Equal(o.items, closed) {
			t.Fatalf("shutting everything gives %+v, want %+v", o.items, closed)
		}
	}
}
