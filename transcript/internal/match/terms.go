package match

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"

	"clamp/transcript/plain"
)

// Terms is a query. A text must hold them all, in any order.
type Terms []term

// term is a word of a query, or a quoted phrase. All but typed is in the simple spelling.
type term struct {
	typed  string
	words  []string // as they were typed, with their punctuation
	parts  []string // the runs of letters and digits in them; nil if the term must stand as it was typed
	stem   string   // "" unless the term is an English word that can have other forms
	anchor string   // what every match has, near its start
	lead   int      // how far into the first word the anchor is
}

var curlyQuotes = strings.NewReplacer("“", `"`, "”", `"`)

// Parse splits a query into words and quoted phrases. A quote that is still open runs to the end.
func Parse(query string) (terms Terms) {
	for i, piece := range strings.Split(curlyQuotes.Replace(plain.Text(query)), `"`) {
		if quoted := i%2 == 1; quoted {
			terms = terms.with(newPhrase(piece))
			continue
		}
		for word := range strings.FieldsSeq(piece) {
			terms = terms.with(newWord(word))
		}
	}
	return terms
}

// with adds a term, unless it is empty or is there already.
func (terms Terms) with(t term) Terms {
	if len(t.words) == 0 || slices.ContainsFunc(terms, func(other term) bool { return slices.Equal(t.words, other.words) }) {
		return terms
	}
	return append(terms, t)
}

func newPhrase(typed string) term {
	simple := simplify(typed)
	t := term{typed: plain.Line(typed), words: strings.Fields(simple)}
	if len(t.words) == 0 {
		return t
	}
	t.anchor = t.words[0]
	if strings.ContainsFunc(t.words[0], isInWord) {
		t.parts = partsOf(simple)
		t.anchor = openingOf(t.parts[0])
		t.lead = strings.Index(t.words[0], t.parts[0])
	}
	return t
}

// newWord is a phrase without the punctuation of the sentence that it stood in, and with its other forms.
func newWord(typed string) term {
	bare := strings.TrimRight(strings.TrimLeft(typed, "('‘`¿¡«「"), ".,:;!?)'’`»。，、？！」")
	if !strings.ContainsFunc(bare, isInWord) {
		bare = typed
	}
	t := newPhrase(bare)
	if len(t.words) != 1 || strings.ContainsFunc(t.words[0], isNoEnglishLetter) {
		return t
	}
	// The stemmer ends "retry" in "i", and "hoping" in "e". All forms have what comes before.
	const shortestRoot = 3
	stem := english.Stem(t.words[0], false)
	root := stem
	if strings.HasSuffix(stem, "i") || strings.HasSuffix(stem, "e") {
		root = stem[:len(stem)-1]
	}
	if len(root) >= shortestRoot && strings.HasPrefix(t.words[0], root) {
		t.stem = stem
		t.anchor = root
	}
	return t
}

func isNoEnglishLetter(r rune) bool { return r < 'a' || r > 'z' }

// partsOf splits a text at punctuation and spaces, and where a script without spaces starts or ends.
func partsOf(simple string) (parts []string) {
	for run := range strings.FieldsFuncSeq(simple, func(r rune) bool { return !isInWord(r) }) {
		for run != "" {
			unspaced := startsUnspaced(run)
			end := strings.IndexFunc(run, func(r rune) bool { return isUnspaced(r) != unspaced })
			if end < 0 {
				end = len(run)
			}
			parts = append(parts, run[:end])
			run = run[end:]
		}
	}
	return parts
}

func startsUnspaced(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isUnspaced(r)
}

// shortestPiece is how many characters count as a word, in a script without spaces.
const shortestPiece = 2

// openingOf is as much of a part as every match has in one piece.
func openingOf(part string) string {
	if !startsUnspaced(part) {
		return part
	}
	runes := []rune(part)
	return string(runes[:min(len(runes), shortestPiece)])
}

// certainPieces is what every text that matches the term has, and JSON spells as it is.
func (t term) certainPieces() (pieces []string) {
	switch {
	case t.stem != "":
		return []string{t.anchor}
	case t.parts == nil:
		return strings.FieldsFunc(strings.Join(t.words, " "), func(r rune) bool { return strings.ContainsRune(" \"\\/[]:\ufffd", r) })
	}
	for _, part := range t.parts {
		pieces = append(pieces, openingOf(part))
		if runes := []rune(part); startsUnspaced(part) && len(runes) > shortestPiece {
			pieces = append(pieces, string(runes[len(runes)-shortestPiece:]))
		}
	}
	return pieces
}

// HasDigits reports whether the query asks for a number.
func (terms Terms) HasDigits() bool {
	return slices.ContainsFunc(terms, func(t term) bool { return strings.ContainsFunc(t.typed, unicode.IsDigit) })
}
