package home

import (
	"path/filepath"
	"slices"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// labelWidth is the column of a preview that says who spoke, with its margin.
const labelWidth = 9

// textWidth is what a preview has left for the text beside a label.
func (v viewport) textWidth() int { return max(1, v.width-labelWidth-1) }

// labelled puts a label before the first of some lines, and indents the rest.
func (h *Home) labelled(ink render.Ink, label string, lines []string) []string {
	lead := " " + h.Theme.In(ink, render.Fit(label, labelWidth-2)) + " "
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = lead + line
		lead = render.Repeat(" ", labelWidth)
	}
	return indented
}

// wrapped is the start of a text of the user's in at most count lines, with its line breaks.
func (h *Home) wrapped(text string, width, count int) []string {
	text = plain.Clip(strings.TrimSpace(text), 2*width*count)
	return render.FirstLines(render.Wrap(h.Theme.UnlessBare(text, "…"), width), count, width)
}

// inked colours each line.
func (h *Home) inked(ink render.Ink, lines []string) []string {
	for i, line := range lines {
		lines[i] = h.Theme.In(ink, line)
	}
	return lines
}

// section is a heading within a preview.
func (h *Home) section(title string, width int) string {
	return h.Theme.Rule(h.Theme.In(render.Faint, title), width)
}

// marked colours the places where a line has one of some folded words.
func (h *Home) marked(ink render.Ink, line string, words []string) string {
	folded := transcript.Fold(line)
	var out strings.Builder
	plainFrom := 0
	for at := 0; at < len(line); {
		i := slices.IndexFunc(words, func(word string) bool { return word != "" && strings.HasPrefix(folded[at:], word) })
		if i < 0 {
			at++
			continue
		}
		end := at + len(words[i])
		out.WriteString(h.Theme.In(ink, line[plainFrom:at]) + h.Theme.In(render.Yellow, line[at:end]))
		plainFrom = end
		at = end
	}
	return out.String() + h.Theme.In(ink, line[plainFrom:])
}

// name is the main text of a list's line, in exactly width cells, with the typed words marked.
func (h *Home) name(text string, width int, at position) string {
	text = render.Fit(text, width)
	if at == underCursor {
		return h.Theme.In(render.Selected, text)
	}
	return h.marked(render.Plain, text, h.words)
}

// shortPath writes the user's home folder as ~.
func (h *Home) shortPath(path string) string {
	user := h.Workspace.Dirs.User
	if rest, inside := strings.CutPrefix(path, user+string(filepath.Separator)); inside && user != "" {
		path = filepath.Join("~", rest)
	}
	return h.Theme.UnlessBare(plain.Line(path), "project")
}

// joinFacts puts those that are not empty on one line.
func joinFacts(facts ...string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}
