package view

import (
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// canvas is a grid of cells, counted from the bottom left.
type canvas [][]cell

type cell struct {
	glyph rune
	ink   render.Ink
}

func (c canvas) put(x, y int, ink render.Ink, glyphs string) {
	for _, glyph := range glyphs {
		if y >= 0 && y < len(c) && x >= 0 && x < len(c[y]) && glyph != ' ' {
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

// ground is the trail as one point for each column.
func ground(index *transcript.Index, columns int) []transcript.Point {
	trail := index.Trail
	if len(trail) == 0 {
		return nil
	}
	const widestStep = 3
	points := make([]transcript.Point, max(1, min(columns, widestStep*len(trail))))
	for x := range points {
		points[x] = trail[((x+1)*len(trail)-1)/len(points)]
	}
	return points
}

// The hiker's pack, top row and bottom row, from nearly empty to full.
var packs = [][2]string{{"  ", " ▝"}, {" ▗", " ▝"}, {" ▄", " ▀"}, {" █", " ▀"}, {"▐█", "▝▀"}, {"██", "▀▀"}}

// drawChart charts the context's size over the session: a campfire at each compaction, and the hiker at its head.
func drawChart(theme *widget.Theme, t *live.Session, width, height int) []string {
	const margin, headroom, hiker = 6, 2, 3
	if height <= headroom+1 {
		return nil
	}
	eighths := []rune(" ▁▂▃▄▅▆▇█")
	c := make(canvas, height)
	for y := range c {
		c[y] = make([]cell, width)
	}
	summit := height - headroom
	c.put(0, summit, render.Faint, render.Right(plain.Tokens(t.Limit.Goal()), margin-1))
	c.put(margin, summit, render.Faint, render.Repeat("· ", (width-margin)/2))
	c.put(0, 0, render.Faint, render.Right("0", margin-1))

	points := ground(t.Index, width-margin-1-2*hiker)
	// The hiker stands on level ground, which after a compaction is not measured yet.
	for range 2 * hiker {
		points = append(points, transcript.Point{Tokens: t.Index.Context, Compactions: len(t.Index.Compactions)})
	}
	rise := func(x int) int { return max(1, int(t.Limit.Fill(points[x].Tokens)*float64(8*summit))) }
	// What stands on the ground takes the cell above it, or its top cell if little of that is filled.
	surface := func(x int) int { return max(1, (rise(x)+3)/8) }
	for x, point := range points {
		ink := render.Faint
		if point.Compactions == len(t.Index.Compactions) {
			ink = render.Green
		}
		for y := 0; y*8 < rise(x); y++ {
			c.put(margin+x, y, ink, string(eighths[min(8, rise(x)-y*8)]))
		}
	}
	for x := 1; x < len(points)-1; x++ {
		if points[x].Compactions > points[x-1].Compactions {
			c.put(margin+x+1, surface(x+1), render.Red, "▟▙")
			c.put(margin+x+1, surface(x+1)+1, render.Yellow, "▗")
		}
	}
	x, y, fill := margin+len(points)-hiker, surface(len(points)-1), t.Limit.Fill(t.Index.Context)
	load := packs[int(fill*float64(len(packs)-1)+0.5)]
	c.put(x, y+1, render.Yellow, load[0])
	c.put(x, y, render.Yellow, load[1])
	c.put(x+2, y+1, render.Bold, "o")
	c.put(x+2, y, render.Bold, "λ")
	return c.lines(theme.Palette)
}
