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

// panel has a bar for each part of the work, and one for all the overhead.
func (w weights) panel(theme *widget.Theme, in widget.Area) widget.Panel {
	const nameWidth = 15
	const sizeWidth = 5
	work := mergeSmallest(w.work, in.Height-1)
	overhead := transcript.Weight{Category: "fixed overhead", Tokens: sumOf(w.overhead)}
	largest := max(1, overhead.Tokens)
	for _, part := range work {
		largest = max(largest, part.Tokens)
	}
	line := func(part transcript.Weight, ink render.Ink) string {
		cells := (part.Tokens*(in.Width-nameWidth-sizeWidth-3) + largest/2) / largest
		bar := theme.In(ink, render.Repeat("━", cells))
		return " " + render.Fit(string(part.Category), nameWidth) + render.Right(plain.Tokens(part.Tokens), sizeWidth) + " " + bar
	}
	panel := widget.Panel{Title: theme.Title("What fills it", "")}
	for _, part := range work {
		panel.Lines = append(panel.Lines, line(part, render.Blue))
	}
	panel.Lines = append(panel.Lines, line(overhead, render.Faint))
	return panel
}

// height is the number of lines that panel can fill.
func (w weights) height() int { return len(w.work) + 1 }

var limitSources = map[client.Source]string{
	client.FromTranscript: "from the transcript and the settings",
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
	add(render.Faint, `"Not recorded" is what no row accounts for. Older clients record neither the system prompt, nor the tools, nor the instruction files, nor the files that they read again after a compaction.`)
	add(render.Plain, "No compaction frees this. To make it smaller, shorten CLAUDE.md or AGENTS.md, or switch off MCP servers and skills that you do not use.")
	add(render.Heading, "\nThe limit")
	add(render.Plain, strings.Join([]string{
		fmt.Sprintf("The bar at the top is full at %s tokens (%s).", plain.Tokens(s.Limit.Goal()), limitSources[s.Limit.Source]),
		fmt.Sprintf("The model's whole window is %s.", plain.Tokens(s.Limit.Window)),
	}, " "))
	return render.InkedDocument(passages)
}
