package rewrite

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clamp/transcript"
	"clamp/transcript/fake"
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

func run(s *fake.Session, commands ...string) {
	for _, command := range commands {
		s.Use(fake.Call{Tool: "Bash", Input: []string{"command", command}, Output: strings.Repeat("a line of output\n", 200)})
	}
}

func TestWhichResultsAPruneStubs(t *testing.T) {
	for want, play := range map[string]func(*fake.Session){
		"a b": func(s *fake.Session) { run(s, "a", "b", "c", "d", "e", "f", "g") },
		"old": func(s *fake.Session) {
			run(s, "old")
			s.Reply("Done")
			s.Prompt("The second")
			run(s, "recent")
			s.Prompt("The third")
		},
		"large after-another-hook": func(s *fake.Session) {
			run(s, "large", "spared", "after-another-hook")
			s.Hook("The formatter ran.")
			run(s, "carries-a-pin")
			s.Hook("clamp Keep List")
			s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "small"}, Output: "ok"})
			s.Use(fake.Call{Tool: "ExitPlanMode", Output: strings.Repeat("The plan.\n", 200)})
			s.Reply("Done")
			s.Prompt("The second")
			s.Prompt("The third")
		},
	} {
		var file bytes.Buffer
		s := fake.New(&file, "s", "/p", time.Unix(0, 0))
		s.Prompt("The first")
		play(s)
		s.Reply("Done")
		var got []string
		for _, row := range Stubs(indexOf(t, file.Bytes()).Live(), func(row *transcript.Row) bool { return row.Label == "spared" }) {
			got = append(got, row.Label)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("stubbed %q, want %q", got, want)
		}
	}
}

// BenchmarkPruneOnRealSessions works out what a prune would have freed in place
// of each compaction in the transcripts of the folder that CLAMP_TRANSCRIPTS names.
func BenchmarkPruneOnRealSessions(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("CLAMP_TRANSCRIPTS"), "*.jsonl"))
	var shares []int
	enough := 0
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		offset := 0
		for line := range bytes.Lines(data) {
			if bytes.Contains(line, []byte(`"subtype":"compact_boundary"`)) {
				if room := roomBefore(indexOf(b, data[:offset])); room.Context > 0 {
					shares = append(shares, 100*room.Frees/room.Context)
					if room.IsEnough() {
						enough++
					}
				}
			}
			offset += len(line)
		}
	}
	if len(shares) == 0 {
		b.Skip("CLAMP_TRANSCRIPTS names no folder with a compacted session")
	}
	slices.Sort(shares)
	fmt.Printf("%d compactions; a prune frees %d%% in the median, from %d%% to %d%%; enough in %d\n",
		len(shares), shares[len(shares)/2], shares[0], shares[len(shares)-1], enough)
}

func roomBefore(index *transcript.Index) Room {
	room := Room{Context: index.Context, CompactsAt: index.Context}
	for _, stub := range Stubs(index.Live(), func(*transcript.Row) bool { return false }) {
		room.Frees += Frees(stub)
	}
	return room
}
