package tui

import (
	"fmt"
	"strings"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// reader is a window onto a document.
type reader struct {
	doc           *render.Document
	top           int
	width, height int
	more          bool // text goes on below the window
}

func (r *reader) by(rows int) {
	if r.doc != nil {
		r.top = r.doc.Scroll(r.top, rows, r.width, r.height)
	}
}

func (r *reader) page() int { return max(1, r.height-1) }

func (r *reader) toEnd(bottom bool) {
	if r.top = 0; bottom && r.doc != nil {
		r.top = r.doc.Bottom(r.width, r.height)
	}
}

func (r *reader) rows(a *app, width, height int, query string) []render.Row {
	r.width, r.height = width, height
	rows := r.doc.Draw(a.Palette, r.top, width, height, query)
	r.more = len(rows) > 0 && rows[len(rows)-1].End < len(r.doc.Text())
	return rows
}

func (r *reader) draw(a *app, width, height int, query string) (lines []string) {
	for _, row := range r.rows(a, width-2, height, query) {
		lines = append(lines, " "+row.Text)
	}
	return lines
}

// position says how far down the window is, if the text does not all fit.
func (r *reader) position() string {
	switch {
	case r.doc == nil, r.top == 0 && !r.more:
		return ""
	case !r.more:
		return " · end"
	}
	return fmt.Sprintf(" · ↓ %d%%", r.top*100/len(r.doc.Text()))
}

// A row larger than this is read in the background.
const instantBytes = 64 << 10

// detail shows the whole text of the row under the cursor.
type detail struct {
	reader
	shows   detailKey
	problem error
	match   int          // where the query first occurs, until the window has gone there
	latest  atomic.Int64 // numbers the loads, so that a stale one stops early
}

type detailKey struct {
	id, query string
	size      int
}

func (d *detail) show(t *tab, index *transcript.Index, row *transcript.Row, query string) tea.Cmd {
	key := detailKey{row.ID, query, row.Bytes()}
	if key == d.shows {
		return nil
	}
	if key.id != d.shows.id || key.query != d.shows.query {
		d.top = 0
	}
	d.shows, d.doc, d.problem = key, nil, nil
	number, own := d.latest.Add(1), *row
	current := func() bool { return d.latest.Load() == number }
	colour := func(doc *render.Document) tea.Cmd {
		return func() tea.Msg {
			if !current() {
				return nil
			}
			coloured := doc.Coloured()
			return step(just(func() {
				if current() {
					d.doc = coloured
				}
			}))
		}
	}
	prepare := func(body transcript.Body, err error) step {
		doc, content, match := render.NewDocument(body), session.ContentOf(&own, body), 0
		if query != "" {
			match = strings.Index(transcript.Fold(doc.Text()), query)
		}
		return func() tea.Cmd {
			if !current() {
				return nil
			}
			if d.problem = err; err != nil {
				return nil
			}
			d.doc, d.match, d.top = doc, match, min(d.top, len(doc.Text()))
			t.Hold(&own, content)
			return colour(doc)
		}
	}
	switch {
	case row.Bytes() == 0:
		return prepare(t.Body(row))()
	case row.Bytes() <= instantBytes && !row.InSideFile():
		return prepare(index.Body(row))()
	}
	return func() tea.Msg {
		if !current() {
			return nil
		}
		return prepare(index.Body(&own))
	}
}

// drawDetail returns the pane's title and its lines.
func (p *pane) drawDetail(width, height int) (title string, lines []string) {
	a, d, row := p.a, &p.detail, p.row()
	if row == nil {
		return "", nil
	}
	tag := p.t.Tag(row.ID)
	aside := func(ink render.Ink, name, text string) {
		if text != "" {
			wrapped := a.wrapped(ink, name+a.unlessBare(plain.Clip(plain.Line(text), 600), "hidden"), width)
			lines = append(lines, wrapped[:min(len(wrapped), max(1, height/4))]...)
		}
	}
	if tag.Kind != tags.None && row.State == transcript.Rewound {
		lines = a.wrapped(render.Yellow, "Rewound away. Keep the tag, or Space clears it.", width)
	}
	aside(render.Cyan, "Note: ", tag.Note)
	aside(render.Green, "Excerpt: ", tag.Excerpt)
	switch room := height - len(lines); {
	case a.bare:
		lines = append(lines, a.wrapped(render.Faint, hiddenText, width)...)
	case d.problem != nil:
		lines = append(lines, a.wrapped(render.Red, plain.Line(d.problem.Error()), width)...)
	case d.doc == nil:
		lines = append(lines, a.In(render.Faint, " Reading…"))
	case d.doc.Text() == "":
		lines = append(lines, a.wrapped(render.Faint, "The transcript does not hold this text.", width)...)
	default:
		if d.match > 0 {
			d.top, d.match = d.doc.Scroll(d.doc.RowAt(d.match, width-2), -room/3, width-2, room), 0
		}
		lines = append(lines, d.draw(a, width, room, d.shows.query)...)
	}
	return p.detailTitle(row, tag, width), lines
}

func (p *pane) detailTitle(row *transcript.Row, tag tags.Tag, width int) string {
	a := p.a
	facts := " · " + row.Size() + " tokens"
	if !row.Time.IsZero() && width >= 48 {
		facts = " · " + row.Time.Local().Format("15:04") + facts
	}
	if row.State != transcript.Live && row.UUID != "" {
		facts += " · " + string(row.State)
	}
	title := a.In(render.Bold, a.nameOf(row)) + a.In(render.Faint, facts+p.detail.position())
	if tag.Kind != tags.None {
		title = a.In(tagInk(tag.Kind), tag.Kind.Word()) + " " + title
	}
	return title
}
