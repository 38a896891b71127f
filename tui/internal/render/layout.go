package render

import (
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Width is the number of cells that a line takes.
func Width(line string) int { return ansi.StringWidth(line) }

// Cut shortens a line to at most width cells.
func Cut(line string, width int) string {
	if width <= 0 {
		return ""
	}
	return ansi.Truncate(line, width, "…")
}

// FirstLines keeps at most count lines of a text, and ends them with … if it has more.
func FirstLines(lines []string, count, width int) []string {
	if count <= 0 {
		return nil
	}
	if len(lines) <= count {
		return lines
	}
	last := Cut(lines[count-1]+"…", width)
	return slices.Concat(lines[:count-1], []string{last})
}

// Fit makes a line exactly width cells.
func Fit(line string, width int) string {
	used := Width(line)
	if used > width {
		line = Cut(line, width)
		used = Width(line)
	}
	return line + Repeat(" ", width-used)
}

// FitEnd is Fit for a path, whose end says the most.
func FitEnd(line string, width int) string {
	if over := Width(line) - width; over > 0 {
		line = ansi.TruncateLeft(line, over+1, "…")
	}
	return Fit(line, width)
}

// Right aligns a short text to the right of width cells.
func Right(text string, width int) string { return Repeat(" ", width-Width(text)) + text }

// Repeat takes a count below zero as zero, as a tiny terminal gives.
func Repeat(text string, count int) string { return strings.Repeat(text, max(0, count)) }

// Spread puts two texts at the ends of a line, shortening the left one.
func Spread(left, right string, width int) string {
	return Fit(left, max(0, width-Width(right))) + right
}

// Height cuts or pads lines to a number.
func Height(lines []string, height int) []string {
	lines = lines[:max(0, min(len(lines), height))]
	return append(lines, make([]string, max(0, height-len(lines)))...)
}

// Beside joins two columns, of which the left is width cells wide.
func Beside(left []string, width int, right []string) []string {
	height := max(len(left), len(right))
	left = Height(left, height)
	right = Height(right, height)
	for i := range left {
		left[i] = Fit(left[i], width) + right[i]
	}
	return left
}

// Rule is a horizontal line with a title in it.
func (p *Palette) Rule(title string, width int) string {
	if title == "" {
		return p.In(Faint, Repeat("─", width))
	}
	title = Cut(title, width-4)
	return p.In(Faint, "─ ") + title + p.In(Faint, " "+Repeat("─", width-3-Width(title)))
}

// Bar is a share from 0 to 1 of width cells. Its filled part is thicker, so it needs no colour.
func (p *Palette) Bar(ink Ink, share float64, width int) string {
	filled := int(math.Round(min(1, share) * float64(max(0, width))))
	return p.In(ink, Repeat("━", filled)) + p.In(Faint, Repeat("─", width-filled))
}
