// Package prose reads what people and models write. It splits a text into
// sentences, finds its point, its rules and its conclusion, and tells whether a
// summary holds it. It reads and writes no files.
package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentences splits text at line ends, and at full stops that are not inside a name or number.
// It leaves out the pieces that have no letter.
func Sentences(text string) []string {
	return slices.DeleteFunc(splitSentences(text), func(piece string) bool { return !strings.ContainsFunc(piece, unicode.IsLetter) })
}

func splitSentences(text string) []string {
	var all []string
	add := func(sentence string) {
		if sentence = strings.TrimSpace(sentence); sentence != "" {
			all = append(all, sentence)
		}
	}
	start := 0
	for i, r := range text {
		switch r {
		case '.', '!', '?':
			if !strings.HasPrefix(text[i+1:], " ") || isAbbreviated(text[start:i]) {
				continue
			}
		case '\n', '。', '！', '？':
		default:
			continue
		}
		end := i + utf8.RuneLen(r)
		add(text[start:end])
		start = end
	}
	add(text[start:])
	return all
}

func isAbbreviated(before string) bool {
	word := strings.TrimLeft(before[strings.LastIndexByte(before, ' ')+1:], "(")
	return slices.Contains([]string{"e.g", "i.e", "vs", "cf"}, word)
}

// undecorated removes the marks of a heading, an item and bold text from one sentence.
func undecorated(sentence string) string {
	mark, rest, found := strings.Cut(sentence, " ")
	if found && isOpeningMark(mark) {
		sentence = strings.TrimSpace(rest)
	}
	if !strings.Contains(sentence, "**") {
		return sentence
	}
	// Between backticks the stars are code, as in a glob.
	parts := strings.Split(sentence, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], "**", "")
	}
	return strings.Join(parts, "`")
}

// isOpeningMark knows "##", "-" and "12.".
func isOpeningMark(word string) bool {
	const longestNumber = 3
	afterDigits := strings.TrimLeft(word, "0123456789")
	digits := len(word) - len(afterDigits)
	numbered := digits > 0 && digits <= longestNumber && (afterDigits == "." || afterDigits == ")")
	return numbered || word == "-" || word == "*" || word == "•" || strings.Trim(word, "#") == ""
}

func wordCount(text string) int {
	count := 0
	for range strings.FieldsSeq(text) {
		count++
	}
	return count
}
