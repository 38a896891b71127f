package match

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"clamp/transcript/plain"
)

// term is a word, or the words of a phrase, in folded case.
type term []string

// Terms is a query. A text must hold them all, in any order.
type Terms []term

var curlyQuotes = strings.NewReplacer("“", `"`, "”", `"`)

// Parse splits a query into words and quoted phrases. A quote that is still open runs to the end.
func Parse(query string) (terms Terms) {
	add := func(t term) {
		repeated := slices.ContainsFunc(terms, func(other term) bool { return slices.Equal(t, other) })
		if len(t) > 0 && !repeated {
			terms = append(terms, t)
		}
	}
	for i, part := range strings.Split(curlyQuotes.Replace(Fold(plain.Text(query))), `"`) {
		if quoted := i%2 == 1; quoted {
			add(strings.Fields(part))
			continue
		}
		for word := range strings.FieldsSeq(part) {
			add(term{word})
		}
	}
	return terms
}

// AreIn reports whether a text holds every term.
func (terms Terms) AreIn(text string) bool {
	folded := Fold(text)
	for _, t := range terms {
		if _, found := t.next(folded, 0, false); !found {
			return false
		}
	}
	return true
}

// extent is a part of a text, in bytes.
type extent struct {
	start int
	end   int
}

// next finds the term at or after from. Any white space may separate the words of a phrase.
func (t term) next(folded string, from int, wholeWords bool) (extent, bool) {
	for {
		i := strings.Index(folded[from:], t[0])
		if i < 0 {
			return extent{}, false
		}
		start := from + i
		from = start + 1
		rest, follows := cutWords(folded[start+len(t[0]):], t[1:])
		end := len(folded) - len(rest)
		inWord := splitsWord(folded, start) || splitsWord(folded, end)
		if follows && (!wholeWords || !inWord) {
			return extent{start: start, end: end}, true
		}
	}
}

func cutWords(text string, words []string) (rest string, found bool) {
	for _, word := range words {
		trimmed := strings.TrimLeftFunc(text, unicode.IsSpace)
		if len(trimmed) == len(text) || !strings.HasPrefix(trimmed, word) {
			return text, false
		}
		text = trimmed[len(word):]
	}
	return text, true
}

// splitsWord goes by lower-case letters, because the scripts that have no case often have no spaces.
func splitsWord(folded string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(folded[:at])
	after, _ := utf8.DecodeRuneInString(folded[at:])
	return unicode.IsLower(before) && unicode.IsLower(after)
}

// Match is where in a text the terms are closest together.
type Match struct {
	extent
	gap        int // the bytes between the terms
	wholeWords bool
}

// closest finds the shortest stretch of a text that holds every term.
func closest(terms Terms, folded string, wholeWords bool) (best Match, found bool) {
	places := make([]extent, len(terms))
	for i, t := range terms {
		places[i], found = t.next(folded, 0, wholeWords)
		if !found {
			return Match{}, false
		}
	}
	best.gap = len(folded) + 1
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
			best = Match{extent: extent{start: start, end: end}, gap: gap, wholeWords: wholeWords}
		}
		places[earliest], found = terms[earliest].next(folded, start+1, wholeWords)
	}
	return best, true
}

// Best prefers whole words, unless the terms are much closer as parts of words.
func Best(terms Terms, text string) (Match, bool) {
	folded := Fold(text)
	loose, found := closest(terms, folded, false)
	if !found {
		return Match{}, false
	}
	strict, found := closest(terms, folded, true)
	if found && strict.Points() >= loose.Points() {
		return strict, true
	}
	return loose, true
}

const snippetBytes = 240

