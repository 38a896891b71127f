package lines

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func TestRecentBytesReadAsTheFileDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	content := make([]byte, 3*recentSize+17)
	for i := range content {
		content[i] = byte(random.Uint32())
	}
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, content, 0o600))
	reader := &Recent{Open: func() (*File, error) { return Open(path) }}
	for range 2000 {
		offset := random.Int64N(int64(len(content)) + 100)
		length := 1 + random.IntN(1<<random.IntN(18))
		got := make([]byte, length)
		want := make([]byte, length)
		gotCount, gotErr := reader.ReadAt(got, offset)
		wantCount, wantErr := bytes.NewReader(content).ReadAt(want, offset)
		if !bytes.Equal(got[:gotCount], want[:wantCount]) || (gotErr == nil) != (wantErr == nil) {
			t.Fatalf("%d bytes at %d: got %d, %v; want %d, %v", length, offset, gotCount, gotErr, wantCount, wantErr)
		}
	}
}

func TestLinesInBothDirections(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 14))
	for range 10 {
		var lines []string
		for range 30 {
			lines = append(lines, strings.Repeat("x", random.IntN(1<<random.IntN(21)))+"\n")
		}
		text := strings.Join(lines, "") + "torn"
		file := strings.NewReader(text)
		from := int64(len(lines[0]))
		var forward, backward []int64
		for offset, line := range Forward(file, from, int64(len(text))) {
			equal(t, "a line at its offset", strings.HasPrefix(text[offset:], string(line)), true)
			forward = append(forward, offset)
		}
		for offset, line := range Backward(file, from, int64(len(text))) {
			equal(t, "a whole line at its offset", string(line), strings.SplitAfterN(text[offset:], "\n", 2)[0])
			backward = append(backward, offset)
		}
		slices.Reverse(backward)
		equal(t, "the same lines", len(forward) == len(lines) && slices.Equal(forward, backward), true)
	}
}

func TestNeedleEqualsIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := func(most int) []byte {
		text := make([]byte, 1+random.IntN(most))
		for i := range text {
			text[i] = "abcABC1 \xff"[random.IntN(9)]
		}
		return text
	}
	lower := strings.NewReplacer("A", "a", "B", "b", "C", "c")
	for range 20_000 {
		word := bytes.ToLower(bytes.ReplaceAll(letters(5), []byte("\xff"), []byte("a")))
		text := letters(200)
		n := NewNeedle(string(word))
		equal(t, fmt.Sprintf("%q in %q", word, text), n.Index(text), bytes.Index([]byte(lower.Replace(string(text))), word))
	}
}
