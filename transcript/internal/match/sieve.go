package match

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"clamp/transcript/internal/lines"
)

// Sieve tells from raw JSON whether the text that it spells could match a query.
// It may pass too much, but never too little. It belongs to one goroutine.
type Sieve struct {
	terms   [][]lines.Needle // what each term is certain to have
	needles []lines.Needle   // of all terms; the one that last ruled something out comes first
	words   []lines.Needle   // of the terms that are only ASCII letters and digits
	pieces  [2]piece
}

// piece is some JSON that is being sieved.
type piece struct {
	raw       []byte
	respelled []byte // in the simple spelling; empty if that changes nothing that a needle sees
	known     bool   // respelled has been worked out
	unsure    bool   // only decoding tells what it spells
}

// NewSieve prepares a sieve for some terms.
func NewSieve(terms Terms) *Sieve {
	s := new(Sieve)
	for _, t := range terms {
		var needles []lines.Needle
		for _, certain := range t.certainPieces() {
			needles = append(needles, lines.NewNeedle(certain))
		}
		if len(t.words) == 1 && !strings.ContainsFunc(t.words[0], func(r rune) bool { return r >= utf8.RuneSelf || !isInWord(r) }) {
			s.words = append(s.words, lines.NewNeedle(t.words[0]))
		}
		s.terms = append(s.terms, needles)
		s.needles = append(s.needles, needles...)
	}
	return s
}

func (s *Sieve) look(one, other []byte) {
	s.pieces[0] = piece{raw: one, respelled: s.pieces[0].respelled[:0]}
	s.pieces[1] = piece{raw: other, respelled: s.pieces[1].respelled[:0]}
}

func (s *Sieve) mayHave(n *lines.Needle) bool {
	one, other := &s.pieces[0], &s.pieces[1]
	return n.IsIn(one.raw) || n.IsIn(other.raw) || one.mayHide(n) || other.mayHide(n)
}

func (s *Sieve) mayHold(term []lines.Needle) bool {
	for i := range term {
		if !s.mayHave(&term[i]) {
			return false
		}
	}
	return true
}

// MayHoldAll reports whether each term could be in one of two pieces of JSON. The second may be empty.
func (s *Sieve) MayHoldAll(one, other []byte) bool {
	s.look(one, other)
	for i := range s.needles {
		if !s.mayHave(&s.needles[i]) {
			s.needles[0], s.needles[i] = s.needles[i], s.needles[0]
			return false
		}
	}
	return true
}

// SurelyHoldsAll reports whether each term is certain to be in one of two JSON values, going by those that are strings.
func (s *Sieve) SurelyHoldsAll(one, other []byte) bool {
	for i := range s.words {
		if !isInString(&s.words[i], one) && !isInString(&s.words[i], other) {
			return false
		}
	}
	return len(s.words) == len(s.terms)
}

// isInString does not count what may be part of an escape or of a terminal sequence, such as "name" in "\name".
func isInString(word *lines.Needle, raw []byte) bool {
	if !bytes.HasPrefix(raw, []byte(`"`)) {
		return false
	}
	at := word.Index(raw)
	return at > 0 && raw[at-1] != '\\' && !escapeMark.IsIn(raw[:at])
}

// HasSeveral reports whether the terms could be spread over two pieces of JSON.
func (s *Sieve) HasSeveral() bool { return len(s.needles) > 1 }

// MayHoldAny reports whether a piece of JSON could have a share in a match.
func (s *Sieve) MayHoldAny(raw []byte) bool {
	s.look(raw, nil)
	for i := range s.needles {
		if s.mayHave(&s.needles[i]) {
			return true
		}
	}
	return len(s.needles) == 0
}

// MostPoints is the most that a piece of JSON can get for the query whose terms the
// sieve was made of. It is 0 as soon as it is certain to be less than wanted.
func (s *Sieve) MostPoints(n Near, raw []byte, wanted int) (most int) {
	s.look(raw, nil)
	for _, weight := range n.weights {
		most += weight
	}
	for i, weight := range n.weights {
		if most < wanted {
			return 0
		}
		if !s.mayHold(s.terms[i]) {
			most -= weight
		}
	}
	return most
}

// mayHide reports whether a needle could be spelled with accents or \u escapes, or be split by a colour code.
func (p *piece) mayHide(n *lines.Needle) bool {
	if !p.known {
		p.known = true
		p.respell()
	}
	return p.unsure || n.IsIn(p.respelled)
}

var escapeMark = lines.NewOpeningNeedle(`\u`)

// nextEscape is the position of the first \u from at on, or len(raw).
func nextEscape(raw []byte, at int) int {
	if i := escapeMark.Index(raw[at:]); i >= 0 {
		return at + i
	}
	return len(raw)
}

// respell passes over plain ASCII, and copies nothing until a character changes.
func (p *piece) respell() {
	raw := p.raw
	done := 0 // how much of raw has been copied
	escape := nextEscape(raw, 0)
	foreign := nextForeign(raw, 0)
	for at := min(escape, foreign); at < len(raw); at = min(escape, foreign) {
		simple, size := p.readCharacter(at)
		if simple != string(raw[at:at+size]) {
			p.respelled = append(append(p.respelled, raw[done:at]...), simple...)
			done = at + size
		}
		if escape < at+size {
			escape = nextEscape(raw, at+size)
		}
		if foreign < at+size {
			foreign = nextForeign(raw, at+size)
		}
	}
	if done > 0 {
		p.respelled = append(p.respelled, raw[done:]...)
	}
}

// readCharacter simplifies the character, escape or colour code at a position.
func (p *piece) readCharacter(at int) (simple string, size int) {
	raw := p.raw[at:]
	if raw[0] != '\\' {
		r, size := utf8.DecodeRune(raw)
		return simpleRune(r), size
	}
	if backslashes := at - len(bytes.TrimRight(p.raw[:at], `\`)); backslashes%2 == 1 {
		return `\`, 1 // it is itself escaped
	}
	r, rest := readEscape(raw[1:])
	if r != '\x1b' {
		return simpleRune(r), len(raw) - len(rest)
	}
	after, found := cutColourCode(rest)
	if !found {
		p.unsure = true
		return "", len(raw)
	}
	return "", len(raw) - len(after)
}

// readEscape reads what follows a backslash. No needle holds what the short escapes spell, so they read as a space.
func readEscape(raw []byte) (r rune, rest []byte) {
	const length = len("u0000")
	if raw[0] != 'u' || len(raw) < length {
		return ' ', raw[1:]
	}
	unit, _ := strconv.ParseUint(string(raw[1:length]), 16, 16) // a damaged line is dropped later
	r = rune(unit)
	rest = raw[length:]
	if utf16.IsSurrogate(r) && len(rest) > length && bytes.HasPrefix(rest, []byte(`\u`)) {
		low, _ := strconv.ParseUint(string(rest[2:1+length]), 16, 16)
		if pair := utf16.DecodeRune(r, rune(low)); pair != utf8.RuneError {
			return pair, rest[1+length:]
		}
	}
	return r, rest
}

// cutColourCode removes the rest of an ordinary terminal sequence, such as "[1;31m".
func cutColourCode(raw []byte) (rest []byte, found bool) {
	rest, found = bytes.CutPrefix(raw, []byte("["))
	for len(rest) > 0 && rest[0] >= '0' && rest[0] <= '?' {
		rest = rest[1:]
	}
	if !found || len(rest) == 0 || rest[0]|0x20 < 'a' || rest[0]|0x20 > 'z' {
		return nil, false
	}
	return rest[1:], true
}
