package prose

import (
	"slices"
	"strings"
)

// OwnWords leaves out what the user has pasted: fences, long pastes, quotations, comments in code and the paragraphs of a log.
func OwnWords(prompt string) string {
	prompt = withoutSpans(prompt, "```", "```")
	prompt = withoutSpans(prompt, "<pasted_content", "</pasted_content")
	var own strings.Builder
	inLog := false
	inComment := false
	for line := range strings.Lines(prompt) {
		trimmed := strings.TrimSpace(line)
		inLog = trimmed != "" && (inLog || isLogLine(trimmed))
		inComment = inComment || strings.HasPrefix(trimmed, "/*")
		if !inLog && !inComment && !strings.HasPrefix(trimmed, "> ") && !hasCodeComment(trimmed) {
			own.WriteString(line)
		}
		inComment = inComment && trimmed != "" && !strings.Contains(trimmed, "*/")
	}
	return own.String()
}

// withoutSpans removes the text between two marks. A span that is not closed runs to the end.
func withoutSpans(text, opening, closing string) string {
	var kept []string
	for text != "" {
		before, inside, _ := strings.Cut(text, opening)
		kept = append(kept, before)
		_, text, _ = strings.Cut(inside, closing)
	}
	return strings.Join(kept, "\n")
}

// hasCodeComment finds a line of pasted code with a comment, which is often worded like a rule.
func hasCodeComment(line string) bool {
	return strings.HasPrefix(line, "//") || strings.Contains(line, " // ")
}

var logOpenings = []string{"fatal:", "panic:", "remote:", "npm err!", "traceback (", "===", "{", "⏺", "❯", "$ "}

func isLogLine(line string) bool {
	const lookedAt = 24
	start := strings.ToLower(line[:min(len(line), lookedAt)])
	isStackFrame := strings.HasPrefix(start, "at ") && strings.HasSuffix(line, ")")
	return isStackFrame || hasClockTime(start) ||
		slices.ContainsFunc(logOpenings, func(opening string) bool { return strings.HasPrefix(start, opening) })
}

// hasClockTime finds a time with seconds, such as 09:41:07.
func hasClockTime(text string) bool {
	shape := strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return '0'
		}
		return r
	}, text)
	return strings.Contains(shape, "00:00:00")
}
