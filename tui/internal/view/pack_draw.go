package view

import (
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// The fewest lines that are worth a section.
const (
	leastWeights = 3
	leastRows    = 2
)

// Draw leads with the advice. The other sections share what is left.
func (p *pack) Draw(width, height int) []string {
	const widthForTwoColumns = 78
	switch {
	case p.Zoomed:
		return p.DrawSplit(width, height, widget.Listing{})
	case width >= widthForTwoColumns:
		return p.drawColumns(width, height)
	}
	s := newSections(0, width, height)
	s.add(p.advicePanel(s.width))
	forLists := leastRows + 1 + 2*min(1, p.subagents.Count)
	chart := max(minChartHeight, s.room()/3)
	if s.room() < chart+1+forLists {
		chart = 0
	}
	p.addWeights(s, s.room()-forLists-chart-1)
	p.addChart(s, chart)
	p.addLists(s)
	return p.Theme.Stack(width, s.panels...)
}

// drawColumns has the chart at the left and the rows at the right. The weights go where there is more room.
func (p *pack) drawColumns(width, height int) []string {
	const tallChart = 16
	leftWidth := width * 11 / 20
	left := newSections(0, leftWidth, height)
	right := newSections(leftWidth, width-leftWidth, height)
	left.add(p.advicePanel(left.width))
	if left.room()-p.weights.height()-1 >= tallChart {
		p.addWeights(left, left.room())
	} else {
		p.addWeights(right, right.room()/3)
	}
	p.addChart(left, left.room())
	left.padLast()
	p.addLists(right)
	return render.Beside(p.Theme.Stack(leftWidth, left.panels...), leftWidth, p.Theme.Stack(width-leftWidth, right.panels...))
}

// sections fills one frame from the top down.
type sections struct {
	panels      []widget.Panel
	x, y        int // of the next section's first line
	width, last int // the width inside the frame, and the row of its lower border
}

func newSections(x, width, height int) *sections {
	return &sections{x: x + 1, y: 1, width: width - 2, last: height - 1}
}

// room is the most lines that the next section can have.
func (s *sections) room() int { return max(0, s.last-s.y) }

func (s *sections) add(panel widget.Panel) {
	panel.Lines = panel.Lines[:min(len(panel.Lines), s.room())]
	s.panels = append(s.panels, panel)
	s.y += len(panel.Lines) + 1
}

// padLast gives the last section all the lines that are left.
func (s *sections) padLast() {
	last := &s.panels[len(s.panels)-1]
	last.Lines = render.Height(last.Lines, len(last.Lines)+max(0, s.last+1-s.y))
}

func (p *pack) addWeights(s *sections, most int) {
	if p.studied && most >= leastWeights {
		s.add(p.weights.panel(p.Theme, widget.Area{Width: s.width, Height: most}))
	}
}

func (p *pack) addChart(s *sections, height int) {
	if height >= minChartHeight {
		s.add(chartPanel(p.Theme, p.Session, widget.Area{Width: s.width, Height: height}))
	}
}

// addLists takes all the room that is left.
func (p *pack) addLists(s *sections) {
	subagents := min(p.subagents.Count, max(1, s.room()/3))
	rows := widget.Area{X: s.x, Y: s.y, Width: s.width, Height: s.room()}
	if subagents > 0 {
		rows.Height = max(0, rows.Height-subagents-1)
	}
	lines := p.DrawList(rows, widget.Listing{
		Empty: "Nothing yet. Rows appear here with your first prompt.",
		Item:  func(i, width int) []string { return []string{p.Line(i, width)} },
	})
	s.add(widget.Panel{Title: p.Theme.Title("Largest rows", ""), Lines: render.Height(lines, rows.Height)})
	if subagents > 0 {
		s.add(p.subagents.panel(p, widget.Area{Width: s.width, Height: subagents}))
	}
}

func (p *pack) advicePanel(width int) widget.Panel {
	const widthForVerb = 46
	theme := p.Theme
	panel := widget.Panel{Title: theme.Title("To free room", ""), Status: p.pendingDrops(), Foot: p.Totals()}
	steps := p.advice.steps(p.Session.Index.Context, p.sizeAfter)
	switch {
	case !p.advised:
		panel.Lines = []string{theme.In(render.Faint, " Reading…")}
		return panel
	case len(steps) == 0:
		panel.Lines = []string{theme.In(render.Faint, " Nothing is worth freeing now.")}
	}
	for _, step := range steps {
		gain := theme.In(render.Bold, render.Right(step.size, 6)) + " "
		if width >= widthForVerb {
			gain = theme.In(render.Faint, " frees") + gain
		}
		panel.Lines = append(panel.Lines, render.Spread(" "+theme.In(render.Cyan, render.Fit(step.key, 3))+step.text, gain, width))
	}
	return panel
}

// pendingDrops explains why the bar at the top does not move when rows are dropped.
func (p *pack) pendingDrops() string {
	if p.Session.Totals().Dropping == 0 {
		return ""
	}
	return "drops wait for a compaction"
}
