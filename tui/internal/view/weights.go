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

// draw puts the work and the overhead side by side.
func (w weights) draw(theme *widget.Theme, width, height int) []string {
	left := width / 2
	work := weightColumn(theme, "Work", w.work, left, height)
	overhead := weightColumn(theme, "Fixed overhead", w.overhead, width-left, height)
	if len(w.overhead) == 1 {
		const note = "System prompt, tools and CLAUDE.md, which this client does not record."
		overhead = append(overhead[:1], theme.Paragraph(render.Faint, note, width-left)...)
	}
	return render.Height(render.Beside(work, left, overhead), height)
}

// height is the number of lines that draw can fill.
func (w weights) height() int {
	const noteLines = 3
	if len(w.overhead) == 1 {
		return 1 + max(len(w.work), noteLines)
	}
	return 1 + max(len(w.work), len(w.overhead))
}

func weightColumn(theme *widget.Theme, name string, parts []transcript.Weight, width, height int) []string {
	const nameWidth = 14
	const sizeWidth = 5
	total := sumOf(parts)
	lines := []string{theme.Rule(theme.Title(name, " "+plain.Tokens(total)), width-1)}
	for _, part := range mergeSmallest(parts, height-1) {
		cells := (part.Tokens*(width-nameWidth-sizeWidth-3) + total - 1) / max(1, total)
		bar := theme.In(render.Blue, render.Repeat("▬", cells))
		lines = append(lines, " "+render.Fit(string(part.Category), nameWidth)+render.Right(plain.Tokens(part.Tokens), sizeWidth)+" "+bar)
	}
	return lines
}

var limitSources = map[client.Source]string{
	client.FromOverride:   "as you set it",
	client.FromVariable:   "from a variable",
	client.FromSettings:   "from the settings",
	client.FromCompaction: "from an earlier compaction",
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
	add(render.Faint, `"Not recorded" is what no row accounts for. Older clients record neither the system prompt, nor the tools, nor CLAUDE.md.`)
	add(render.Heading, "\nThe limit")
	add(render.Plain, strings.Join([]string{
		fmt.Sprintf("The bar at the top is full at %s tokens (%s).", plain.Tokens(s.Limit.Goal()), limitSources[s.Limit.Source]),
		fmt.Sprintf("The model's whole window is %s.", plain.Tokens(s.Limit.Window)),
	}, " "))
	return render.InkedDocument(passages)
}
