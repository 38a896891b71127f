package render

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"clamp/transcript"
)

// Row is one drawn screen row.
type Row struct {
	Text       string
	Start, End int
}

// Draw lays out up to height rows from top, and marks what matches a folded query.
func (d *Document) Draw(p *Palette, top, width, height int, query string) (rows []Row) {
	for start := top; start <= len(d.text) && len(rows) < height; {
		end, next := d.row(start, width)
		inks := d.inksOf(start, end)
		d.markMatches(inks, start, query)
		var text strings.Builder
		text.WriteString(Repeat(" ", d.indent(start, width)))
		for from := 0; from < len(inks); {
			to := from + 1
			for to < len(inks) && (inks[to] == inks[from] || !utf8.RuneStart(d.text[start+to])) {
				to++
			}
			text.WriteString(p.In(inks[from], expandTabs(d.text[start+from:start+to])))
			from = to
		}
		rows = append(rows, Row{Text: text.String(), Start: start, End: end})
		start = next
	}
	return rows
}

// DrawLine lays out one line, in at most height rows.
func (d *Document) DrawLine(p *Palette, line, width, height int) []Row {
	count := 1
	for _, next := d.row(d.starts[line], width); count < height && next <= len(d.text) && d.LineAt(next) == line; count++ {
		_, next = d.row(next, width)
	}
	return d.Draw(p, d.starts[line], width, count, "")
}

func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", Repeat(" ", tabWidth)) }

func (d *Document) inksOf(start, end int) []Ink {
	if end <= len(d.inks) {
		return slices.Clone(d.inks[start:end])
	}
	inks := make([]Ink, end-start)
	if i := sort.Search(len(d.sections), func(i int) bool { return d.sections[i].start > start }) - 1; i >= 0 {
		s := d.sections[i]
		fill(inks, baseInks[s.Style])
		copy(inks, s.inks[min(start-s.start, len(s.inks)):])
	}
	return inks
}

// markMatches looks beyond the row, so that a match which wraps is marked on both sides.
func (d *Document) markMatches(inks []Ink, start int, query string) {
	if query == "" {
		return
	}
	const longerForm = 16 // "retries" is a match for "retry"
	reach := len(query) + longerForm
	from := d.runeStart(start - reach)
	for _, place := range transcript.Places(query, d.text[from:d.runeStart(start+len(inks)+reach)]) {
		paint(inks, from+place[0]-start, from+place[1]-start, Found)
	}
}

func fill(inks []Ink, ink Ink) {
	for i := range inks {
		inks[i] = ink
	}
}

// paint fills as much of [from, to) as lies within inks.
func paint(inks []Ink, from, to int, ink Ink) {
	from = max(0, from)
	to = min(len(inks), to)
	if from < to {
		fill(inks[from:to], ink)
	}
}

// Wrap breaks plain text into lines of at most width cells.
func Wrap(text string, width int) (lines []string) {
	d := &Document{text: text}
	for start := 0; start < len(text); {
		end, next := d.row(start, width)
		lines = append(lines, expandTabs(text[start:end]))
		start = next
	}
	return lines
}

var baseInks = map[transcript.Style]Ink{transcript.Caption: Faint, transcript.Removed: Red, transcript.Added: Green}
