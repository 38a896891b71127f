package transcript

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"clamp/transcript/fake"
)

func TestGlanceEqualsIndexing(t *testing.T) {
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
		want := indexOf(t, text)
		got := File{Path: want.Path}.Glance()
		equal(t, fmt.Sprint("seed ", seed), fmt.Sprint(got.Context, got.Version), fmt.Sprint(want.Context, want.Version))
		if got.Context > 0 {
			equal(t, "model", got.Model, want.Model)
		}
		if at := strings.LastIndex(text, `{"type":"ai-title"`); at >= 0 && len(text)-at < 30_000 && want.Skipped() == 0 {
			equal(t, "title", got.Title, want.Title())
		}
	}
}

func BenchmarkGlance(b *testing.B) {
	_, sessions := benchmarkSessions(b)
	for i := 0; b.Loop(); i++ {
		sessions[i%len(sessions)].Glance()
	}
}
