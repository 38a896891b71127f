package dialog

import (
	"slices"

	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

var tagGuide = []struct{ name, use, example string }{
	{name: "p  PIN", use: "What cannot be worked out again from the code, and must never be lost.", example: "The old API must stay up until March."},
	{name: "a  ARCH", use: "A design choice whose reasoning matters as much as the choice.", example: "Postgres, since workers write at once."},
	{name: "b  BUG", use: "A problem in mid-fix, with enough to pick it up again.", example: "Two tabs refresh, and one gets a 401."},
	{name: "t  TASK", use: "Where the work stands, and the next step.", example: "Handler done; the retry test is next."},
	{name: "c  API", use: "A contract, schema or interface that other code depends on.", example: "POST /refunds returns 202 and an id."},
	{name: "d  DROP", use: "Noise, dead ends and superseded turns.", example: "Sixty rows on a cache that was reverted."},
}

const introduction = "When the context is full, it is compacted: pruned, or replaced by a summary. Tags say what must survive that, and what may go."

const legend = "With the hooks installed, a PIN comes back word for word after every compaction. The other tags are requests to the summariser.\n" +
	"Sizes are in tokens. ▸ is the work of an exchange, pin? a suggested tag, ≈ an estimated size, * a note or excerpt, • a match. Dim rows have left the context.\n" +
	"Green is kept, red goes or is lost, and yellow needs your attention."

// KeyGroup is some keys under a heading of the help.
type KeyGroup struct {
	Title string
	Keys  widget.KeyMap
}

// Help lists the keys that have a line of help, and explains the tags.
func Help(theme *widget.Theme, groups ...KeyGroup) Open {
	return Read(theme, "Help", func(width int) *render.Document {
		return inColumns(width, func(page *helpPage) {
			page.addKeys(introduction, groups)
			page.addTags()
		})
	})
}

// KeyHelp lists the keys that have a line of help, below an introduction.
func KeyHelp(theme *widget.Theme, intro string, groups ...KeyGroup) Open {
	return Read(theme, "Help", func(width int) *render.Document {
		return inColumns(width, func(page *helpPage) { page.addKeys(intro, groups) })
	})
}

// inColumns lays a page out in two columns if the screen is wide, and else in one.
func inColumns(width int, write func(*helpPage)) *render.Document {
	const widthForTwo, gap = 130, 4
	if width < widthForTwo {
		page := helpPage{width: width}
		write(&page)
		return render.LineDocument(page.lines)
	}
	page := helpPage{width: (width - gap) / 2}
	write(&page)
	left, right := page.halves()
	lines := make([]render.Line, max(len(left), len(right)))
	copy(lines, left)
	for i, line := range right {
		room := page.width + gap
		for _, passage := range lines[i] {
			room -= render.Width(passage.Text)
		}
		lines[i] = slices.Concat(lines[i], render.Line{{Text: render.Repeat(" ", room)}}, line)
	}
	return render.LineDocument(lines)
}

// helpPage is wrapped lines, with an empty one before each heading.
type helpPage struct {
	width int
	lines []render.Line
}

// halves parts the page at the heading that is nearest to its middle.
func (p *helpPage) halves() (left, right []render.Line) {
	left = p.lines
	for i, line := range p.lines {
		if len(line) == 0 && max(i, len(p.lines)-i-1) < max(len(left), len(right)) {
			left, right = p.lines[:i], p.lines[i+1:]
		}
	}
	return left, right
}

func (p *helpPage) addText(ink render.Ink, text string) {
	for _, line := range render.Wrap(text, p.width) {
		p.lines = append(p.lines, render.Line{{Ink: ink, Text: line}})
	}
}

func (p *helpPage) addHeading(title string) {
	p.lines = append(p.lines, nil)
	p.addText(render.Heading, title)
}

// addBeside wraps a text beside a key.
func (p *helpPage) addBeside(key string, ink render.Ink, text string) {
	const keyWidth = 10
	for _, line := range render.Wrap(text, p.width-keyWidth) {
		p.lines = append(p.lines, render.Line{{Ink: render.Cyan, Text: render.Fit(key, keyWidth)}, {Ink: ink, Text: line}})
		key = ""
	}
}

func (p *helpPage) addKeys(intro string, groups []KeyGroup) {
	p.addText(render.Plain, intro)
	for _, group := range groups {
		p.addHeading(group.Title)
		for _, binding := range group.Keys {
			p.addBeside(binding.Label, render.Plain, binding.Help)
		}
	}
}

func (p *helpPage) addTags() {
	p.addHeading("Tags")
	for _, tag := range tagGuide {
		p.addBeside(tag.name, render.Plain, tag.use)
		p.addBeside("", render.Faint, "e.g. "+tag.example)
	}
	p.addHeading("Marks")
	p.addText(render.Plain, legend)
}
