package prune

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/rewrite"
	"clamp/transcript"
)

func indexOf(t testing.TB, data []byte) *transcript.Index {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	index, err := transcript.Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	return index
}

func sessionOf(index *transcript.Index) Session {
	const usualLimit = 167_000
	journal := func() (recap.Journal, error) { return recap.Of(index) }
	return Session{Index: index, Journal: journal, CompactsAt: max(usualLimit, index.Context)}
}

// BenchmarkPruneOnRealSessions works out what a prune would have freed in place
// of each compaction in the transcripts of the folder that CLAMP_TRANSCRIPTS names.
//
// It counts in two ways. One adds up the rows that go, as clamp does for the user. The other takes
// what is left, on top of the session's emptiest request. That also counts what older clients
// attached to messages and did not record, such as the files that they read again after a summary.
func BenchmarkPruneOnRealSessions(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("CLAMP_TRANSCRIPTS"), "*.jsonl"))
	var byRows, byRest shares
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		offset := 0
		for line := range bytes.Lines(data) {
			if bytes.Contains(line, []byte(`"subtype":"compact_boundary"`)) {
				index := indexOf(b, data[:offset])
				outcome, _, err := sessionOf(index).Preview()
				if err != nil {
					b.Fatal(err)
				}
				byRows.add(index.Context, outcome.Frees)
				byRest.add(index.Context, index.Context-overheadOf(index)-(tokensOf(index.Live())-outcome.Frees))
			}
			offset += len(line)
		}
	}
	if len(byRows.percents) == 0 {
		b.Skip("CLAMP_TRANSCRIPTS names no folder with a compacted session")
	}
	fmt.Printf("by the rows that go: %s\nby what is left: %s\n", &byRows, &byRest)
}

func tokensOf(rows []*transcript.Row) (tokens int) {
	for _, row := range rows {
		tokens += row.Tokens
	}
	return tokens
}

// overheadOf is the least that a request of the session has held beside its rows.
func overheadOf(index *transcript.Index) int {
	overhead := index.Trail[0].Tokens
	for row := range index.All() {
		if row.Kind != transcript.Prompt && row.Kind != transcript.Context {
			break
		}
		overhead -= row.Tokens
	}
	for _, k := range index.Compactions {
		if k.Summary != nil && k.After > 0 {
			overhead = min(overhead, k.After-k.Summary.Tokens)
		}
	}
	return overhead
}

type shares struct {
	percents []float64
	enough   int
}

func (s *shares) add(context, frees int) {
	if context == 0 {
		return
	}
	s.percents = append(s.percents, 100*float64(frees)/float64(context))
	if (rewrite.Room{Context: context, CompactsAt: context, Frees: frees}).IsEnough() {
		s.enough++
	}
}

func (s *shares) String() string {
	slices.Sort(s.percents)
	n := len(s.percents)
	median := (s.percents[(n-1)/2] + s.percents[n/2]) / 2
	return fmt.Sprintf("a median of %.1f%%, from %.0f%% to %.0f%%; enough in %d of %d", median, s.percents[0], s.percents[n-1], s.enough, n)
}
