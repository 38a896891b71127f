package transcript

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clamp/transcript/fake"
)

func rowIDs(rows []*Row) (ids string) {
	for _, row := range rows {
		if !row.FromHook() { // a window is stricter about those
			ids += row.ID + " "
		}
	}
	return ids
}

// wanderFar has rewinds past compactions too.
func wanderFar(random *rand.Rand) string {
	return script("far", "/p", func(s *fake.Session) {
		var past []string
		for range 3 {
			past = append(past, roam(s, random, 15, 30)...)
			s.Parent = past[random.IntN(len(past))]
		}
	})
}

func TestTheContextEqualsThatOfTheWholeFile(t *testing.T) {
	for seed := range uint64(150) {
		whole := indexOf(t, wanderFar(rand.New(rand.NewPCG(seed, 12))))
		window, err := OpenContext(whole.Path, "")
		must(t, err)
		if rowIDs(window.Live()) != rowIDs(whole.Live()) {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, rowIDs(window.Live()), rowIDs(whole.Live()))
		}
	}
}

func TestABookmarkContinuesOnlyWhileNothingBeforeItHasLeft(t *testing.T) {
	held := 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 13))
		lines := slices.Collect(strings.Lines(wanderFar(random)))
		cut := 1 + random.IntN(len(lines)-6)
		before := indexOf(t, lines[:cut]...)
		mark := EndOf(before.Path)
		extend(t, before.Path, strings.Join(lines[cut:cut+6], ""))
		if !mark.Continues(before.Path) {
			continue
		}
		held++
		after, err := Open(before.Path, nil)
		must(t, err)
		for _, row := range before.Live() {
			if after.Find(row.ID).State != Live && !row.FromHook() {
				t.Fatalf("seed %d: %s has left the context unnoticed", seed, row.ID)
			}
		}
	}
	equal(t, "it often holds", held > 40, true)
}

func TestLinesInBothDirections(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 14))
	for range 10 {
		var lines []string
		for range 30 {
			lines = append(lines, strings.Repeat("x", random.IntN(1<<random.IntN(21)))+"\n")
		}
		text := strings.Join(lines, "") + "torn"
		file, err := os.Open(write(t, filepath.Join(t.TempDir(), "s"), text))
		must(t, err)
		from := int64(len(lines[0]))
		var forward, backward []int64
		for offset, line := range linesBetween(file, from, int64(len(text))) {
			equal(t, "a line at its offset", strings.HasPrefix(text[offset:], string(line)), true)
			forward = append(forward, offset)
		}
		for offset := range linesBefore(file, from, int64(len(text))) {
			backward = append(backward, offset)
		}
		slices.Reverse(backward)
		equal(t, "the same lines", len(forward) == len(lines) && slices.Equal(forward, backward), true)
		must(t, file.Close())
	}
}
