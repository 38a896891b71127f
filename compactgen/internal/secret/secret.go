// Package secret removes keys and tokens from text that will be stored or
// given to the model again. It uses no regular expression, because every hook
// would pay for compiling it.
package secret

import "strings"

const placeholder = "[secret removed]"

// Mask replaces each well-known form of key, token or password by
// "[secret removed]". A secret with no known prefix and no telling name
// beside it cannot be told from a hash, and stays.
func Mask(text string) string {
	var masked strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		word := leading(text[at:], isWordByte)
		if word == "" {
			at++
			continue
		}
		found := find(text[at:], word)
		if found.length == 0 {
			at += len(word)
			continue
		}
		masked.WriteString(text[copied : at+found.start])
		masked.WriteString(placeholder)
		at += found.start + found.length
		copied = at
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

// span locates a secret. Its length is 0 if there is none.
type span struct {
	start  int
	length int
}

// find locates the secret that word, the first in text, begins or introduces.
func find(text, word string) span {
	after := text[len(word):]
	var found span
	switch {
	case word == "-----BEGIN":
		return span{length: privateKeyLength(text)}
	case strings.HasPrefix(after, "://"):
		found = urlPassword(after)
	case strings.EqualFold(word, "bearer"):
		found = bearerToken(after)
	case strings.EqualFold(word, "authorization"):
		found = authorization(after)
	default:
		found = assignedValue(word, after)
	}
	if found.length == 0 {
		return span{length: vendorKeyLength(text, word)}
	}
	found.start += len(word)
	return found
}

// privateKeyLength measures a PEM block. One that was cut short ends with its last line of base64.
func privateKeyLength(text string) int {
	const (
		dashes       = "-----"
		longestTitle = 60
		shortestLine = 16
	)
	title, _, closed := strings.Cut(text[len(dashes):min(len(text), longestTitle)], dashes)
	if !closed || !strings.Contains(title, "PRIVATE KEY") {
		return 0
	}
	end := len(title) + 2*len(dashes)
	footer := dashes + strings.Replace(title, "BEGIN", "END", 1) + dashes
	next := strings.Index(text[end:], dashes)
	if next >= 0 && strings.HasPrefix(text[end+next:], footer) {
		return end + next + len(footer)
	}
	length := 0
	for {
		end += len(leading(text[end:], oneOf(" \t\r\n\\")))
		line := leading(text[end:], isTokenByte)
		if len(line) < shortestLine {
			return length
		}
		end += len(line)
		length = end
	}
}

// leading is the longest start of text whose bytes all pass a test.
func leading(text string, passes func(byte) bool) string {
	end := 0
	for end < len(text) && passes(text[end]) {
		end++
	}
	return text[:end]
}

// leadingValue is leading without the punctuation of the sentence around it.
func leadingValue(text string, passes func(byte) bool) string {
	return strings.TrimRight(leading(text, passes), ".)")
}

func oneOf(set string) func(byte) bool {
	return func(b byte) bool { return strings.IndexByte(set, b) >= 0 }
}

func noneOf(set string) func(byte) bool {
	return func(b byte) bool { return b > ' ' && strings.IndexByte(set, b) < 0 }
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }
func isLower(b byte) bool { return b >= 'a' && b <= 'z' }
func isUpper(b byte) bool { return b >= 'A' && b <= 'Z' }

func isWordByte(b byte) bool {
	return isLower(b) || isUpper(b) || isDigit(b) || b == '_' || b == '-'
}

func isDottedByte(b byte) bool { return isWordByte(b) || b == '.' }

func isTokenByte(b byte) bool {
	return isDottedByte(b) || b == '+' || b == '/' || b == '=' || b == '~'
}

// looksGenerated tells a random string from words that are joined by
// punctuation or capitals, as a name or a placeholder is.
func looksGenerated(value string) bool {
	const longestWord = 10
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("-_.", r) }) {
		digits := count(part, isDigit)
		upper := count(part, isUpper)
		lower := count(part, isLower)
		withDigits := digits > 0 && upper+lower > 0
		manyCapitals := lower > 0 && upper*4 > len(part)
		if len(part) > longestWord && (withDigits || manyCapitals) {
			return true
		}
	}
	return count(value, isDigit)*4 > len(value)
}

func count(text string, passes func(byte) bool) int {
	n := 0
	for i := range len(text) {
		if passes(text[i]) {
			n++
		}
	}
	return n
}
