package search

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

const (
	snippetLines = 2
	hitsPerPage  = 5
)

// Body is the words and the hits.
func (d *Dialog) Body(width, height int) []string {
	const label = " Words: "
	theme := d.theme
	name := theme.UnlessBare(plain.Line(filepath.Base(d.folder)), "the project")
	lines := []string{
		theme.Rule(theme.Title("Search "+name, d.status()), width),
		theme.In(render.Bold, label) + d.field.Draw(theme, width-len(label)-1),
	}
	if d.Count == 0 {
		return append(append(lines, ""), theme.Paragraph(render.Faint, d.whyEmpty(), width)...)
	}
	return append(lines, d.DrawItems(height-len(lines), func(i int) []string { return d.item(i, width) })...)
}

// Footer is the keys. On a narrow screen they take two lines, as none of them can be guessed.
func (d *Dialog) Footer(width int) []string {
	const widthForOneLine = 70
	if width >= widthForOneLine || d.Count == 0 {
		return []string{d.theme.Hints(width, d.hitKeys(), d.ownKeys())}
	}
	return []string{d.theme.Hints(width, d.hitKeys()), d.theme.Hints(width, d.ownKeys())}
}

func (d *Dialog) status() (text string) {
	if d.mine {
		text = " · your words"
	}
	switch {
	case d.cancel != nil:
		return text + " · searching"
	case d.Count == mostHits:
		return text + " · the best " + strconv.Itoa(mostHits)
	case d.Count > 0:
		return text + " · " + plain.Count(d.Count, "hit")
	}
	return text
}

func (d *Dialog) whyEmpty() string {
	switch {
	case strings.TrimSpace(d.field.Value()) == "":
		return `Type a few words, in any order, or a "phrase". Every session of this project is searched, also what compactions have removed.`
	case d.cancel != nil:
		return "Searching…"
	case d.problem != nil:
		return d.theme.UnlessBare(plain.Line(d.problem.Error()), "The search failed.")
	}
	return "Nothing has all those words. Try fewer."
}

func (d *Dialog) item(i, width int) []string {
	theme := d.theme
	hit := d.hits[i]
	who := theme.RowName(hit.Row)
	if hit.Subagent && hit.Row.Kind != transcript.Tool {
		who = "Subagent"
	}
	when := cmp.Or(hit.Row.Time, hit.Session.Modified)
	facts := " · " + plain.Age(d.workspace.Now().Sub(when)) + " · " + theme.UnlessBare(cmp.Or(hit.Title, plain.Line(hit.Session.ID())), "session")
	mark := theme.CursorMark(i == d.Cursor)
	heading := theme.Title(who, render.Cut(facts, width-2-render.Width(who)))
	if i == d.Cursor {
		heading = theme.In(render.Selected, render.Fit(who+facts, width-2))
	}
	lines := []string{mark + heading}
	if theme.Bare {
		return lines
	}
	for _, line := range d.snippet(hit, width-4) {
		lines = append(lines, mark+"  "+line)
	}
	return lines
}

// snippet wraps a hit's sentence with its matches marked, from the line of the first match.
func (d *Dialog) snippet(hit transcript.Hit, width int) (lines []string) {
	wrapped := render.Wrap(hit.Snippet, width)
	end := 0
	for i, line := range wrapped {
		start := end + max(0, strings.Index(hit.Snippet[end:], line))
		end = min(start+len(line), len(hit.Snippet))
		beforeMatches := len(hit.Matches) > 0 && end <= hit.Matches[0][0]
		if beforeMatches && len(wrapped)-i > snippetLines {
			continue
		}
		lines = append(lines, d.marked(hit, start, end))
		if len(lines) == snippetLines {
			break
		}
	}
	return lines
}

// marked is a part of a hit's snippet, with the matches in it coloured.
func (d *Dialog) marked(hit transcript.Hit, start, end int) (text string) {
	for _, match := range hit.Matches {
		from := max(start, match[0])
		to := min(end, match[1])
		if from < to {
			text += hit.Snippet[start:from] + d.theme.In(render.Found, hit.Snippet[from:to])
			start = to
		}
	}
	return text + hit.Snippet[start:end]
}
