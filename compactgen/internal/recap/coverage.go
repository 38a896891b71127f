package recap

import (
	"container/heap"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"clamp/compactgen/internal/prose"
)

// A piece is telling if it has, for its length, many words that the recap does
// not have yet. That needs no knowledge of any language.
const (
	repeatWorth = 0.45 // what a word is worth each time that it comes again
	nameWorth   = 2.0  // a number or an identifier, against an ordinary word
	// paddingBytes is added to each piece's length, so that a fragment does not win over a sentence.
	paddingBytes = 50.0
	// leastScore keeps narration out, even where there is room.
	leastScore = 0.045
	// tireBytes is how much of one reply halves the worth of its other passages.
	tireBytes = 1500.0
)

// coverage knows what each word of some pieces is still worth.
type coverage struct {
	ids   map[string]int
	worth []float64
}

func newCoverage(pieces []*piece) *coverage {
	c := &coverage{ids: make(map[string]int, len(pieces))}
	for _, p := range pieces {
		p.terms = p.terms[:0]
		for word := range words(p.text) {
			key := strings.ToLower(word)
			id, known := c.ids[key]
			if !known {
				id = len(c.worth)
				c.ids[key] = id
				c.worth = append(c.worth, wordWorth(word))
			}
			if !slices.Contains(p.terms, id) {
				p.terms = append(p.terms, id)
			}
		}
	}
	for _, p := range pieces {
		if p.rank > 0 {
			c.cover(p)
		}
	}
	return c
}

func wordWorth(word string) float64 {
	_, size := utf8.DecodeRuneInString(word)
	isName := strings.ContainsAny(word, "0123456789_") || strings.ContainsFunc(word[size:], unicode.IsUpper)
	switch {
	case isName:
		return nameWorth
	case len(word) <= 3:
		return 0.5
	}
	return 1
}

func (c *coverage) cover(p *piece) {
	for _, id := range p.terms {
		c.worth[id] *= repeatWorth
	}
}

// score counts the room of what a piece depends on too.
func (c *coverage) score(p *piece) float64 {
	value := 0.0
	for _, id := range p.terms {
		value += c.worth[id]
	}
	cost := paddingBytes + float64(p.cost())
	for parent := p.parent; parent != nil && parent.rank == 0; parent = parent.parent {
		cost += float64(parent.cost()) / 2 // others will share it
	}
	if p.source != nil {
		// The start of a second reply says more than the end of a long one.
		value /= 1 + float64(p.source.taken)/tireBytes
	}
	return p.prior * value / cost
}

// takeTelling takes the most telling of some pieces, one at a time, until the draft has spent some bytes.
func (d *draft) takeTelling(pieces []*piece, bytes int) {
	c := newCoverage(pieces)
	said := map[string]bool{}
	var waiting queue
	for _, p := range pieces {
		if p.rank > 0 {
			said[p.text] = true
		} else if p.prior > 0 {
			waiting = append(waiting, candidate{piece: p, score: c.score(p)})
		}
	}
	heap.Init(&waiting)
	// A score hardly ever rises, so only that of the best is worked out again.
	for len(waiting) > 0 && d.spent < bytes {
		best := &waiting[0]
		score := c.score(best.piece)
		if score < best.score && best.rank == 0 {
			best.score = score
			heap.Fix(&waiting, 0)
			continue
		}
		p := best.piece
		waiting.removeBest()
		if p.rank > 0 || said[p.text] || p.isNarration(score) {
			continue
		}
		said[p.text] = true
		for added := p; added != nil && added.rank == 0; added = added.parent {
			c.cover(added)
		}
		d.take(p)
	}
}

// isNarration is true of a short sentence before a call, and of an exclamation on the way, unless it has much that is new.
func (p *piece) isNarration(score float64) bool {
	const announcementBytes, exclamationBytes = 60, 30
	if p.source == nil || !p.source.entry.Midway || p.passage.Role != prose.Sentence || score >= leastScore {
		return false
	}
	return len(p.text) < exclamationBytes || p.announcesCall && len(p.text) < announcementBytes
}

type candidate struct {
	*piece
	score float64
}

// queue is a heap with the best candidate first. It only shrinks.
type queue []candidate

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].score > q[j].score }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)        { *q = append(*q, x.(candidate)) }

func (q *queue) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}

func (q *queue) removeBest() { heap.Pop(q) }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_'
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// isUnspaced reports whether a letter belongs to a script that puts no spaces between words.
func isUnspaced(r rune) bool {
	return r >= 0xE00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// words yields a text's words. In an unspaced script, each pair of letters stands for one.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		pairStart := -1
		for i, r := range text + " " {
			unspaced := isUnspaced(r)
			inWord := !unspaced && isWordRune(r)
			if start >= 0 && !inWord {
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
			if start < 0 && inWord {
				start = i
			}
			if unspaced && pairStart >= 0 && !yield(text[pairStart:i+utf8.RuneLen(r)]) {
				return
			}
			pairStart = -1
			if unspaced {
				pairStart = i
			}
		}
	}
}
