// Package match finds the terms of a query in a text. Every search in clamp goes through it.
package match

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	eachByte = 0x0101010101010101
	highBits = 0x8080808080808080
)

// Fold lowers the case of text without moving any character, so that a match
// in the result is a match at the same offset in the original.
func Fold(text string) string {
	if !utf8.ValidString(text) {
		return strings.Map(foldRune, text)
	}
	folded := foldLetters(nil, []byte(text))
	for i := 0; i < len(folded); {
		switch {
		case i+8 <= len(folded) && binary.LittleEndian.Uint64(folded[i:])&highBits == 0:
			i += 8
		case folded[i] < utf8.RuneSelf:
			i++
		default:
			r, _ := utf8.DecodeRune(folded[i:])
			i += utf8.EncodeRune(folded[i:], foldRune(r))
		}
	}
	return string(folded)
}

func foldRune(r rune) rune {
	if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
		return lower
	}
	return r
}

// foldLetters lowers ASCII letters, eight bytes at a time.
func foldLetters(into, text []byte) []byte {
	into = append(slices.Grow(into[:0], len(text)+7), text...)[:len(text)+7]
	for i := 0; i < len(text); i += 8 {
		word := binary.LittleEndian.Uint64(into[i:])
		low := word &^ highBits
		upper := (low + eachByte*(0x80-'A')) &^ (low + eachByte*(0x80-'Z'-1)) &^ word & highBits
		binary.LittleEndian.PutUint64(into[i:], word|upper>>2)
	}
	return into[:len(text)]
}
