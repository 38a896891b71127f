package view

import (
	"slices"

	"clamp/transcript"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// A longer text would make a key slow, so only its label is shown beside another row.
const longestAround = 8 << 10

// exchange is the rows from one request to the next. It fills the room that a short detail leaves.
type exchange struct {
	index      *transcript.Index
	rowCount   int // of the index, when the exchange was found
	start, end int

	request *transcript.Row // nil if it is too far back
	work    []*transcript.Row
	answer  *transcript.Row // nil until there is one
	texts   map[*transcript.Row]*render.Document
}

func findExchange(index *transcript.Index, at int) exchange {
	e := exchange{index: index, rowCount: index.Len(), start: at, end: at + 1, texts: map[*transcript.Row]*render.Document{}}
	for e.start > max(0, at-longestFold) && !isRequest(index.At(e.start)) {
		e.start--
	}
	for e.end < min(index.Len(), at+longestFold) && !isRequest(index.At(e.end)) {
		e.end++
	}
	for i := e.start; i < e.end; i++ {
		switch row := index.At(i); {
		case isRequest(row):
			e.request = row
		case row.Kind == transcript.Reply:
			e.answer = row
		case row.Kind == transcript.Tool:
			e.work = append(e.work, row)
			e.answer = nil
		}
	}
	return e
}

func (e *exchange) holds(index *transcript.Index, at int) bool {
	return e.index == index && e.rowCount == index.Len() && at >= e.start && at < e.end
}

func (e *exchange) text(row *transcript.Row) *render.Document {
	if e.texts[row] != nil {
		return e.texts[row]
	}
	e.texts[row] = render.TextDocument(row.Label)
	if row.Bytes() <= longestAround {
		if body, err := e.index.Body(row); err == nil {
			e.texts[row] = render.NewDocument(body).Readable(render.Call{})
		}
	}
	return e.texts[row]
}

// around is the other parts of the cursor's exchange, in at most height lines.
func (v *rowView) around(width, height int) []widget.Panel {
	const leastLines = 3
	index := v.Index()
	row := index.Find(v.Row().ID)
	if row == nil || height < leastLines || v.Theme.Bare {
		return nil
	}
	e := &v.exchange
	if at := index.Position(row); !e.holds(index, at) {
		*e = findExchange(index, at)
	}
	isOther := func(part *transcript.Row) bool { return part != nil && (part != row || v.OnFold()) }
	var panels []widget.Panel
	if isOther(e.request) {
		panels = append(panels, v.textPanel(e.request, width, height))
	}
	if isOther(e.answer) {
		panels = append(panels, v.textPanel(e.answer, width, height))
	}
	if len(e.work) > 0 && !v.OnFold() && !slices.Equal(e.work, []*transcript.Row{row}) {
		panels = append(panels, newFold(v.Session, e.work).panel(v.Theme, widget.Area{Width: width, Height: height}))
	}
	return shareLines(panels[:min(len(panels), height/leastLines)], height)
}

func (v *rowView) textPanel(row *transcript.Row, width, height int) widget.Panel {
	pager := widget.Pager{Doc: v.exchange.text(row)}
	return widget.Panel{Title: v.Theme.In(widget.SpeakerInk(row), v.Theme.RowName(row)), Lines: pager.Draw(v.Theme, width, height, "")}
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
