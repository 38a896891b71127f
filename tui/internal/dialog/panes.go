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
	all      []deliver.Target
	targets  []deliver.Target // the items
	known    bool             // tmux has answered at least once
	showsAll bool             // also the panes that do not seem to run Claude Code
}

// set keeps the cursor on its pane.
func (p *paneList) set(all []deliver.Target) {
	chosen := p.chosen()
	p.all = all
	p.targets = slices.DeleteFunc(slices.Clone(all), func(t deliver.Target) bool {
		return t.Verdict == deliver.NotClaude && !p.showsAll
	})
	p.Count = len(p.targets)
	p.MoveTo(slices.IndexFunc(p.targets, func(t deliver.Target) bool { return t.ID == chosen }))
}

func (p *paneList) toggleAll() {
	p.showsAll = !p.showsAll
	p.set(p.all)
}

// step goes to the next or previous pane, round the ends.
func (p *paneList) step(direction int) {
	if p.Count > 0 {
		p.MoveTo((p.Cursor + direction + p.Count) % p.Count)
	}
}

// chosen is the id of the pane under the cursor, or "".
func (p *paneList) chosen() string {
	if p.Count == 0 {
		return ""
	}
	return p.targets[p.Cursor].ID
}

func (p *paneList) panel(theme *widget.Theme, width int) widget.Panel {
	const mostPanes = 3
	facts := ""
	if p.Count > 1 {
		facts = " · Tab chooses"
	}
	if hidden := len(p.all) - p.Count; hidden > 0 {
		facts += " · a shows " + plain.Count(hidden, "other pane")
	}
	panel := widget.Panel{Title: theme.Title("Send to", facts)}
	panel.Lines = p.DrawItems(mostPanes, func(i int) []string { return []string{p.line(theme, i, width)} })
	if p.known && p.Count == 0 {
		panel.Lines = []string{theme.In(render.Faint, " No tmux pane runs Claude Code.")}
	}
	return panel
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
	mark := "   "
	if i == p.Cursor {
		mark = theme.In(render.Cyan, " → ")
	}
	line := mark + render.Fit(name, 17) + theme.In(ink, string(target.Verdict))
	if width < widthForPlace {
		return line
	}
	place := theme.UnlessBare(render.Cut(plain.Line(target.Place), 18), "")
	return render.Spread(line, theme.In(render.Faint, place+" "), width)
}