// Snippet is the sentence in which the terms match, on one line. Where they are far apart it is a piece around each.
func Snippet(terms Terms, text string, m Match) string {
	if m.end-m.start <= snippetBytes {
		return excerpt(text, sentenceAround(text, m.extent, snippetBytes))
	}
	const mostPieces = 4
	var places []extent
	folded := Fold(text[m.start:m.end])
	for _, t := range terms[:min(len(terms), mostPieces)] {
		place, _ := t.next(folded, 0, m.wholeWords) // the match holds every term
		place.end = min(place.end, place.start+snippetBytes)
		places = append(places, extent{start: m.start + place.start, end: m.start + place.end})
	}
	slices.SortFunc(places, func(a, b extent) int { return a.start - b.start })
	var pieces []extent
	for _, place := range places {
		piece := sentenceAround(text, place, snippetBytes/len(places))
		if last := len(pieces) - 1; last >= 0 && piece.start <= pieces[last].end {
			pieces[last].end = max(pieces[last].end, piece.end)
			continue
		}
		pieces = append(pieces, piece)
	}
	line := excerpt(text, pieces[0])
	for _, piece := range pieces[1:] {
		line = strings.TrimSuffix(line, "…") + " … " + strings.TrimPrefix(excerpt(text, piece), "…")
	}
	return line
}

// sentenceAround widens a part of a text to its sentence, or to the whole words that fit in about size bytes.
func sentenceAround(text string, part extent, size int) extent {
	const leastContext, longestLead = 30, 60
	spare := max(size-(part.end-part.start), leastContext)
	start := part.start
	for start > 0 && part.start-start < min(spare/2, longestLead) && !startsSentence(text, start) {
		start--
	}
	if space := strings.IndexByte(text[start:part.start], ' '); space >= 0 && !startsSentence(text, start) {
		start += space + 1
	}
	end := part.end
	for end-part.end < spare-(part.start-start) && !endsSentence(text, end) {
		end++
	}
	if space := strings.LastIndexByte(text[part.end:end], ' '); space >= 0 && !endsSentence(text, end) {
		end = part.end + space
	}
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	return extent{start: start, end: end}
}

func endsSentence(text string, at int) bool {
	if at == len(text) || text[at] == '\n' || strings.HasSuffix(text[:at], "。") {
		return true
	}
	return at > 0 && text[at] == ' ' && strings.IndexByte(".!?", text[at-1]) >= 0
}

func startsSentence(text string, at int) bool {
	return at == 0 || strings.HasSuffix(text[:at], "。") || (text[at-1] <= ' ' && endsSentence(text, at-1))
}

// excerpt marks where a sentence was cut.
func excerpt(text string, part extent) string {
	line := strings.Clone(plain.Line(text[part.start:part.end]))
	if !startsSentence(text, part.start) {
		line = "…" + line
	}
	if !endsSentence(text, part.end) {
		line += "…"
	}
	return line
}

// PlacesIn lists where the terms are in a snippet, in order and without overlap.
func PlacesIn(terms Terms, line string) (places [][2]int) {
	folded := Fold(line)
	var all []extent
	for _, t := range terms {
		_, wholeWords := t.next(folded, 0, true)
		for place, found := t.next(folded, 0, wholeWords); found; place, found = t.next(folded, place.end, wholeWords) {
			all = append(all, place)
		}
	}
	slices.SortFunc(all, func(a, b extent) int { return a.start - b.start })
	for _, place := range all {
		if last := len(places) - 1; last >= 0 && place.start <= places[last][1] {
			places[last][1] = max(places[last][1], place.end)
			continue
		}
		places = append(places, [2]int{place.start, place.end})
	}
	return places
}

// The points for how well a text matches.
const (
	pointsAdjacent   = 40
	pointsSentence   = 35
	pointsParagraph  = 22
	pointsWholeWords = 25

	MostPoints = pointsAdjacent + pointsWholeWords
)

// Points says how good a match is.
func (m Match) Points() (points int) {
	const adjacent, sentence, paragraph = 12, 100, 400
	switch {
	case m.gap <= adjacent:
		points = pointsAdjacent
	case m.gap <= sentence:
		points = pointsSentence
	case m.gap <= paragraph:
		points = pointsParagraph
	}
	if m.wholeWords {
		points += pointsWholeWords
	}
	return points
}
