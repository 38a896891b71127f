package view

import (
	"slices"
	"strings"

	"clamp/tui/internal/render"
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

// isFree reports whether nothing has been drawn in some cells of a row.
func (c canvas) isFree(x, y, width int) bool {
	inside := y < len(c) && x >= 0 && x+width <= len(c[y])
	return inside && !slices.ContainsFunc(c[y][x:x+width], func(one cell) bool { return one.glyph != 0 })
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
