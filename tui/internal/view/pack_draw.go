package view

import (
	"slices"

	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// Draw leads with the advice. The rest is shared out so that each part keeps a few lines, and the chart goes first.
func (p *pack) Draw(width, height int) []string {
	const twoColumns = 78
	const leastParts = 4
	const tallestChart = 14
	if p.Zoomed {
		return p.DrawSplit(width, height, widget.Listing{})
	}
	top := p.drawAdvice(width)
	room := height - len(top)
	leastLists := 3 + 2*min(1, p.subagents.Count)
	if width >= twoColumns {
		parts := max(0, min(p.weights.height(), max(leastParts, room-minChartHeight-1), room-leastLists))
		top = append(top, p.drawWeights(width, parts)...)
		room -= parts
		left := width / 2
		chart := drawChart(p.Theme, p.Session, left-1, min(room, tallestChart))
		if chart == nil {
			left = 0
		}
		lists := p.drawLists(widget.Area{X: left, Y: len(top), Width: width - left, Height: room})
		return append(top, render.Beside(chart, left, lists)...)
	}
	chart := min(room-leastParts-leastLists, max(minChartHeight, room/3), tallestChart)
	if chart < minChartHeight {
		chart = 0
	}
	parts := max(0, min(p.weights.height(), room-chart-leastLists))
	top = slices.Concat(top, p.drawWeights(width, parts), drawChart(p.Theme, p.Session, width, chart))
	return append(top, p.drawLists(widget.Area{Y: len(top), Width: width, Height: height - len(top)})...)
}

func (p *pack) drawWeights(width, height int) []string {
	if !p.studied {
		return make([]string, height)
	}
	return p.weights.draw(p.Theme, width, height)
}

func (p *pack) drawAdvice(width int) []string {
	const widest = 60
	theme := p.Theme
	lines := []string{theme.Rule(theme.Title("To free room", p.pendingDrops()), width)}
	steps := advise(p.Session.Index.Context, p.sizeAfter, p.sweeps)
	switch {
	case !p.studied:
		return append(lines, theme.In(render.Faint, " Reading…"))
	case len(steps) == 0:
		return append(lines, theme.In(render.Faint, " Nothing is worth freeing now."))
	}
	for _, step := range steps {
		gain := theme.In(render.Faint, " frees") + theme.In(render.Bold, render.Right(step.size, 6)) + " "
		lines = append(lines, render.Spread(" "+theme.In(render.Cyan, step.key)+"  "+step.text, gain, min(width, widest)))
	}
	return lines
}

// pendingDrops explains why the bar at the top does not move when rows are dropped.
func (p *pack) pendingDrops() string {
	if len(p.sweeps) == 0 && p.Session.Totals().Dropping == 0 {
		return ""
	}
	return " · drops wait for a compaction"
}

func (p *pack) drawLists(in widget.Area) []string {
	below := widget.Area{Width: in.Width}
	if p.subagents.Count > 0 {
		below.Height = 1 + min(p.subagents.Count, max(1, in.Height/3))
	}
	above := widget.Area{X: in.X, Y: in.Y + 1, Width: in.Width, Height: in.Height - 1 - below.Height}
	lines := p.DrawList(above, widget.Listing{
		Empty: "Nothing yet. Send Claude Code a prompt.",
		Item:  func(i, width int) []string { return []string{p.Line(i, width, "")} },
	})
	lines = append([]string{p.Theme.Rule(p.Theme.In(render.Bold, "Largest rows"), in.Width)}, render.Height(lines, above.Height)...)
	if below.Height > 0 {
		lines = append(lines, p.subagents.draw(p.Theme, below, p.Blurred, p.env.Now())...)
	}
	return lines
}
