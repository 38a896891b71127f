package match

import (
	"slices"
	"strings"
	"unicode/utf8"

	"clamp/transcript/plain"
)

const snippetBytes = 240

// Snippet is the sentence in which the terms match, on one line. Where they are far apart it is a piece around each.
func Snippet(terms Terms, text string, m Match) string {
	if m.end-m.start <= snippetBytes {
		return excerpt(text, sentenceAround(text, m.extent, snippetBytes))
	}
	const mostPieces = 4
	var places []extent
	matched := text[m.start:m.end]
	simple := simplify(matched)
	for _, t := range terms[:min(len(terms), mostPieces)] {
		place, _ := t.next(simple, 0, m.level) // the match holds every term
		place = place.inOriginal(matched)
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
	simple := simplify(line)
	var all []extent
	for _, t := range terms {
		level := otherForm
		if _, found := t.next(simple, 0, level); !found {
			level = partOfWord
		}
		for place, found := t.next(simple, 0, level); found; place, found = t.next(simple, place.end, level) {
			all = append(all, place.inOriginal(line))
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

// Words is a text without what two copies of it may differ in: case, spacing, and the punctuation of sentences.
func Words(text string) string {
	words := strings.Fields(Fold(text))
	for i, word := range words {
		words[i] = strings.Trim(word, ".,:;!?…。")
	}
	return strings.Join(words, " ")
}
