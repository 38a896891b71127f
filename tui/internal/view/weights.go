package view

import (
	"fmt"
	"slices"
	"strings"

	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// weights is the context's size by what fills it.
type weights struct {
	work     []transcript.Weight // what a compaction can free
	overhead []transcript.Weight // what comes back after one
}

// unrecorded is the part of the overhead that no record accounts for.
const unrecorded transcript.Category = "not recorded"

func sumOf(parts []transcript.Weight) (sum int) {
	for _, part := range parts {
		sum += part.Tokens
	}
	return sum
}

// mergeSmallest leaves count parts, which still add up.
func mergeSmallest(parts []transcript.Weight, count int) []transcript.Weight {
	if len(parts) <= max(1, count) {
		return parts
	}
	parts = slices.Clone(parts)
	slices.SortStableFunc(parts, func(a, b transcript.Weight) int { return b.Tokens - a.Tokens })
	kept := max(1, count) - 1
	return append(parts[:kept], transcript.Weight{Category: "the rest", Tokens: sumOf(parts[kept:])})
}

// isUnsplit reports whether the transcript says nothing of what the overhead is made of.
func (w weights) isUnsplit() bool {
	return len(w.overhead) == 1 && w.overhead[0].Category == unrecorded
}

// draw puts the work and the overhead side by side. All bars have one scale.
func (w weights) draw(theme *widget.Theme, width, height int) []string {
	left := width / 2
	work := mergeSmallest(w.work, height-1)
	overhead := mergeSmallest(w.overhead, height-1)
	barred := slices.Concat(work, overhead)
	if w.isUnsplit() {
		barred = work
	}
	largest := 1
	for _, part := range barred {
		largest = max(largest, part.Tokens)
	}
	right := weightColumn(theme, "Fixed overhead", overhead, width-left, largest)
	if w.isUnsplit() {
		const note = "System prompt, tools, CLAUDE.md and more. The transcript has no split."
		right = append(right[:1], theme.Paragraph(render.Faint, note, width-left)...)
	}
	return render.Height(render.Beside(weightColumn(theme, "Work", work, left, largest), left, right), height)
}

// height is the number of lines that draw can fill.
func (w weights) height() int {
	const noteLines = 4
	if w.isUnsplit() {
		return 1 + max(len(w.work), noteLines)
	}
	return 1 + max(len(w.work), len(w.overhead))
}

func weightColumn(theme *widget.Theme, name string, parts []transcript.Weight, width, largest int) []string {
	const nameWidth = 14
	const sizeWidth = 5
	lines := []string{theme.Rule(theme.Title(name, " "+plain.Tokens(sumOf(parts))), width-1)}
	for _, part := range parts {
		cells := (part.Tokens*(width-nameWidth-sizeWidth-3) + largest/2) / largest
		bar := theme.In(render.Blue, render.Repeat("▬", cells))
		lines = append(lines, " "+render.Fit(string(part.Category), nameWidth)+render.Right(plain.Tokens(part.Tokens), sizeWidth)+" "+bar)
	}
	return lines
}

var limitSources = map[client.Source]string{
	client.FromOverride:   "as you set it",
	client.FromVariable:   "from a variable",
	client.FromFlag:       "from a flag of the client",
	client.FromSettings:   "from the settings",
	client.FromCompaction: "from an earlier compaction",
	client.FromPlugin:     "from Claude Code, through the plugin",
	client.FromStatusLine: "from the status line",
	client.FromUsage:      "from the usage seen",
	client.Assumed:        "assumed",
}

// explain lists every part, and says where the limit comes from.
func (w weights) explain(s *live.Session) *render.Document {
	var passages []render.Passage
	add := func(ink render.Ink, text string) {
		passages = append(passages, render.Passage{Ink: ink, Text: text})
	}
	list := func(title string, parts []transcript.Weight) {
		add(render.Heading, title+": "+plain.Tokens(sumOf(parts)))
		for _, part := range parts {
			add(render.Plain, fmt.Sprintf("%6s  %s", plain.Tokens(part.Tokens), part.Category))
		}
	}
	list("Work, which a compaction can free", w.work)
	list("\nFixed overhead, which comes back", w.overhead)
	add(render.Faint, `"Not recorded" is what no row accounts for. Older clients record neither the system prompt, nor the tools, nor CLAUDE.md, nor the files that they read again after a compaction.`)
	add(render.Plain, "No compaction frees this. To make it smaller, shorten CLAUDE.md, or switch off MCP servers and skills that you do not use. /context in Claude Code has the client's own count.")
	add(render.Heading, "\nThe limit")
	add(render.Plain, strings.Join([]string{
		fmt.Sprintf("The bar at the top is full at %s tokens (%s).", plain.Tokens(s.Limit.Goal()), limitSources[s.Limit.Source]),
		fmt.Sprintf("The model's whole window is %s.", plain.Tokens(s.Limit.Window)),
	}, " "))
	return render.InkedDocument(passages)
}
