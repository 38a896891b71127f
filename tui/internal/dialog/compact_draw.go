package dialog

import (
	"fmt"
	"slices"

	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

func (c *compact) Footer(width int) []string { return []string{c.Theme.Hints(width, c.keys())} }

func (c *compact) Body(width, height int) []string {
	below := append([]string{c.Theme.Rule("", width)}, c.Theme.Paragraph(render.Bold, c.outcome(), width)...)
	if c.Plugin.Prunes {
		below = c.drawWays(width)
	}
	if count := len(c.Session.ProjectPins()); count > 0 {
		below = append(below, c.Theme.Paragraph(render.Faint, plain.Count(count, "project pin")+" will come back in any case.", width)...)
	}
	below = append(below, c.Theme.Paragraph(render.Cyan, c.advice, width)...)
	if c.Panes != nil {
		below = append(below, c.panes.draw(c.Theme, width)...)
	}
	room := max(1, height-1-len(below))
	draw := c.drawLines
	if c.showsText {
		draw = c.drawText
	}
	title, lines := draw(width, room)
	return slices.Concat([]string{c.Theme.Rule(title, width)}, render.Height(lines, room), below)
}

// outcome says how large the context will be afterwards.
func (c *compact) outcome() string {
	now := c.Session.Index.Context
	switch {
	case c.sizeAfter == 0:
		return "The size that will be left is not known yet."
	case c.sizeAfter >= now:
		return fmt.Sprintf("At %s tokens there is little to free yet.", plain.Tokens(now))
	}
	return fmt.Sprintf("About %s of the %s tokens will be left.", plain.Tokens(c.sizeAfter), plain.Tokens(now))
}

// drawWays sets a summary and a prune side by side, with what each would free.
func (c *compact) drawWays(width int) []string {
	now := c.Session.Index.Context
	way := func(name, what string, frees int, chosen bool) string {
		mark := "   "
		ink := render.Faint
		if chosen {
			mark = c.Theme.In(render.Cyan, " → ")
			ink = render.Bold
		}
		size := "frees ≈" + plain.Tokens(frees)
		if frees <= 0 {
			size = "frees little"
		}
		return render.Spread(mark+c.Theme.In(ink, render.Fit(name, 9)+what), c.Theme.In(ink, size+" "), width)
	}
	summaryFrees := 0
	if c.sizeAfter > 0 {
		summaryFrees = now - c.sizeAfter
	}
	facts := " · p switches"
	if now > 0 {
		facts = " · of " + plain.Tokens(now) + " tokens" + facts
	}
	return []string{
		c.Theme.Rule(c.Theme.Title("How", facts), width),
		way("Summary", "retells it all", summaryFrees, !c.prunes),
		way("Prune", "keeps every message", c.pruneFrees, c.prunes),
	}
}

func (c *compact) editedMark() string {
	if c.text == c.generated {
		return ""
	}
	return " · edited"
}

func (c *compact) drawLines(width, height int) (title string, lines []string) {
	facts := " · what the summary is told" + c.editedMark()
	if c.prunes {
		facts = " · DROPs go, other tags stay" + c.editedMark()
	}
	if len(c.lines) == 0 && c.prunes {
		const advice = "A prune puts a one-line stub in the place of each old tool result. Claude can get any of them back."
		return c.Theme.Title("Compact", c.editedMark()), c.Theme.Paragraph(render.Faint, advice, width)
	}
	if len(c.lines) == 0 {
		const advice = "No tag has anything to ask for. To steer the summary, go back and press p on what must stay, or d on a dead end."
		return c.Theme.Title("Compact", c.editedMark()), c.Theme.Paragraph(render.Faint, advice, width)
	}
	if len(c.lines) > height/2 {
		facts += fmt.Sprintf(" · %d of %d", c.list.Cursor+1, len(c.lines))
	}
	return c.Theme.Title("Compact", facts), c.list.DrawItems(height, func(i int) []string {
		return c.lines[i].draw(c.Theme, width, c.isOn(c.lines[i]), i == c.list.Cursor)
	})
}

func (c *compact) drawText(width, height int) (title string, lines []string) {
	lines = []string{c.Theme.In(render.Faint, " "+widget.HiddenText)}
	if !c.Theme.Bare {
		lines = c.exact.Draw(c.Theme, width, height, "")
	}
	facts := fmt.Sprintf("%s · %d characters%s", c.editedMark(), plain.Units(c.command()), c.exact.Position())
	return c.Theme.Title("Exact text", facts), lines
}
