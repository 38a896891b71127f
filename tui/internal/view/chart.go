package view

import (
	"math"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

const (
	// minChartHeight leaves the captions, the hiker and some ground to stand on.
	minChartHeight = 6
	scaleWidth     = 6
	campWidth      = 5 // of the level ground under a campfire or the hiker
	flame          = "▲"
)

// The hiker, from the feet up. The pack is drawn over the left of the body.
var (
	tallHiker  = []string{`/ \`, ` █\`, ` ● `}
	shortHiker = []string{`/█\`, ` ● `}
)

// chart draws the context's size over a session as a mountain. There is a campfire in the valley
// after each compaction, and a hiker at the end. Row 0 of the canvas has their captions.
type chart struct {
	canvas
	session      *live.Session
	hiker        []string
	tokensPerRow float64
	showsLimit   bool
}

func chartPanel(theme *widget.Theme, s *live.Session, in widget.Area) widget.Panel {
	c := newChart(s, in)
	ground := terrain(s.Index, in.Width-scaleWidth-1)
	c.drawGround(ground)
	c.drawHiker(scaleWidth + len(ground) - campWidth)
	camps := c.drawCamps(ground)
	c.captionHiker(scaleWidth + len(ground))
	c.captionCamps(camps)
	c.drawScale()
	panel := widget.Panel{Title: theme.Title("Context so far", "")}
	if c.showsLimit {
		c.drawLimit(in.Width)
	} else {
		panel.Status = "full at " + plain.Tokens(s.Limit.Goal())
	}
	panel.Lines = c.lines(theme.Palette)
	return panel
}

// newChart picks a scale that leaves room for the hiker. A limit that is far off would flatten the mountain, so it is left out.
func newChart(s *live.Session, in widget.Area) chart {
	const heightForTallHiker = 10
	c := chart{canvas: newCanvas(in.Width, in.Height), session: s, hiker: shortHiker}
	if in.Height >= heightForTallHiker {
		c.hiker = tallHiker
	}
	const leastTop = 60_000 // or a session's first steps would fill the chart
	highest := max(min(leastTop, s.Limit.Goal()/3), s.Index.Context, 1)
	for _, point := range s.Index.Trail {
		highest = max(highest, point.Tokens)
	}
	c.showsLimit = highest*5 >= s.Limit.Goal()*2
	if c.showsLimit {
		highest = max(highest, s.Limit.Goal())
	}
	rows := float64(in.Height - 1)
	c.tokensPerRow = max(float64(highest)/(rows-0.5), float64(s.Index.Context)/(rows-float64(len(c.hiker))))
	return c
}

// height is a size in rows of the canvas.
func (c chart) height(tokens int) float64 { return float64(tokens) / c.tokensPerRow }

// rowOf is the row in which a size lies.
func (c chart) rowOf(tokens int) int { return 1 + int(c.height(tokens)) }

// rowAbove is the row in which something stands on ground of a size.
func (c chart) rowAbove(tokens int) int { return 1 + max(1, int(math.Round(c.height(tokens)))) }

// column is the ground in one column of the chart.
type column struct {
	transcript.Point
	level bool // something stands on it
}

// terrain is the ground across some columns. A column that spans many requests shows the largest.
func terrain(index *transcript.Index, columns int) (ground []column) {
	now := transcript.Point{Tokens: index.Context, Compactions: len(index.Compactions)}
	trail := index.Trail
	if len(trail) == 0 {
		trail = []transcript.Point{now}
	}
	columns -= campWidth
	camps := now.Compactions - trail[0].Compactions
	hasCamps := camps*campWidth <= columns/2
	slopes := columns
	if hasCamps {
		slopes -= camps * campWidth
	}
	addLevel := func(point transcript.Point, width int) {
		for range width {
			ground = append(ground, column{Point: point, level: true})
		}
	}
	for x := range slopes {
		from := x * len(trail) / slopes
		if hasCamps && x > 0 && trail[from].Compactions > ground[len(ground)-1].Compactions {
			addLevel(firstAfterCompaction(trail[:from+1]), campWidth)
		}
		ground = append(ground, column{Point: highestOf(trail[from:max(from+1, (x+1)*len(trail)/slopes)])})
	}
	addLevel(now, columns+campWidth-len(ground))
	return ground
}

// firstAfterCompaction is the first point since the last compaction of a trail.
func firstAfterCompaction(trail []transcript.Point) transcript.Point {
	i := len(trail) - 1
	for i > 0 && trail[i-1].Compactions == trail[i].Compactions {
		i--
	}
	return trail[i]
}

// highestOf is the highest point before any compaction among some.
func highestOf(points []transcript.Point) transcript.Point {
	highest := points[0]
	for _, point := range points {
		if point.Compactions == highest.Compactions {
			highest.Tokens = max(highest.Tokens, point.Tokens)
		}
	}
	return highest
}

// drawGround fills each column, to an eighth of a row. What is no longer in the context is faint.
func (c chart) drawGround(ground []column) {
	const crust = 12 // in eighths. Solid ground all the way down would outshine the rest of the screen
	eighths := []string{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}
	for i, column := range ground {
		ink := render.Faint
		if column.Compactions == len(c.session.Index.Compactions) {
			ink = render.Blue
		}
		left := max(1, int(c.height(column.Tokens)*8))
		if column.level {
			left = 8 * (c.rowAbove(column.Tokens) - 1) // so that nothing floats above it
		}
		for y := 1; left > 0; y++ {
			glyph := eighths[min(left, 8)-1]
			if left > crust {
				glyph = "░"
			}
			c.put(scaleWidth+i, y, ink, glyph)
			left -= 8
		}
	}
}

// drawHiker stands the hiker on the level ground from x on. The pack grows with the context.
func (c chart) drawHiker(x int) {
	context := c.session.Index.Context
	fill := c.session.Limit.Fill(context)
	feet := c.rowAbove(context)
	for i, row := range c.hiker {
		c.put(x+1, feet+i, render.Bold, row)
	}
	packs := []string{"▗", "▐", "█"}
	c.put(x+1, feet+len(c.hiker)-2, widget.FillInk(fill), packs[min(int(fill*float64(len(packs))), len(packs)-1)])
}

// captionHiker says as much as fits before a column, beside the marks of the camps.
func (c chart) captionHiker(end int) {
	for _, caption := range []string{" you, now", " now"} {
		if c.isFree(end-len(caption), 0, len(caption)) {
			c.put(end-len(caption), 0, render.Bold, caption)
			return
		}
	}
}

// drawCamps puts a campfire on the level ground after each compaction, and marks the spot in the captions.
// It returns the columns of the marks.
func (c chart) drawCamps(ground []column) (camps []int) {
	for i := 1; i < len(ground); i++ {
		if ground[i].Compactions == ground[i-1].Compactions {
			continue
		}
		x := scaleWidth + i
		y := c.rowAbove(ground[i].Tokens)
		if ground[i].level && c.isFree(x, y, campWidth) {
			c.drawCampfire(x+1, y)
			x += campWidth / 2
		}
		if c.isFree(x, 0, 1) {
			c.put(x, 0, render.Red, flame)
			camps = append(camps, x)
		}
	}
	return camps
}

func (c chart) drawCampfire(x, y int) {
	c.put(x, y, render.Yellow, "▴ ▴")
	c.put(x+1, y, render.Red, flame)
	c.put(x+1, y+1, render.Faint, ")")
	if len(c.hiker) == len(tallHiker) {
		c.put(x+1, y+2, render.Faint, "(")
	}
}

// captionCamps names the marks once, beside the first that has room.
func (c chart) captionCamps(camps []int) {
	caption := "compacted"
	if len(camps) > 0 && c.session.Index.LastCompaction().Pruned() {
		caption = "pruned"
	}
	for _, x := range camps {
		for _, start := range []int{x - len(caption) - 2, x + 1} {
			if c.isFree(start, 0, len(caption)+2) {
				c.put(start+1, 0, render.Faint, caption)
				return
			}
		}
	}
}

// drawScale labels round sizes, at least three rows apart.
func (c chart) drawScale() {
	const leastGap = 3
	step := 5000
	for i := 0; c.height(step) < leastGap; i++ {
		step = step * []int{4, 4, 5}[i%3] / 2 // 10k, 20k, 50k, 100k and so on
	}
	for tokens := step; c.rowOf(tokens) < len(c.canvas); tokens += step {
		touchesLimit := c.showsLimit && c.rowOf(tokens) >= c.rowOf(c.session.Limit.Goal())-1
		if !touchesLimit {
			c.putSize(tokens, render.Faint)
		}
	}
	c.putSize(0, render.Faint)
}

func (c chart) putSize(tokens int, ink render.Ink) {
	size := strings.Replace(plain.Tokens(tokens), ".0", "", 1)
	c.put(0, c.rowOf(tokens), ink, render.Right(size, scaleWidth-1))
}

// drawLimit comes last, and goes round the mountain and the hiker. Its name takes the first gap that is wide enough.
func (c chart) drawLimit(width int) {
	limit := c.session.Limit
	y := c.rowOf(limit.Goal())
	c.putSize(limit.Goal(), render.Red)
	name := " " + limit.GoalName() + " "
	for x := scaleWidth; x < width-1; x++ {
		if name != "" && c.isFree(x, y, len(name)) {
			c.put(x, y, render.Red, name)
			name = ""
		}
		if c.isFree(x, y, 1) {
			c.put(x, y, render.Red, "┄")
		}
	}
}
