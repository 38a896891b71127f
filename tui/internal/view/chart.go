package view

import (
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
	flame          = "▲"
	limitDash      = "┄"
)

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
	c.drawLimit(width)
	return append([]string{theme.Rule(legend(theme, s, width), width)}, c.lines(theme.Palette)...)
}

// legend explains what the chart does not label in place.
func legend(theme *widget.Theme, s *live.Session, width int) string {
	const widthForLongName = 48
	name := "Trail"
	if width >= widthForLongName || len(s.Index.Compactions) == 0 {
		name = "Context so far"
	}
	if len(s.Index.Compactions) == 0 {
		return theme.Title(name, " · in tokens")
	}
	return theme.Title(name, " · campfire ") + theme.In(render.Red, flame) + theme.In(render.Faint, " = compaction")
}

// level is the row for a size. Only an empty context would be on the axis, and only a full one on the line.
func (c chart) level(tokens int) int {
	const full = 0.97
	fill := c.session.Limit.Fill(tokens)
	if fill >= full {
		return c.top
	}
	return max(1, min(c.top-1, int(fill*float64(c.top)+0.5)))
}

func (c chart) drawScale(width int) {
	const roundTo = 10_000
	limit := c.session.Limit
	for y := range c.top {
		c.put(scaleWidth-1, y, render.Faint, "│")
	}
	half := (limit.Goal()*(c.top/2)/c.top + roundTo/2) / roundTo * roundTo
	for _, tokens := range []int{half, limit.Goal()} {
		if tokens > 0 {
			c.put(0, c.level(tokens), render.Faint, render.Right(plain.Tokens(tokens), scaleWidth-1)+"┤")
		}
	}
	c.put(0, 0, render.Faint, render.Right("0└", scaleWidth)+render.Repeat("─", width-scaleWidth-1))
}

// drawLimit comes last, and goes round the trail and the hiker. Its name takes the first gap that is wide enough.
func (c chart) drawLimit(width int) {
	name := " auto-compact "
	if c.session.Limit.CompactsAt == 0 {
		name = " full "
	}
	for x := scaleWidth; x < width-1; x++ {
		if name != "" && c.isFree(x, c.top, len(name)) {
			c.put(x, c.top, render.Red, name)
			name = ""
		}
		if c.isFree(x, c.top, 1) {
			c.put(x, c.top, render.Red, limitDash)
		}
	}
	if name != "" {
		c.put(scaleWidth, c.top, render.Red, name)
	}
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
		before = point
	}
	for i := 1; i < len(points); i++ {
		if points[i].Compactions > points[i-1].Compactions {
			c.drawCampfire(scaleWidth + i)
		}
	}
	return scaleWidth + len(points)
}

// drawCampfire puts a flame on logs below the peak that ends at x. Where there is no room, the flame marks the axis.
func (c chart) drawCampfire(x int) {
	const fireWidth = 3
	for _, left := range []int{x - 1, x - fireWidth} {
		if !c.isFree(left, 1, fireWidth) {
			continue
		}
		c.put(left, 0, render.Yellow, `/=\`)
		c.put(left, 1, render.Yellow, "( )")
		c.put(left+1, 1, render.Red, flame)
		if c.top > 2 && c.isFree(left+1, 2, 1) {
			c.put(left+1, 2, render.Yellow, ")")
		}
		return
	}
	c.put(x, 0, render.Red, flame)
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
	c.put(x, 0, render.Plain, " now ")
	c.put(x, feet+2, render.Bold, "  o ")
	c.put(x, feet+1, render.Bold, `  |\`)
	c.put(x, feet, render.Bold, ` / \`)
	c.put(x+1, feet+1, widget.FillInk(fill), packs[min(int(fill*float64(len(packs))), len(packs)-1)])
}
