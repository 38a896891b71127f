package tui

import (
	"strings"

	"clamp/tui/internal/render"
)

var tagGuide = []struct{ key, tag, use, example string }{
	{"p", "PIN", "What cannot be worked out again from the code, and must never be lost.", "The old API must stay up until March."},
	{"a", "ARCH", "A design choice whose reasoning matters as much as the choice.", "Postgres, since workers write at once."},
	{"b", "BUG", "A problem in mid-fix, with enough to pick it up again.", "Two tabs refresh, and one gets a 401."},
	{"t", "TASK", "Where the work stands, and the next step.", "Handler done; the retry test is next."},
	{"c", "API", "A contract, schema or interface that other code depends on.", "POST /refunds returns 202 and an id."},
	{"d", "DROP", "Noise, dead ends and superseded turns.", "Sixty rows on a cache that was reverted."},
}

const legend = "With the hooks installed, a PIN comes back word for word after every compaction. The other tags are requests to the summariser.\n" +
	"≈ marks an estimated size, * a note or excerpt, • a match. Dim rows have left the context."

func (a *app) help(width int) *render.Document {
	const keyWidth = 10
	var passages []render.Passage
	add := func(ink render.Ink, text string) { passages = append(passages, render.Passage{Ink: ink, Text: text}) }
	hanging := func(lead, text string) string {
		return render.Fit(lead, keyWidth) + strings.Join(render.Wrap(text, width-keyWidth), "\n"+render.Repeat(" ", keyWidth))
	}
	add(render.Heading, "Tags")
	for _, guide := range tagGuide {
		add(render.Plain, hanging(guide.key+"  "+guide.tag, guide.use))
		add(render.Faint, hanging("", "e.g. "+guide.example))
	}
	group := func(title string, keys []binding) {
		add(render.Heading, "\n"+title)
		for _, b := range keys {
			if b.help != "" {
				add(render.Plain, hanging(b.show, b.help))
			}
		}
	}
	group("On the selected rows", a.tab.view().tagKeys()[len(tagGuide):])
	group("In "+viewNames[a.tab.current], a.tab.view().keys())
	group("Everywhere", a.keys())
	add(render.Faint, "\n"+legend)
	return render.InkedDocument(passages)
}
