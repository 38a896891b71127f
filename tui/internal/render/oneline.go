package render

import (
	"slices"
	"strings"
)

// markRemover leaves the stars of a glob.
var markRemover = strings.NewReplacer("/**/", "/**/", "**/*", "**/*", "**", "", "`", "")

// WithoutMarks takes the commonest Markdown out of a text that has been put on one line, and so cannot be parsed.
// It runs for every line of every frame, which is too often for regular expressions.
func WithoutMarks(line string) string {
	if strings.Contains(line, "```") {
		line = strings.Join(slices.DeleteFunc(strings.Split(line, " "), isFence), " ")
	}
	line = withoutLinkTargets(markRemover.Replace(strings.TrimPrefix(line, "# ")))
	return strings.Join(slices.DeleteFunc(strings.Split(line, " "), isOnlyLayout), " ")
}

// isFence finds the mark before or after a block of code, with the name of its language.
func isFence(word string) bool {
	return strings.HasPrefix(word, "```") && strings.Count(word, "`") == 3
}

// isOnlyLayout finds a heading's mark, a rule and a typed line break.
func isOnlyLayout(word string) bool {
	switch word {
	case "", "##", "###", "####", `\`:
		return true
	}
	isRule := strings.Contains(word, "---") || strings.Contains(word, "───")
	return isRule && strings.Trim(word, "-─|:") == ""
}

// withoutLinkTargets keeps the words of each link. A label may end in the middle of a target.
func withoutLinkTargets(line string) string {
	done := ""
	for {
		before, after, found := strings.Cut(line, "](")
		if !found {
			return done + line
		}
		bracket := strings.LastIndexByte(before, '[')
		startsWord := bracket == 0 || (bracket > 0 && before[bracket-1] == ' ')
		if !startsWord {
			done += before + "]("
			line = after
			continue
		}
		done += before[:bracket] + before[bracket+1:]
		_, line, _ = strings.Cut(after, ")")
	}
}
