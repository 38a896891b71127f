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
		return render.InkedDocument(append(keyPassages(introduction, groups, width), tagPassages(width)...))
	})
}

// KeyHelp lists the keys that have a line of help, below an introduction.
func KeyHelp(theme *widget.Theme, intro string, groups ...KeyGroup) Open {
	return Read(theme, "Help", func(width int) *render.Document { return render.InkedDocument(keyPassages(intro, groups, width)) })
}

// hanging wraps a text beside a short lead, such as a key.
func hanging(lead, text string, width int) string {
	const leadWidth = 10
	lines := render.Wrap(text, width-leadWidth)
	return render.Fit(lead, leadWidth) + strings.Join(lines, "\n"+render.Repeat(" ", leadWidth))
}

func keyPassages(intro string, groups []KeyGroup, width int) []render.Passage {
	passages := []render.Passage{{Text: intro}}
	for _, group := range groups {
		passages = append(passages, render.Passage{Ink: render.Heading, Text: "\n" + group.Title})
		for _, binding := range group.Keys {
			if binding.Help != "" {
				passages = append(passages, render.Passage{Text: hanging(binding.Label, binding.Help, width)})
			}
		}
	}
	return passages
}

func tagPassages(width int) []render.Passage {
	passages := []render.Passage{{Ink: render.Heading, Text: "\nTags"}}
	for _, tag := range tagGuide {
		passages = append(passages,
			render.Passage{Text: hanging(tag.name, tag.use, width)},
			render.Passage{Ink: render.Faint, Text: hanging("", "e.g. "+tag.example, width)},
		)
	}
	return append(passages, render.Passage{Ink: render.Faint, Text: "\n" + legend})
}
