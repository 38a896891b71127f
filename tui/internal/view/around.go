package view

import (
	"slices"

	"clamp/transcript"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// A longer text would make a key slow, so only its label is shown beside another row.
const longestAround = 8 << 10

// exchange is the rows from one request to the next.
type exchange struct {
	end     int             // the position after its last
	start   int             // its first position in the file
	request *transcript.Row // nil if it is too far back
	given   *transcript.Row // what a hook added to the request, such as a handoff
	work    []*transcript.Row
	answer  *transcript.Row // nil until there is one
}

func findExchange(index *transcript.Index, at int) exchange {
	rows := transcript.InFileOrder(index)
	e := exchange{start: at, end: at + 1}
	for e.start > max(0, at-longestFold) && !isRequest(rows[e.start]) {
		e.start--
	}
	for e.end < min(len(rows), at+longestFold) && !isRequest(rows[e.end]) {
		e.end++
	}
	for i := e.start; i < e.end; i++ {
		switch row := rows[i]; {
		case isRequest(row):
			e.request = row
		case row.FromHook() && i == e.start+1:
			e.given = row
		case row.Kind == transcript.Reply:
			e.answer = row
		case row.Kind == transcript.Tool:
			e.work = append(e.work, row)
			e.answer = nil
		}
	}
	return e
}

// textCache holds the rows that were last shown around another, ready to draw.
type textCache map[*transcript.Row]*render.Document

func (c textCache) of(index *transcript.Index, row *transcript.Row) *render.Document {
	const most = 64
	if c[row] != nil {
		return c[row]
	}
	if len(c) >= most {
		clear(c)
	}
	c[row] = render.TextDocument(row.Label)
	if row.Bytes() <= longestAround {
		if body, err := index.Body(row); err == nil {
			c[row] = render.NewDocument(body).Readable(render.Call{})
		}
	}
	return c[row]
}

// A section with fewer lines than this, its title among them, is only clutter.
const leastSection = 3

// around fills the lines that a short detail leaves: with the other parts of its exchange, and then with what was said before.
func (v *rowView) around(width, height int) []widget.Panel {
	index := v.Index()
	row := index.Find(v.Row().ID)
	if row == nil || height < leastSection || v.Theme.Bare {
		return nil
	}
	in := widget.Area{Width: width, Height: height}
	e := findExchange(index, transcript.FilePosition(row))
	var panels []widget.Panel
	for _, part := range []*transcript.Row{e.request, e.answer, e.given} {
		if part != nil && (part != row || v.OnFold()) {
			panels = append(panels, v.textPanel(part, "", in))
		}
	}
	if len(e.work) > 0 && !v.OnFold() && !slices.Equal(e.work, []*transcript.Row{row}) {
		panels = append(panels, newFold(e.work).panel(v.Theme, in))
	}
	panels = shareLines(panels[:min(len(panels), height/leastSection)], height)
	for _, panel := range panels {
		in.Height -= 1 + len(panel.Lines)
	}
	return append(panels, v.before(e, in)...)
}

// before is the answers and requests of the exchanges before one, the nearest first.
func (v *rowView) before(e exchange, in widget.Area) (panels []widget.Panel) {
	const mostExchanges = 4
	for range mostExchanges {
		if e.start == 0 || in.Height < leastSection {
			break
		}
		e = findExchange(v.Index(), e.start-1)
		for _, part := range []*transcript.Row{e.answer, e.request} {
			if part != nil && in.Height >= leastSection {
				panel := v.textPanel(part, " · before that", widget.Area{Width: in.Width, Height: in.Height - 1})
				panels = append(panels, panel)
				in.Height -= 1 + len(panel.Lines)
			}
		}
	}
	return panels
}

func (v *rowView) textPanel(row *transcript.Row, facts string, in widget.Area) widget.Panel {
	theme := v.Theme
	pager := widget.Pager{Doc: v.texts.of(v.Index(), row)}
	panel := widget.Panel{
		Title: theme.In(widget.SpeakerInk(row), theme.RowName(row)) + theme.In(render.Faint, facts),
		Lines: pager.Draw(theme, in.Width, in.Height, ""),
	}
	if pager.HasMore() {
		panel.Status = "…"
	}
	return panel
}

// shareLines shortens the longest panels until all fit, with their titles.
func shareLines(panels []widget.Panel, height int) []widget.Panel {
	needed := func(most int) (lines int) {
		for _, panel := range panels {
			lines += 1 + min(most, len(panel.Lines))
		}
		return lines
	}
	most := height
	for most > 1 && needed(most) > height {
		most--
	}
	for i, panel := range panels {
		if len(panel.Lines) > most {
			panels[i].Lines = render.Height(panel.Lines, most)
			panels[i].Status = "…"
		}
	}
	return panels
}
