package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// strictness says what counts as a term's match. Each accepts all that the stricter ones do.
type strictness int

const (
	partOfWord strictness = iota // "port" in "important"
	otherForm                    // "ports" for "port", "drop table" for "drop-table"
	wholeWord
)

// next finds the term at or after from, in simple text.
func (t term) next(simple string, from int, level strictness) (extent, bool) {
	for at := from; ; at++ {
		i := strings.Index(simple[at:], t.anchor)
		if i < 0 {
			return extent{}, false
		}
		at += i
		if place, found := t.asTyped(simple, at-t.lead); found && place.start >= from && (level == partOfWord || place.isWhole(simple)) {
			return place, true
		}
		if level == wholeWord || splitsWord(simple, at) {
			continue
		}
		if rest, found := t.cutForm(simple[at:]); found {
			if place := (extent{start: at, end: len(simple) - len(rest)}); place.isWhole(simple) {
				return place, true
			}
		}
	}
}

func (e extent) isWhole(simple string) bool {
	return !splitsWord(simple, e.start) && !splitsWord(simple, e.end) && !splitsCharacter(simple, e.end)
}

// asTyped matches the term's words at a place. Any white space may separate them.
func (t term) asTyped(simple string, start int) (extent, bool) {
	if start < 0 {
		return extent{}, false
	}
	rest, found := strings.CutPrefix(simple[start:], t.words[0])
	for _, word := range t.words[1:] {
		trimmed := strings.TrimLeftFunc(rest, unicode.IsSpace)
		if !found || len(trimmed) == len(rest) {
			return extent{}, false
		}
		rest, found = strings.CutPrefix(trimmed, word)
	}
	end := len(simple) - len(rest)
	return extent{start: start, end: end}, found && !splitsCharacter(simple, end)
}

// cutForm removes another form of the term from the start of a text.
func (t term) cutForm(text string) (rest string, found bool) {
	const longestWord, longestPunctuation = 40, 6
	if t.stem != "" {
		rest = strings.TrimLeftFunc(text, unicode.IsLower)
		word := text[:len(text)-len(rest)]
		return rest, len(word) <= longestWord && english.Stem(word, false) == t.stem
	}
	for i, part := range t.parts {
		if i > 0 {
			gap := strings.IndexFunc(text, isInWord)
			if gap < 0 || gap > longestPunctuation {
				return "", false
			}
			text = text[gap:]
		}
		if startsUnspaced(part) {
			text, found = cutPieces(text, []rune(part))
		} else {
			text, found = strings.CutPrefix(text, part)
		}
		if !found {
			return "", false
		}
	}
	return text, found
}

// cutPieces removes characters that were typed without spaces from the start of a text,
// where a few others may stand between their words: 购物车缓存 is in 购物车的缓存.
func cutPieces(text string, wanted []rune) (rest string, found bool) {
	const longestGap = 48 // bytes
	for {
		if rest, found := strings.CutPrefix(text, string(wanted)); found {
			return rest, true
		}
		length := len(wanted) - shortestPiece
		for length >= shortestPiece && !strings.HasPrefix(text, string(wanted[:length])) {
			length--
		}
		if length < shortestPiece {
			return "", false
		}
		text = text[len(string(wanted[:length])):]
		wanted = wanted[length:]
		gap := strings.Index(text[:min(len(text), longestGap)], string(wanted[:shortestPiece]))
		if gap < 0 {
			return "", false
		}
		text = text[gap:]
	}
}

// AreIn reports whether a text holds every term.
func (terms Terms) AreIn(text string) bool {
	simple := simplify(text)
	for _, t := range terms {
		if _, found := t.next(simple, 0, partOfWord); !found {
			return false
		}
	}
	return true
}

// Match is where in a text the terms are closest together.
type Match struct {
	extent
	gap          int // the bytes between the terms
	level        strictness
	otherAccents bool // it has other accents than were typed
}

// closest finds the shortest stretch of a simple text that holds every term.
func closest(terms Terms, simple string, level strictness) (best Match, found bool) {
	places := make([]extent, len(terms))
	for i, t := range terms {
		places[i], found = t.next(simple, 0, level)
		if !found {
			return Match{}, false
		}
	}
	best.gap = len(simple) + 1
	for found && best.gap > len(terms) {
		earliest := 0
		end := 0
		covered := 0
		for i, place := range places {
			if place.start < places[earliest].start {
				earliest = i
			}
			end = max(end, place.end)
			covered += place.end - place.start
		}
		start := places[earliest].start
		if gap := end - start - covered; gap < best.gap {
			best = Match{extent: extent{start: start, end: end}, gap: gap, level: level}
		}
		places[earliest], found = terms[earliest].next(simple, start+1, level)
	}
	return best, true
}

// Best finds the match with the most points.
func Best(terms Terms, text string) (Match, bool) {
	simple := simplify(text)
	best, found := closest(terms, simple, partOfWord)
	if !found {
		return Match{}, false
	}
	for _, level := range []strictness{wholeWord, otherForm} {
		if m, found := closest(terms, simple, level); found && m.Points() > best.Points() {
			best = m
		}
		if best.gap <= adjacent && best.level == wholeWord {
			break
		}
	}
	best.extent = best.inOriginal(text)
	best.otherAccents = slices.ContainsFunc(terms, func(t term) bool { return t.lacksAccentsIn(text) })
	return best, true
}

// lacksAccentsIn reports whether the term was typed with accents, and a text does not have it so.
func (t term) lacksAccentsIn(text string) bool {
	hasAccents := nextForeign([]byte(t.typed), 0) < len(t.typed) && simplify(t.typed) != norm.NFKD.String(Fold(t.typed))
	return hasAccents && !strings.Contains(norm.NFC.String(Fold(text)), norm.NFC.String(Fold(t.typed)))
}

// The distances between terms, in bytes.
const adjacent, sentence, paragraph = 12, 100, 400

// The points for how well a text matches. A whole word outweighs who wrote it.
const (
	pointsAdjacent  = 40
	pointsSentence  = 35
	pointsParagraph = 22
	pointsWholeWord = 85
	pointsOtherForm = 60

	// MostPoints is what a perfect match gets.
	MostPoints = pointsAdjacent + pointsWholeWord
)

// Points says how good a match is.
func (m Match) Points() (points int) {
	switch {
	case m.gap <= adjacent:
		points = pointsAdjacent
	case m.gap <= sentence:
		points = pointsSentence
	case m.gap <= paragraph:
		points = pointsParagraph
	}
	switch {
	case m.level == partOfWord:
		return points
	case m.level == otherForm, m.otherAccents:
		return points + pointsOtherForm
	}
	return points + pointsWholeWord
}
