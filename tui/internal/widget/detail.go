package widget

import (
	"strings"
	"sync/atomic"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
)

// A row larger than this is read in the background.
const instantBytes = 64 << 10

// Detail shows the whole text of one row.
type Detail struct {
	Pager
	Source *render.Document // the text as it was written; nil until it has been read
	Raw    bool             // show that, and not the form that is easier to read
	// Instead, if set, takes the place of the form that is easier to read.
	Instead *render.Document

	shows   detailKey
	problem error
	match   int          // where the query first occurs, until the window has gone there
	latest  atomic.Int64 // numbers the loads, so that an outdated one stops early
}

// detailKey is all that the detail's text depends on.
type detailKey struct {
	id    string
	query string
	size  int
	raw   bool
}

// Show starts to show a row of an index, unless it does already.
func (d *Detail) Show(s *live.Session, index *transcript.Index, row *transcript.Row, query string) action.Action {
	key := detailKey{id: row.ID, query: query, size: row.Bytes(), raw: d.Raw}
	if key == d.shows {
		return nil
	}
	if key.id != d.shows.id || key.query != d.shows.query || key.raw != d.shows.raw {
		d.Top = 0
	}
	d.shows = key
	d.Doc = nil
	d.Source = nil
	d.problem = nil
	load := &detailLoad{detail: d, session: s, index: index, row: *row, key: key, number: d.latest.Add(1)}
	switch {
	case row.Bytes() == 0:
		return load.prepare(s.Body(row))()
	case row.Bytes() <= instantBytes && !row.InSideFile():
		return load.prepare(index.Body(row))()
	}
	return action.Background(func() action.Func {
		if load.outdated() {
			return nil
		}
		return load.prepare(index.Body(&load.row))
	})
}

// detailLoad is the reading and then the colouring of one row's text.
type detailLoad struct {
	detail  *Detail
	session *live.Session
	index   *transcript.Index
	row     transcript.Row // a copy, which can be read while the index is updated
	key     detailKey
	number  int64
}

func (l *detailLoad) outdated() bool { return l.detail.latest.Load() != l.number }

// prepare does the work that grows with the row, and returns the step that shows it.
func (l *detailLoad) prepare(body transcript.Body, err error) action.Func {
	source := render.NewDocument(body)
	doc := source
	if !l.key.raw {
		doc = source.Readable(render.Call{Patch: l.index.Patch(&l.row), File: fileOf(&l.row)})
	}
	content := session.ContentOf(&l.row, body)
	match := 0
	if l.key.query != "" {
		match = firstMatch(doc.Text(), l.key.query)
	}
	return func() action.Action {
		if l.outdated() {
			return nil
		}
		d := l.detail
		d.problem = err
		if err != nil {
			return nil
		}
		d.Doc = doc
		d.Source = source
		d.match = match
		d.Top = min(d.Top, len(doc.Text()))
		l.session.Hold(&l.row, content)
		return l.colour(doc)
	}
}

// firstMatch is where a text holds a folded query as it was typed, or else any of its words.
func firstMatch(text, query string) int {
	if at := strings.Index(transcript.Fold(text), query); at >= 0 {
		return at
	}
	if places := transcript.Places(query, text); len(places) > 0 {
		return places[0][0]
	}
	return 0
}

func (l *detailLoad) colour(doc *render.Document) action.Background {
	return func() action.Func {
		if l.outdated() {
			return nil
		}
		coloured := doc.Coloured()
		return action.Just(func() {
			if !l.outdated() {
				l.detail.Doc = coloured
			}
		})
	}
}

// Panel shows the row that was last given to Show, below some remarks on it.
func (d *Detail) Panel(theme *Theme, s *live.Session, row *transcript.Row, remarks []render.Passage, in Area) Panel {
	var lines []string
	for _, remark := range append(tagRemarks(theme, row, s.Tag(row.ID)), remarks...) {
		wrapped := theme.Paragraph(remark.Ink, remark.Text, in.Width)
		lines = append(lines, render.FirstLines(wrapped, max(1, in.Height/3), in.Width)...)
	}
	room := in.Height - len(lines)
	if d.Instead != nil && !d.Raw {
		d.Doc = d.Instead
	}
	switch {
	case theme.Bare:
		lines = append(lines, theme.Paragraph(render.Faint, HiddenText, in.Width)...)
	case d.problem != nil:
		lines = append(lines, theme.Paragraph(render.Yellow, plain.Line(d.problem.Error()), in.Width)...)
	case d.Doc == nil:
		lines = append(lines, theme.In(render.Faint, " Reading…"))
	case d.Doc.Text() == "":
		lines = append(lines, theme.Paragraph(render.Faint, "The transcript does not hold this text.", in.Width)...)
	default:
		if d.match > 0 {
			d.Top = d.Doc.Scroll(d.Doc.RowAt(d.match, in.Width-2), -room/3, in.Width-2, room)
			d.match = 0
		}
		lines = append(lines, d.Draw(theme, in.Width, room, d.shows.query)...)
	}
	position := d.Position()
	return Panel{Title: d.title(theme, s, row, in.Width-render.Width(position)), Status: strings.TrimPrefix(position, " · "), Lines: lines}
}

// tagRemarks are what a tag adds to its row's text.
func tagRemarks(theme *Theme, row *transcript.Row, tag tags.Tag) (remarks []render.Passage) {
	const longestRemark = 600
	add := func(name, text string) {
		if text != "" {
			text = theme.UnlessBare(plain.Clip(plain.Line(text), longestRemark), "hidden")
			remarks = append(remarks, render.Passage{Ink: render.Green, Text: name + text})
		}
	}
	if tag.Kind != tags.None && row.State == transcript.Rewound {
		remarks = append(remarks, render.Passage{Ink: render.Yellow, Text: "Rewound away. Keep the tag, or Space clears it."})
	}
	add("Note: ", tag.Note)
	add("Excerpt: ", tag.Excerpt)
	return remarks
}

func (d *Detail) title(theme *Theme, s *live.Session, row *transcript.Row, width int) string {
	name := theme.In(SpeakerInk(row), theme.RowName(row))
	if kind := s.Tag(row.ID).Kind; kind != tags.None {
		name = theme.In(TagInk(kind), kind.Word()) + " " + name
	}
	facts := ""
	if d.Raw {
		facts = " · raw"
	}
	if row.State != transcript.Live && row.UUID != "" {
		facts = " · " + string(row.State) + facts
	}
	// The least needed facts give way, so that none is cut in half.
	const frame = 4
	optional := []string{" · " + row.Size() + " tokens"}
	if !row.Time.IsZero() {
		optional = append(optional, " · "+When(row.Time, s.Now()))
	}
	for _, fact := range optional {
		if render.Width(name+fact+facts)+frame <= width {
			facts = fact + facts
		}
	}
	return name + theme.In(render.Faint, facts)
}
