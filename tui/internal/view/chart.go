package view

import (
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

const (
	// minChartHeight leaves the legend, the axis and room for the hiker.
	minChartHeight = 6
	scaleWidth     = 6
	hikerWidth     = 4
	hikerHeight    = 3
	campfire       = "▲"
	limitDash      = "┄"
)

// canvas is a grid of cells, counted from the bottom left.
type canvas [][]cell

type cell struct {
	glyph rune
	ink   render.Ink
}

func newCanvas(width, height int) canvas {
	c := make(canvas, height)
	for y := range c {
		c[y] = make([]cell, width)
	}
	return c
}

func (c canvas) put(x, y int, ink render.Ink, glyphs string) {
	for _, glyph := range glyphs {
		if y >= 0 && y < len(c) && x >= 0 && x < len(c[y]) {
			c[y][x] = cell{glyph: glyph, ink: ink}
		}
		x++
	}
}

func (c canvas) lines(p *render.Palette) []string {
	lines := make([]string, len(c))
	for y, row := range c {
		var line, run strings.Builder
		for x, cell := range row {
			run.WriteRune(max(cell.glyph, ' '))
			if x == len(row)-1 || row[x+1].ink != cell.ink {
				line.WriteString(p.In(cell.ink, run.String()))
				run.Reset()
			}
		}
		lines[len(c)-1-y] = line.String()
	}
	return lines
}

// chart draws the context's size over a session as a trail, with a campfire
// below each compaction and a hiker at its head. Row 0 of its canvas is the axis.
type chart struct {
	canvas
	session *live.Session
	top     int // the row of the compaction line
}

// drawChart has a legend as its first line.
func drawChart(theme *widget.Theme, s *live.Session, width, height int) []string {
	if height < minChartHeight {
		return nil
	}
	c := chart{canvas: newCanvas(width, height-1), session: s, top: height - 2}
	c.drawScale(width)
	end := c.drawTrail(width - scaleWidth - hikerWidth - 2)
	c.drawHiker(end)
	legend := theme.Title("Trail", " · ") + theme.In(render.Red, limitDash) + theme.In(render.Faint, " limit  ") +
		theme.In(render.Yellow, campfire) + theme.In(render.Faint, " compacted  hiker: now")
	return append([]string{theme.Rule(legend, width)}, c.lines(theme.Palette)...)
}

// level is the row for a size. Only an empty context would be on the axis.
func (c chart) level(tokens int) int {
	return max(1, int(c.session.Limit.Fill(tokens)*float64(c.top)+0.5))
}

func (c chart) drawScale(width int) {
	label := func(y int) {
		tokens := c.session.Limit.Goal() * y / c.top
		c.put(0, y, render.Faint, render.Right(plain.Tokens(tokens), scaleWidth-1)+"┤")
	}
	for y := range c.top {
		c.put(scaleWidth-1, y, render.Faint, "│")
	}
	label(c.top)
	label(c.top / 2)
	c.put(0, 0, render.Faint, render.Right("0└", scaleWidth)+render.Repeat("─", width-scaleWidth-1))
	c.put(scaleWidth, c.top, render.Red, render.Repeat(limitDash, width-scaleWidth-1))
}

// samples is the size at each of some columns. A column that spans many requests shows the largest.
func samples(index *transcript.Index, columns int) []transcript.Point {
	const widestStep = 3
	trail := index.Trail
	points := make([]transcript.Point, max(0, min(columns, widestStep*len(trail))))
	for x := range points {
		from := x * len(trail) / len(points)
		to := max(from+1, (x+1)*len(trail)/len(points))
		points[x] = trail[from]
		for _, point := range trail[from:to] {
			if point.Compactions == points[x].Compactions {
				points[x].Tokens = max(points[x].Tokens, point.Tokens)
			}
		}
	}
	return append(points, transcript.Point{Tokens: index.Context, Compactions: len(index.Compactions)})
}

// drawTrail returns the column after its end.
func (c chart) drawTrail(columns int) int {
	points := samples(c.session.Index, columns)
	before := points[0]
	for i, point := range points {
		ink := render.Faint
		if point.Compactions == len(c.session.Index.Compactions) {
			ink = render.Green
		}
		c.drawStep(scaleWidth+i, c.level(before.Tokens), c.level(point.Tokens), ink)
		if point.Compactions > before.Compactions {
			c.put(scaleWidth+i, 0, render.Yellow, campfire)
		}
		before = point
	}
	return scaleWidth + len(points)
}

func (c chart) drawStep(x, from, to int, ink render.Ink) {
	for y := min(from, to); y < max(from, to); y++ {
		c.put(x, y, ink, "│")
	}
	switch {
	case to > from:
		c.put(x, from, ink, "╯")
		c.put(x, to, ink, "╭")
	case to < from:
		c.put(x, from, ink, "╮")
		c.put(x, to, ink, "╰")
	default:
		c.put(x, to, ink, "─")
	}
}

// drawHiker stands the hiker at the trail's end, or as near as fits. The pack grows with the context.
func (c chart) drawHiker(x int) {
	context := c.session.Index.Context
	fill := c.session.Limit.Fill(context)
	packs := []string{"▪", "■", "█"}
	feet := min(c.level(context), c.top-hikerHeight+1)
	c.put(x, feet+2, render.Bold, "  o ")
	c.put(x, feet+1, render.Bold, `  |\`)
	c.put(x, feet, render.Bold, ` / \`)
	c.put(x+1, feet+1, widget.FillInk(fill), packs[min(int(fill*float64(len(packs))), len(packs)-1)])
}
