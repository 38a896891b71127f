package index

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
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
		switch random.IntN(4) {
		case 0:
			got.remove(key)
			delete(want, key)
		case 1:
			got.set(key, i)
			want[key] = i
		}
		position, found := got.get(key)
		wanted, known := want[key]
		equal(t, key, found && position == wanted, known)
		equal(t, key+" is found", found, known)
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
