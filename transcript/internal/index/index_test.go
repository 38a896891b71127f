package index

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clamp/transcript/internal/row"
)

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func TestTableEqualsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	var got table
	want := map[string]int32{}
	for i := range int32(20_000) {
		key := fmt.Sprint(random.IntN(3000))
		if random.IntN(4) == 0 {
			got.set(key, i)
			want[key] = i
		}
		position, found := got.get(key)
		wanted, known := want[key]
		equal(t, key, found && position == wanted, known)
		equal(t, key+" is found", found, known)
	}
}

func TestRowsAreFoundAfterOthersAreRemoved(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	x := newIndex("s.jsonl")
	for i := range 3000 {
		rec := row.Record{UUID: fmt.Sprint("u", i)}
		rec.Add(0, row.Draft{Kind: row.Tool, ToolUseID: fmt.Sprint("t", i)})
		x.ingest(&rec)
		n := int32(max(0, len(x.nodes)-1-random.IntN(5)))
		if gone := slices.Clone(x.rowsOf(n)); random.IntN(4) == 0 && len(gone) > 0 {
			x.removeRows(n)
			equal(t, "a removed row", x.Find(gone[0].ID), nil)
		}
	}
	for _, r := range x.rows {
		equal(t, r.UUID, [2]*row.Row{x.Find(r.ID), x.callRow(r.ToolUseID)}, [2]*row.Row{r, r})
	}
}

// BenchmarkTables gives the reason for the two tables: it fills each, and a map, with a million ids.
func BenchmarkTables(b *testing.B) {
	rows := make([]*row.Row, 1_000_000)
	for i := range rows {
		rows[i] = &row.Row{ID: row.NewID("u", i)}
		row.SetNumber(rows[i], int32(i))
	}
	for name, fill := range map[string]func(){
		"rowTable": func() { new(rowTable).rebuild(len(rows), rows, idKey) },
		"table": func() {
			var t table
			t.reserve(len(rows))
			for _, r := range rows {
				t.set(r.ID, row.Number(r))
			}
		},
		"map": func() {
			m := make(map[string]int32, len(rows))
			for _, r := range rows {
				m[r.ID] = row.Number(r)
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				fill()
			}
		})
	}
}

func prompt(n int) string {
	return fmt.Sprintf(`{"type":"user","uuid":"u%d","parentUuid":"u%d","message":{"content":"hi"}}`+"\n", n, n-1)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	equal(t, "writing", os.WriteFile(path, []byte(text), 0o600), nil)
}

func TestTooManyRowsAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	write(t, path, prompt(0))
	x, err := Open(path, nil)
	equal(t, "opening", err, nil)
	x.rowLimit = 10
	var more strings.Builder
	for i := range 20_000 {
		more.WriteString(prompt(i))
	}
	write(t, path, more.String())
	_, err = x.Update()
	equal(t, "error", fmt.Sprint(err), x.Path+" is too long to read: it has more than 10 rows")
	equal(t, "it stopped early", x.Len() < 10_000, true)
	equal(t, "the last row", x.At(x.Len()-1).State, row.Live)
	_, err = x.Update()
	equal(t, "the next update", err, row.ErrReload)
}

func TestAMessageQueuedBeforeAPartialIndexKeepsItsID(t *testing.T) {
	before := prompt(0) + `{"type":"queue-operation","operation":"enqueue","content":"also"}` + "\n"
	path := filepath.Join(t.TempDir(), "s.jsonl")
	write(t, path, before+prompt(1)+`{"type":"queue-operation","operation":"remove"}`+"\n")
	whole, err := Open(path, nil)
	equal(t, "opening", err, nil)
	part, err := open(path, func(int64) int64 { return int64(len(before)) }, nil)
	equal(t, "opening a part", err, nil)
	equal(t, "words", part.At(1).Label, "also")
	equal(t, "id", part.At(1).ID, whole.At(2).ID)
}
