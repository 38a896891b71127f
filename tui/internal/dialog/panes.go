package dialog

import (
	"slices"

	"clamp/compactgen/deliver"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// paneList is the tmux panes that a /compact could be sent to.
type paneList struct {
	widget.List
	targets []deliver.Target
	known   bool // tmux has answered at least once
}

// set keeps the cursor on its pane.
func (p *paneList) set(targets []deliver.Target) {
	chosen := p.chosen()
	p.targets = targets
	p.known = true
	p.Count = len(targets)
	p.MoveTo(slices.IndexFunc(targets, func(t deliver.Target) bool { return t.ID == chosen }))
}

// chosen is the id of the pane under the cursor, or "".
func (p *paneList) chosen() string {
	if p.Count == 0 {
		return ""
	}
	return p.targets[p.Cursor].ID
}

func (p *paneList) draw(theme *widget.Theme, width int) []string {
	const mostPanes = 4
	lines := []string{theme.Rule(theme.In(render.Bold, "Send to"), width)}
	if p.known && p.Count == 0 {
		return append(lines, theme.In(render.Faint, " There is no other tmux pane."))
	}
	return append(lines, p.DrawItems(mostPanes, func(i int) []string { return []string{p.line(theme, i, width)} })...)
}

func (p *paneList) line(theme *widget.Theme, i, width int) string {
	const widthForPlace = 80
	target := p.targets[i]
	ink := render.Yellow
	switch {
	case target.Verdict.Sendable():
		ink = render.Green
	case target.Verdict == deliver.NotClaude:
		ink = render.Faint
	}
	name := target.ID + theme.UnlessBare(" "+render.Cut(plain.Line(target.Command), 10), "")
	if target.Ours {
		name = target.ID + " this session"
	}
	line := theme.CursorMark(i == p.Cursor) + render.Fit(name, 17) + theme.In(ink, string(target.Verdict))
	if width < widthForPlace {
		return line
	}
	place := theme.UnlessBare(render.Cut(plain.Line(target.Place), 18), "")
	return render.Spread(line, theme.In(render.Faint, place+" "), width)
}
