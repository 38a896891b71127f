package dialog

import (
	"strings"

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

const introduction = "When Claude's context is full, a compaction replaces it with a summary. Tags say what must survive that, and what may go."

const legend = "With the hooks installed, a PIN comes back word for word after every compaction. The other tags are requests to the summariser.\n" +
	"Sizes are in tokens. ▸ is a fold of tool calls, ≈ an estimated size, * a note or excerpt, • a match. Dim rows have left the context."

// KeyGroup is some keys under a heading of the help.
type KeyGroup struct {
	Title string
	Keys  widget.KeyMap
}

// Help lists the keys that have a line of help, and explains the tags.
func Help(theme *widget.Theme, groups ...KeyGroup) Open {
	return Read(theme, "Help", func(width int) *render.Document { return helpDocument(groups, width) })
}

func helpDocument(groups []KeyGroup, width int) *render.Document {
	const keyWidth = 10
	var passages []render.Passage
	add := func(ink render.Ink, text string) {
		passages = append(passages, render.Passage{Ink: ink, Text: text})
	}
	hanging := func(lead, text string) string {
		lines := render.Wrap(text, width-keyWidth)
		return render.Fit(lead, keyWidth) + strings.Join(lines, "\n"+render.Repeat(" ", keyWidth))
	}
	add(render.Plain, introduction)
	for _, group := range groups {
		add(render.Heading, "\n"+group.Title)
		for _, binding := range group.Keys {
			if binding.Help != "" {
				add(render.Plain, hanging(binding.Label, binding.Help))
			}
		}
	}
	add(render.Heading, "\nTags")
	for _, tag := range tagGuide {
		add(render.Plain, hanging(tag.name, tag.use))
		add(render.Faint, hanging("", "e.g. "+tag.example))
	}
	add(render.Faint, "\n"+legend)
	return render.InkedDocument(passages)
}
