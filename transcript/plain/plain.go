// Package plain makes foreign text safe to print or paste, and measures and
// shortens it the way Claude Code counts.
package plain

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Only finished sequences match, so a stray ESC cannot swallow the text after it.
var sequence = Pattern(`\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]P_^][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-B])`)

// Text removes terminal escape sequences and the marks that reorder text, turns
// every kind of line end into "\n", and replaces other controls and invalid
// bytes with U+FFFD. Tabs stay.
func Text(s string) string {
	if isSafeASCII(s) {
		return s
	}
	if strings.Contains(s, "\x1b") {
		s = sequence().ReplaceAllString(s, "")
	}
	return strings.Map(safeRune, strings.ReplaceAll(s, "\r\n", "\n"))
}

func isSafeASCII(s string) bool {
	for i := range len(s) {
		if b := s[i]; (b < ' ' || b > '~') && b != '\n' && b != '\t' {
			return false
		}
	}
	return true
}

func safeRune(r rune) rune {
	switch {
	case r >= ' ' && r < 0x7f, r == '\n', r == '\t':
		return r
	case r == '\r', r == '\u2028', r == '\u2029':
		return '\n'
	case r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
		return -1 // Windows and chat programs put these round much that people copy
	case unicode.IsControl(r):
		return utf8.RuneError
	}
	return r
}

// Line is Text on one line, with each run of white space made one space.
func Line(s string) string {
	if isTidyLine(s) {
		return s
	}
	return strings.Join(strings.Fields(Text(s)), " ")
}

// isTidyLine reports whether s is printable ASCII with single spaces between its words.
func isTidyLine(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return !strings.HasPrefix(s, " ") && !strings.HasSuffix(s, " ") && !strings.Contains(s, "  ")
}

// Units is the length of s in UTF-16 units, in which Claude Code states its limits.
func Units(s string) int {
	units := 0
	for _, r := range s {
		units += utf16.RuneLen(r)
	}
	return units
}

// Clip shortens s to at most limit UTF-16 units, and marks a cut with "…".
func Clip(s string, limit int) string {
	if limit < 1 {
		return ""
	}
	if len(s) <= limit {
		return s // no character has more units than bytes
	}
	units := 0
	cut := 0
	for i, r := range s {
		if units < limit {
			cut = i
		}
		units += utf16.RuneLen(r)
		if units > limit {
			return strings.TrimRight(s[:cut], " \n") + "…"
		}
	}
	return s
}
