package compactgen

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// lazily compiles a pattern on first use, to keep it out of every hook's start.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// sentences splits text at line ends, and at full stops that are not inside a name or number.
func sentences(text string) []string {
	var all []string
	add := func(sentence string) {
		if strings.ContainsFunc(sentence, unicode.IsLetter) {
			all = append(all, strings.TrimSpace(sentence))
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

// cutBullet removes the mark that starts an item of a list, and reports whether there was one.
func cutBullet(line string) (string, bool) {
	const longestNumber = 3
	mark, rest, found := strings.Cut(line, " ")
	afterDigits := strings.TrimLeft(mark, "0123456789")
	digits := len(mark) - len(afterDigits)
	numbered := digits > 0 && digits <= longestNumber && (afterDigits == "." || afterDigits == ")")
	if found && (numbered || mark == "-" || mark == "*" || mark == "•") {
		return strings.TrimSpace(rest), true
	}
	return line, false
}

// undecorated removes Markdown's marks for headings, lists and bold text from a line.
func undecorated(line string) string {
	if isMarkedHeading(line) {
		line = strings.TrimLeft(line, "# ")
	}
	line, _ = cutBullet(line)
	return strings.ReplaceAll(line, "**", "")
}

func isMarkedHeading(line string) bool {
	return strings.HasPrefix(line, "#") && strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
}

func wordCount(text string) int {
	count := 0
	for range strings.FieldsSeq(text) {
		count++
	}
	return count
}
