package transcript

import (
	"math/rand/v2"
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
