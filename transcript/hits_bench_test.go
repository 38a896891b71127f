package transcript

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
)

// benchmarkSessions is the transcripts in the folder that CLAMP_TRANSCRIPTS names, or else a made-up one.
func benchmarkSessions(b *testing.B) (dir string, sessions []File) {
	dir = os.Getenv("CLAMP_TRANSCRIPTS")
	if dir == "" {
		return sessionsOf(b, "s", wander(rand.New(rand.NewPCG(1, 1)), 2000, 400))
	}
	return dir, filesIn(b, dir)
}

// recollection is three words of a message of the user's, in another order.
type recollection struct {
	query string
	words string // the whole message
}

func recollections(b *testing.B, sessions []File) (all []recollection) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, session := range sessions {
		x, err := Open(session.Path, nil)
		must(b, err)
		for row := range x.All() {
			said, _, err := x.Said(row)
			must(b, err)
			var words []string
			for word := range strings.FieldsFuncSeq(Fold(said), func(r rune) bool { return !unicode.IsLetter(r) }) {
				if len(word) >= 4 && !slices.Contains(words, word) {
					words = append(words, word)
				}
			}
			if len(words) >= 3 {
				places := random.Perm(len(words))[:3]
				slices.Sort(places)
				all = append(all, recollection{query: words[places[2]] + " " + words[places[0]] + " " + words[places[1]], words: said})
			}
		}
	}
	return all
}

// BenchmarkThreeWords reports how often three random words of a message, of four letters or more,
// put it in the top three. A message that the user sent twice counts under either row.
func BenchmarkThreeWords(b *testing.B) {
	_, sessions := benchmarkSessions(b)
	all := recollections(b, sessions)
	for b.Loop() {
		found := 0
		for _, r := range all {
			if slices.ContainsFunc(hitsFor(b, sessions, Query{Text: r.query, Limit: 3}), func(hit Hit) bool {
				said, _, _ := Absent(hit.Session.Path, "").Said(hit.Row)
				return said == r.words
			}) {
				found++
			}
		}
		b.ReportMetric(100*float64(found)/float64(len(all)), "%top3")
		b.ReportMetric(float64(len(all)), "queries")
	}
}

// BenchmarkBesideGrep reports the median times of a search for one, two or three of the user's words,
// and of grep -rci for the first of them.
func BenchmarkBesideGrep(b *testing.B) {
	const queries = 30
	dir, sessions := benchmarkSessions(b)
	all := recollections(b, sessions[:min(len(sessions), 20)])
	for b.Loop() {
		var ours, greps []time.Duration
		for i := range queries {
			words := strings.Fields(all[i*len(all)/queries].query)[:1+i%3]
			start := time.Now()
			hitsFor(b, sessions, Query{Text: strings.Join(words, " ")})
			ours = append(ours, time.Since(start))
			start = time.Now()
			_, err := exec.Command("grep", "-rci", words[0], dir).Output()
			must(b, err)
			greps = append(greps, time.Since(start))
		}
		slices.Sort(ours)
		slices.Sort(greps)
		b.ReportMetric(ours[queries/2].Seconds()*1000, "ms-median")
		b.ReportMetric(ours[queries-1].Seconds()*1000, "ms-worst")
		b.ReportMetric(greps[queries/2].Seconds()*1000, "ms-grep")
	}
}
