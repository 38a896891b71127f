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
// It belongs to one goroutine.
type Sieve struct {
	needles   []lines.Needle // the one that last ruled something out comes first
	escape    lines.Needle   // the start of an escape that could hide one of them
	unescaped []byte
}

// NewSieve prepares a sieve for some terms.
func NewSieve(terms Terms) *Sieve {
	s := &Sieve{escape: lines.NewOpeningNeedle(`\u00`)}
	for _, t := range terms {
		for _, word := range t {
			for run := range strings.FieldsFuncSeq(word, mayBeRespelled) {
				s.needles = append(s.needles, lines.NewNeedle(run))
				if utf8.RuneCountInString(run) < len(run) {
					s.escape = lines.NewOpeningNeedle(`\u`)
				}
			}
		}
	}
	return s
}

// mayBeRespelled reports whether shown text can have a character where the JSON has something else.
func mayBeRespelled(r rune) bool { return strings.ContainsRune("\"\\/[]:\ufffd", r) }

// MayHoldAll reports whether each needle could be in one of two pieces of JSON. The second may be empty.
func (s *Sieve) MayHoldAll(one, other []byte) bool {
	for i := range s.needles {
		n := &s.needles[i]
		if n.IsIn(one) || n.IsIn(other) || s.mayHide(one, n) || s.mayHide(other, n) {
			continue
		}
		s.needles[0], s.needles[i] = s.needles[i], s.needles[0]
		return false
	}
	return true
}

// HasSeveral reports whether the terms could be spread over two pieces of JSON.
func (s *Sieve) HasSeveral() bool { return len(s.needles) > 1 }

// MayHoldAny reports whether some needle could be in a piece of JSON.
func (s *Sieve) MayHoldAny(raw []byte) bool {
	for i := range s.needles {
		if s.needles[i].IsIn(raw) {
			return true
		}
	}
	return len(s.needles) == 0 || s.escape.IsIn(raw)
}

// mayHide reports whether a needle could be spelled with \u escapes, or be split by a colour code.
func (s *Sieve) mayHide(raw []byte, n *lines.Needle) bool {
	if !s.escape.IsIn(raw) {
		return false
	}
	s.unescaped = s.unescaped[:0]
	for {
		before, after, found := bytes.Cut(raw, []byte{'\\'})
		s.unescaped = append(s.unescaped, before...)
		if !found || len(after) == 0 {
			return n.IsIn(s.unescaped)
		}
		var r rune
		r, raw = readEscape(after)
		if r != '\x1b' {
			s.unescaped = utf8.AppendRune(s.unescaped, r)
			continue
		}
		raw, found = cutColourCode(raw)
		if !found {
			return true // only decoding tells how much it removes
		}
	}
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
