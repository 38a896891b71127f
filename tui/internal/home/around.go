package home

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// surroundings are a hit's text, and the rows before and after it, as read for the preview.
type surroundings struct {
	text   string // of a long row, the part that has the matches
	before []neighbour
	after  []neighbour
	err    error
}

type neighbour struct {
	row  *transcript.Row
	text string // the start of what was said; empty for a call, whose label says enough
}

func (i hitItem) prepare() action.Action {
	hit := *i.Hit
	return i.home.sessions.search.surroundings.load(i.key()+i.Snippet, 0, func() surroundings { return readAround(hit) })
}

func readAround(hit transcript.Hit) surroundings {
	const (
		rowsEachWay  = 12
		longestStart = 2000
	)
	body, err := hit.Body()
	if err != nil {
		return surroundings{err: err}
	}
	s := surroundings{text: partWithMatches(body.Text(), hit)}
	rows, _ := hit.Around(rowsEachWay) // the hit is worth showing without them
	side := &s.before
	for _, near := range rows {
		n := neighbour{row: near.Row}
		switch {
		case near.Row.ID == hit.Row.ID:
			side = &s.after
			continue
		case near.Row.Kind == transcript.Thinking:
			continue
		case near.Row.Kind != transcript.Tool:
			body, _ := near.Body() // the label stands in
			n.text = plain.Clip(body.Text(), longestStart)
		}
		*side = append(*side, n)
	}
	return s
}

// partWithMatches cuts a long text around the place that the hit's snippet comes from.
func partWithMatches(text string, hit transcript.Hit) string {
	const reach = 3000
	if len(text) <= 2*reach || len(hit.Matches) == 0 {
		return plain.Clip(text, 2*reach)
	}
	// The snippet has its white space changed, so less and less of it is looked for.
	at := -1
	first := hit.Matches[0]
	for end := len(hit.Snippet); at < 0 && end >= first[1]; end -= max(1, (end-first[1])/2) {
		at = strings.Index(text, hit.Snippet[first[0]:end])
	}
	start := max(0, at-reach)
	return strings.ToValidUTF8(text[start:min(len(text), start+2*reach)], "")
}

// notes say what a near hit lacks, and how many rows the hit stands for.
func (i hitItem) notes() string {
	var lacks, similar string
	if len(i.Missing) > 0 {
		lacks = "lacks " + i.home.Theme.UnlessBare(plain.Line(strings.Join(i.Missing, " ")), "…")
	}
	if i.Similar > 0 {
		similar = fmt.Sprintf("+%d similar", i.Similar)
	}
	return joinFacts(lacks, similar)
}

func (i hitItem) preview(view viewport) widget.Panel {
	h := i.home
	title := cmp.Or(i.Title, plain.Line(i.Session.ID()))
	if e := h.catalog.byID[i.Session.ID()]; e != nil && e.details != nil {
		title = h.catalog.titleOf(e.id)
	}
	panel := widget.Panel{Title: h.Theme.UnlessBare(title, "session"), Status: widget.When(i.when(), h.Workspace.Now())}
	panel.Foot = h.Theme.In(render.Faint, i.notes())
	around, ready := h.sessions.search.surroundings.get(i.key() + i.Snippet)
	switch {
	case !ready:
	case around.err != nil:
		panel.Lines = h.problem(around.err, view)
	default:
		panel.Lines = i.drawAround(around, view)
	}
	return panel
}

// drawAround gives the rows before the hit a third of the height, and the hit itself at least a half.
func (i hitItem) drawAround(around surroundings, view viewport) (lines []string) {
	for _, n := range slices.Backward(around.before) {
		drawn := i.drawNeighbour(n, view)
		if len(lines)+len(drawn) > view.height/3 {
			break
		}
		lines = append(drawn, lines...)
	}
	var after []string
	for _, n := range around.after {
		after = append(after, i.drawNeighbour(n, view)...)
	}
	room := max(view.height/2, view.height-len(lines)-len(after))
	return slices.Concat(lines, i.drawOwn(around.text, view.textWidth(), room), after)
}

func (i hitItem) drawNeighbour(n neighbour, view viewport) []string {
	h := i.home
	width := view.textWidth()
	ink, who := i.speaker(n.row)
	lines := []string{h.Theme.UnlessBare(widget.Label(n.row, width), "…")}
	if n.text != "" {
		const linesPerRow = 8
		lines = h.wrapped(render.WithoutMarks(plain.Line(n.text)), width, max(1, view.height/linesPerRow))
	}
	return h.labelled(ink, who, h.inked(render.Faint, lines))
}

// drawOwn is the part of the hit's text that has most of the matches, with the cursor's mark beside it.
func (i hitItem) drawOwn(text string, width, height int) []string {
	h := i.home
	all := render.Wrap(h.Theme.UnlessBare(text, "…"), width)
	all = slices.DeleteFunc(all, func(line string) bool { return strings.TrimSpace(line) == "" })
	words := i.found()
	first := max(0, min(bestLine(all, words)-height/3, len(all)-height))
	lines := render.FirstLines(all[first:], height, width)
	for n, line := range lines {
		lines[n] = h.marked(render.Plain, line, words)
	}
	ink, who := i.speaker(i.Row)
	lines = h.labelled(ink, who, lines)
	for n, line := range lines {
		lines[n] = h.Theme.CursorMark(true) + strings.TrimPrefix(line, " ")
	}
	return lines
}

// bestLine is the first of the lines that have the most of some words.
func bestLine(lines, words []string) (best int) {
	most := 0
	for n, line := range lines {
		line = transcript.Fold(line)
		count := 0
		for _, word := range words {
			if strings.Contains(line, word) {
				count++
			}
		}
		if count > most {
			best = n
			most = count
		}
	}
	return best
}
