package transcript

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"clamp/transcript/fake"
)

func TestGlanceEqualsIndexingTheEnd(t *testing.T) {
	quick := 0
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 9))
		text := script("s", "/p", func(s *fake.Session) {
			s.Prompt("first")
			for range 3 {
				roam(s, random, 1+random.IntN(4), 1+random.IntN(4000))
				if random.IntN(3) == 0 {
					s.Title(fmt.Sprint("title ", random.Int()))
				}
			}
		})
		text = text[:len(text)-random.IntN(2)*random.IntN(300)]
		path := write(t, filepath.Join(t.TempDir(), "s.jsonl"), text)
		file, info, err := openRegular(path)
		must(t, err)
		got, _ := plainEnding(file, info.Size())
		must(t, file.Close())
		if got == nil {
			continue
		}
		quick++
		want := lastRequest(path)
		equal(t, fmt.Sprint("seed ", seed), fmt.Sprint(got.Context, got.Model, got.Version), fmt.Sprint(want.Context, want.Model, want.Version))
		if want.title.rank == titleGenerated {
			equal(t, "title", got.Title(), want.Title())
		}
	}
	equal(t, "the quick way is often taken", quick > 40, true)
}

func BenchmarkGlance(b *testing.B) {
	_, sessions := benchmarkSessions(b)
	for i := 0; b.Loop(); i++ {
		sessions[i%len(sessions)].Glance()
	}
}
