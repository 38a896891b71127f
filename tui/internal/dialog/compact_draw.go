package dialog

import (
	"fmt"
	"slices"
	"strings"

	"clamp/tags"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

func (c *compact) Footer(width int) []string { return []string{c.Theme.Hints(width, c.keys())} }

// Body has the tags and the text above, and below them how it will be done and where it goes.
func (c *compact) Body(width, height int) []string {
	inside := width - 2
	below := []widget.Panel{c.howPanel(inside)}
	if c.Panes != nil {
		below = append(below, c.panes.panel(c.Theme, inside))
	}
	room := height - 2 // the first title, and the lower border
	for _, panel := range below {
		room -= 1 + len(panel.Lines)
	}
	return c.Theme.Stack(width, slices.Concat(c.upperPanels(inside, max(1, room)), below)...)
}

// upperPanels take exactly some lines, not counting the first title.
func (c *compact) upperPanels(width, height int) []widget.Panel {
	const leastForBoth = 8
	switch {
	case c.prunes && c.scrolled() != nil:
		return []widget.Panel{c.leftPanel(width, height)}
	case c.showsText:
		return []widget.Panel{c.textPanel(width, height)}
	case !c.prunes || height < leastForBoth:
		tags := c.tagsPanel(width, height)
		tags.Lines = render.Height(tags.Lines, height)
		return []widget.Panel{tags}
	}
	tags := c.tagsPanel(width, height/2)
	return []widget.Panel{tags, c.leftPanel(width, height-len(tags.Lines)-1)}
}

func (c *compact) howPanel(width int) widget.Panel {
	panel := widget.Panel{Title: c.Theme.Title("Result", ""), Lines: c.Theme.Paragraph(render.Bold, c.outcome(), width)}
	if c.Plugin.Prunes {
		panel = c.waysPanel(width)
	}
	note := func(ink render.Ink, text string) {
		panel.Lines = append(panel.Lines, c.Theme.Paragraph(ink, text, width)...)
	}
	hasDrop := slices.ContainsFunc(c.lines, func(line tagLine) bool { return line.main().Kind == tags.Drop && c.isOn(line) })
	if c.Plugin.Drops && hasDrop && !c.prunes {
		note(render.Faint, "The summariser reads all that follows a DROP uncached.")
	}
	if count := len(c.Session.ProjectPins()); count > 0 {
		note(render.Faint, plain.Count(count, "project pin")+" will come back in any case.")
	}
	// What is to be typed must not be split at its space.
	note(render.Plain, strings.ReplaceAll(c.advice, `/compact "`, "/compact\u00a0\""))
	return panel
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

// waysPanel sets a prune and a summary side by side, with what each would free.
func (c *compact) waysPanel(width int) widget.Panel {
	const widthForTime = 60
	now := c.Session.Index.Context
	freed := func(tokens int) string {
		if tokens <= 0 {
			return "frees little"
		}
		return "frees ≈" + plain.Tokens(tokens)
	}
	prune := way{name: "Prune", what: "keeps the talk", time: ", at once", frees: freed(c.left.frees), isChosen: c.prunes}
	summary := way{name: "Summary", what: "retells it all", time: ", after a wait", frees: freed(now - c.sizeAfter), isChosen: !c.prunes}
	if c.whyNoPrune == nil && c.left.Doc == nil {
		prune.frees = "…"
	}
	if c.sizeAfter == 0 {
		summary.frees = ""
	}
	if width < widthForTime {
		prune.time, summary.time = "", ""
	}
	panel := widget.Panel{Title: c.Theme.Title("How", ""), Lines: []string{prune.draw(c.Theme, width), summary.draw(c.Theme, width)}}
	if now > 0 {
		panel.Status = "of " + plain.Tokens(now) + " tokens"
	}
	return panel
}

// way is one way to compact.
type way struct {
	name, what, time, frees string
	isChosen                bool
}

func (w way) draw(theme *widget.Theme, width int) string {
	mark, ink := "   ", render.Faint
	if w.isChosen {
		mark, ink = theme.In(render.Cyan, " → "), render.Bold
	}
	return render.Spread(mark+theme.In(ink, render.Fit(w.name, 9)+w.what+w.time), theme.In(ink, w.frees+" "), width)
}

func (c *compact) editedMark() string {
	if c.text == c.generated {
		return ""
	}
	return " · edited"
}

func (c *compact) tagsPanel(width, height int) widget.Panel {
	if len(c.lines) == 0 {
		const advice = "No tag has anything to ask for. To steer the summary, go back and press p on what must stay, or d on a dead end."
		return widget.Panel{Title: c.Theme.Title("Compact", c.editedMark()), Lines: c.Theme.Paragraph(render.Faint, advice, width)}
	}
	facts := " · what the summary is told"
	if c.prunes {
		facts = " · DROPs go, other tags stay"
	}
	panel := widget.Panel{Title: c.Theme.Title("Compact", facts+c.editedMark())}
	if len(c.lines) > height/2 {
		panel.Status = c.list.Place()
	}
	panel.Lines = c.list.DrawItems(height, func(i int) []string {
		return c.lines[i].draw(c.Theme, width, c.isOn(c.lines[i]), i == c.list.Cursor)
	})
	return panel
}

func (c *compact) textPanel(width, height int) widget.Panel {
	lines := c.drawPager(&c.exact, width, height)
	facts := fmt.Sprintf("%s · %d characters%s", c.editedMark(), plain.Units(c.command()), c.exact.Position())
	return widget.Panel{Title: c.Theme.Title("Exact text", facts), Lines: lines}
}

func (c *compact) leftPanel(width, height int) widget.Panel {
	lines := c.drawPager(&c.left.Pager, width, height)
	return widget.Panel{Title: c.Theme.Title("What a prune leaves", c.left.Position()), Lines: lines}
}

func (c *compact) drawPager(pager *widget.Pager, width, height int) (lines []string) {
	switch {
	case c.Theme.Bare:
		lines = []string{c.Theme.In(render.Faint, " "+widget.HiddenText)}
	case pager.Doc == nil:
		lines = []string{c.Theme.In(render.Faint, " Reading…")}
	default:
		lines = pager.Draw(c.Theme, width, height, "")
	}
	return render.Height(lines, height)
}

// previewInks colour the lines of a preview by how they start.
var previewInks = []render.Passage{
	{Text: "## User", Ink: render.Bold},
	{Text: "## Claude Code", Ink: render.Faint},
	{Text: "## Claude", Ink: render.Magenta},
	{Text: "## Call: ", Ink: render.Blue},
	{Text: "[clamp ", Ink: render.Faint},
}

func previewDocument(text string) *render.Document {
	var passages []render.Passage
	for line := range strings.SplitSeq(strings.TrimSpace(plain.Text(text)), "\n") {
		passage := render.Passage{Text: line}
		if i := slices.IndexFunc(previewInks, func(known render.Passage) bool { return strings.HasPrefix(line, known.Text) }); i >= 0 {
			passage = render.Passage{Text: strings.TrimPrefix(line, "## "), Ink: previewInks[i].Ink}
		}
		passages = append(passages, passage)
	}
	return render.InkedDocument(passages)
}
