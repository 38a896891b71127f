package match

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// Near is a query of which a text need hold only some terms. The rarer a term is, the more it counts.
type Near struct {
	Terms   Terms // the rarest first
	weights []int // they add up to at most MostNearPoints
}

// MostNearPoints is what a text gets that has every term in one paragraph.
const MostNearPoints = 400

// mostNearTerms bounds the time that a pasted paragraph takes as a query.
const mostNearTerms = 12

// Loosen takes phrases and unspaced text apart, and leaves out words such as "the" and "why".
// It is nil if that could find nothing that the terms themselves do not.
func Loosen(terms Terms) (loose Terms) {
	var all Terms
	for _, t := range terms {
		for word := range strings.FieldsSeq(t.typed) {
			for _, piece := range piecesOf(word) {
				all = all.with(newWord(piece))
			}
		}
	}
	loose = slices.DeleteFunc(slices.Clone(all), term.saysLittle)
	if len(loose) == 0 {
		loose = all
	}
	if len(terms) == 1 && len(loose) == 1 && terms[0].anchor == loose[0].anchor && slices.Equal(terms[0].words, loose[0].words) {
		return nil
	}
	slices.SortStableFunc(loose, func(a, b term) int { return len(b.typed) - len(a.typed) })
	return loose[:min(len(loose), mostNearTerms)]
}

// piecesOf cuts text without spaces into overlapping pairs of characters, which is how its words are guessed.
func piecesOf(word string) (pieces []string) {
	if !strings.ContainsFunc(word, isUnspaced) {
		return []string{word}
	}
	for _, part := range partsOf(norm.NFKC.String(word)) {
		runes := []rune(part)
		if !startsUnspaced(part) || len(runes) <= shortestPiece {
			pieces = append(pieces, part)
			continue
		}
		for i := range len(runes) - 1 {
			pieces = append(pieces, string(runes[i:i+shortestPiece]))
		}
	}
	return pieces
}

func (t term) saysLittle() bool {
	return len(t.words[0]) < 2 || t.parts == nil || english.IsStopWord(t.words[0])
}

// NewNear weighs terms by how many of a sample of lines have them.
func NewNear(terms Terms, sample iter.Seq[[]byte]) Near {
	sieve := NewSieve(terms)
	counts := make([]float64, len(terms))
	total := 0.0
	for line := range sample {
		total++
		sieve.look(line, nil)
		for i := range terms {
			if sieve.mayHold(sieve.terms[i]) {
				counts[i]++
			}
		}
	}
	rarities := make([]float64, len(terms))
	order := make([]int, len(terms))
	sum := 0.0
	for i, count := range counts {
		rarities[i] = math.Log(1 + (total+1)/(count+1))
		order[i] = i
		sum += rarities[i]
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(rarities[b], rarities[a]) })
	var near Near
	for _, i := range order {
		near.Terms = append(near.Terms, terms[i])
		near.weights = append(near.weights, max(1, int(MostNearPoints*rarities[i]/sum)))
	}
	return near
}

// NearMatch is what a text has of a Near query.
type NearMatch struct {
	Points   int
	Together Terms    // those in its best paragraph
	Missing  []string // the words that it lacks altogether
}

// termPlace is one place at which the term with a number stands.
type termPlace struct{ start, term int }

// JudgeApart gives the best match of several texts, such as a call and its result, which
// a sieve sees one at a time. A word is missing only if none of them has it.
func (n Near) JudgeApart(texts []string) (best NearMatch) {
	var missing []string
	for i, text := range texts {
		m := n.judge(text)
		if i == 0 {
			missing = m.Missing
		} else {
			missing = slices.DeleteFunc(missing, func(word string) bool { return !slices.Contains(m.Missing, word) })
		}
		if m.Points > best.Points {
			best = m
		}
	}
	best.Missing = missing
	return best
}

// judge gives half of a term's weight for being in the text, and half for standing with the
// others. A long output holds many words by chance, but seldom together.
func (n Near) judge(text string) (m NearMatch) {
	simple := simplify(text)
	var places []termPlace
	anywhere := 0
	for i, t := range n.Terms {
		starts := t.startsIn(simple)
		for _, start := range starts {
			places = append(places, termPlace{start: start, term: i})
		}
		if len(starts) == 0 {
			m.Missing = append(m.Missing, t.typed)
		} else {
			anywhere += n.weights[i]
		}
	}
	together, weight := n.bestParagraph(places)
	m.Together = together
	m.Points = (anywhere + weight) / 2
	return m
}

// startsIn lists the first places of a term. A short one must be a word, or it would be everywhere.
func (t term) startsIn(simple string) (starts []int) {
	const most, long = 200, 6
	level := otherForm
	if len(t.anchor) >= long {
		level = partOfWord
	}
	for place, found := t.next(simple, 0, level); found && len(starts) < most; place, found = t.next(simple, place.end, level) {
		starts = append(starts, place.start)
	}
	return starts
}

// bestParagraph finds the weightiest terms that stand within a paragraph's length.
func (n Near) bestParagraph(places []termPlace) (best Terms, bestWeight int) {
	slices.SortFunc(places, func(a, b termPlace) int { return a.start - b.start })
	inside := make([]int, len(n.Terms)) // how often each is in the stretch from first on
	first := 0
	for _, place := range places {
		inside[place.term]++
		for ; place.start-places[first].start > paragraph; first++ {
			inside[places[first].term]--
		}
		weight := 0
		for i, count := range inside {
			weight += min(count, 1) * n.weights[i]
		}
		if weight <= bestWeight {
			continue
		}
		best = nil
		bestWeight = weight
		for i, count := range inside {
			if count > 0 {
				best = append(best, n.Terms[i])
			}
		}
	}
	return best, bestWeight
}
