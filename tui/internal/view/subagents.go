package view

import (
	"slices"
	"strconv"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// subagentList is the subagents that a session has started.
type subagentList struct {
	widget.List
	agents []transcript.Subagent
}

// reload looks at the subagents' files in the background.
func (l *subagentList) reload(index *transcript.Index) action.Background {
	known := l.agents
	return func() action.Func {
		agents := index.Subagents(known)
		if slices.Equal(agents, known) {
			return nil
		}
		return action.Just(func() { l.set(agents) })
	}
}

// set keeps the cursor on its subagent.
func (l *subagentList) set(agents []transcript.Subagent) {
	if l.Count > 0 {
		path := l.agents[l.Cursor].Path
		l.Cursor = slices.IndexFunc(agents, func(a transcript.Subagent) bool { return a.Path == path })
	}
	l.agents = agents
	l.Resize(len(agents))
}

func (l *subagentList) panel(p *pack, in widget.Area) widget.Panel {
	theme := p.Theme
	lines := l.DrawItems(in.Height, func(i int) []string {
		agent := l.agents[i]
		selected := p.Blurred && i == l.Cursor
		ink := render.Plain
		if selected {
			ink = render.Selected
		}
		stateInk := render.Blue
		if agent.Finished {
			stateInk = render.Faint
		}
		return []string{theme.CursorMark(selected) +
			theme.In(ink, render.Fit(theme.UnlessBare(agent.Task, "subagent"), in.Width-16)) +
			theme.In(stateInk, render.Right(agent.State(p.env.Now()), 8)) +
			theme.In(render.Faint, render.Right(plain.Tokens(agent.Context), 6))}
	})
	return widget.Panel{Title: theme.Title("Subagents", " · "+strconv.Itoa(l.Count)), Lines: lines}
}
