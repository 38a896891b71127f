package home

import (
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// withoutMiddle fits an answer into a height. It keeps the start, which has the result,
// and as many whole paragraphs of the end as fit in half, since those have the next step.
func (h *Home) withoutMiddle(paragraphs [][]string, height int) []string {
	paragraphs = slices.DeleteFunc(paragraphs, func(lines []string) bool { return !hasWords(lines[0]) })
	lines := slices.Concat(paragraphs...)
	if len(lines) <= height {
		return lines
	}
	tail := 0
	for _, paragraph := range slices.Backward(paragraphs) {
		if tail+len(paragraph) > (height-1)/2 {
			break
		}
		tail += len(paragraph)
	}
	head := height - tail - 1
	note := h.Theme.In(render.Faint, "… "+plain.Count(len(lines)-head-tail, "more line")+" (Shift-↓)")
	return slices.Concat(lines[:head], []string{note}, lines[len(lines)-tail:])
}

// hasWords is false for a blank line and for a rule.
func hasWords(line string) bool {
	return strings.ContainsFunc(ansi.Strip(line), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// bothEnds fits a request into some lines. Of a long one it keeps the end too, since the question often follows a paste.
func (h *Home) bothEnds(text string, width, height int) []string {
	text = h.Theme.UnlessBare(plain.Line(text), "…")
	lines := render.Wrap(text, width)
	if len(lines) <= height {
		return lines
	}
	head := render.FirstLines(lines, height-1, width)
	return append(head, fromWordStart(render.FitEnd(text, width)))
}

// fromWordStart takes the rest of a word off a line whose start has been cut.
func fromWordStart(line string) string {
	const longestWord = 24
	if part, rest, found := strings.Cut(line, " "); found && len(part) < longestWord {
		return "…" + rest
	}
	return line
}
