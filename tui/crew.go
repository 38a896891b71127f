package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// crew is the list of a session's subagents: the hiker's companions.
type crew struct {
	list
	agents []transcript.Subagent
}

func (c *crew) refresh(t *tab) tea.Cmd {
	index, known := t.Index, c.agents
	return func() tea.Msg {
		agents := index.Subagents(known)
		if slices.Equal(agents, known) {
			return nil
		}
		return step(just(func() {
			if len(c.agents) > 0 {
				c.cursor = slices.IndexFunc(agents, func(a transcript.Subagent) bool { return a.Path == c.agents[c.cursor].Path })
			}
			c.agents = agents
			c.resize(len(agents))
		}))
	}
}

// open shows the rows of the subagent under the cursor.
func (c *crew) open(t *tab) tea.Cmd {
	path := c.agents[c.cursor].Path
	return func() tea.Msg {
		index, err := transcript.Open(path, nil)
		return step(just(func() {
			if !t.a.failed(err) {
				t.companion = newBrowser(t, false)
				t.companion.index, t.companion.name = index, "Subagent"
			}
		}))
	}
}

func (c *crew) drawAgents(a *app, width, height int, focused bool) []string {
	lines := c.draw(height-1, func(i int) []string {
		agent := c.agents[i]
		mark, ink, stateInk, state := " ", render.Plain, render.Faint, agent.State(a.now())
		if focused && i == c.cursor {
			mark, ink = a.In(render.Cyan, "▌"), render.Selected
		}
		if !agent.Finished {
			stateInk = render.Cyan
		}
		return []string{mark + a.In(ink, render.Fit(a.unlessBare(agent.Task, "subagent"), width-16)) +
			a.In(stateInk, render.Right(state, 8)) + a.In(render.Faint, render.Right(plain.Tokens(agent.Context), 6))}
	})
	return append([]string{a.Rule(a.In(render.Bold, "Companions")+a.In(render.Faint, " · "+plain.Count(c.count, "subagent")), width)}, lines...)
}
