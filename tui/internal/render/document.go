package render

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"clamp/transcript"
	"clamp/transcript/plain"
)

const tabWidth = 4

// Document is a body laid out on demand, so that drawing and scrolling cost the
// same whatever its size. A place in it is the byte offset at which a screen row starts.
type Document struct {
	text     string
	starts   []int // of each line
	sections []section
	inks     []Ink // for each byte of the start of text, once coloured
	hangs    bool  // the rest of a wrapped line is indented like its start
}

type section struct {
	transcript.Section
	start  int
	inks   []Ink // for each byte, if they are known without colouring
	blocks []codeBlock
}

// codeBlock is a part of a section that holds code.
type codeBlock struct {
	start    int
	end      int
	language string
}

// NewDocument indexes a body's lines.
func NewDocument(body transcript.Body) *Document {
	var sections []section
	for _, s := range body.Sections {
		sections = append(sections, section{Section: s})
	}
	return documentOf(sections)
}

func documentOf(sections []section) *Document {
	var texts []string
	start := 0
	for i, s := range sections {
		texts = append(texts, s.Text)
		sections[i].start = start
		start += len(s.Text) + 1
	}
	d := &Document{text: strings.Join(texts, "\n"), starts: []int{0}, sections: sections}
	for from := 0; ; {
		i := strings.IndexByte(d.text[from:], '\n')
		if i < 0 {
			return d
		}
		from += i + 1
		d.starts = append(d.starts, from)
	}
}

// TextDocument is a document of one uncoloured text.
func TextDocument(text string) *Document {
	return NewDocument(transcript.Body{Sections: []transcript.Section{{Text: text}}})
}

// Passage is some text in one ink.
type Passage struct {
	Ink  Ink
	Text string
}

// InkedDocument is a document whose colours are given.
func InkedDocument(passages []Passage) *Document {
	lines := make([]Line, len(passages))
	for i, p := range passages {
		lines[i] = Line{p}
	}
	return LineDocument(lines)
}

// Line is passages that follow each other with no break between them.
type Line []Passage

// LineDocument is a document whose colours are given, and change within its lines.
func LineDocument(lines []Line) *Document {
	var text strings.Builder
	var inks []Ink
	for _, line := range lines {
		for _, p := range slices.Concat(line, Line{{Text: "\n"}}) {
			text.WriteString(p.Text)
			inks = append(inks, slices.Repeat([]Ink{p.Ink}, len(p.Text))...)
		}
	}
	d := TextDocument(strings.TrimSuffix(text.String(), "\n"))
	d.inks = inks
	return d
}

// Text is the whole text.
func (d *Document) Text() string { return d.text }

// LineCount is the number of lines, before wrapping.
func (d *Document) LineCount() int { return len(d.starts) }

// LineStart is the place of a line, counted from 0.
func (d *Document) LineStart(line int) int { return d.starts[line] }

// LineAt is the line that a place is in.
func (d *Document) LineAt(place int) int { return sort.SearchInts(d.starts, place+1) - 1 }

// lineLead is what comes before a line's words: a diff's sign, an indent, and a list's mark or a file's line number.
var lineLead = plain.Pattern(`^[+-]?[ \t]*(?:(?:[•*>-]|\d{1,3}[.)]) +|\d+[\t→][ \t]*)?`)

// indent is the number of blank cells before the screen row at start.
func (d *Document) indent(start, width int) int {
	if !d.hangs || start == 0 || d.text[start-1] == '\n' {
		return 0
	}
	lineStart := d.starts[d.LineAt(start)]
	lead := lineLead().FindString(d.text[lineStart:min(start, lineStart+width)])
	return min(ansi.StringWidth(expandTabs(lead)), width/2)
}

// A grapheme cluster of more bytes than this is broken up.
const longestCluster = 64

// cluster measures the character at an offset, in bytes and in cells.
func (d *Document) cluster(at int) (size, cells int) {
	nextIsASCII := at+1 == len(d.text) || d.text[at+1] < utf8.RuneSelf
	switch {
	case d.text[at] == '\t':
		return 1, tabWidth
	case d.text[at] < utf8.RuneSelf && nextIsASCII:
		return 1, 1
	}
	cluster, cells := ansi.FirstGraphemeCluster(d.text[at:d.runeStart(at+longestCluster)], ansi.GraphemeWidth)
	return max(1, len(cluster)), cells
}

// row finds the end of the screen row at start, and the start of the next.
func (d *Document) row(start, width int) (end, next int) {
	width -= d.indent(start, width)
	used := 0
	afterSpace := 0
	for end = start; end < len(d.text) && d.text[end] != '\n'; {
		size, cells := d.cluster(end)
		full := used+cells > width || end-start > longestCluster*width
		switch {
		case !full || end == start:
		case d.text[end] == ' ':
			return end, end + 1
		case afterSpace > 0:
			return afterSpace, afterSpace
		default:
			return end, end
		}
		end += size
		used += cells
		if d.text[end-1] == ' ' && used > width/3 {
			afterSpace = end
		}
	}
	return end, end + 1
}

func (d *Document) runeStart(offset int) int {
	offset = max(0, min(offset, len(d.text)))
	for offset > 0 && offset < len(d.text) && !utf8.RuneStart(d.text[offset]) {
		offset--
	}
	return offset
}

// RowAt is the place of the screen row that holds an offset.
func (d *Document) RowAt(offset, width int) int {
	// A very long line is wrapped from near the offset, not from its start.
	const nearby = 2048
	offset = max(0, min(offset, len(d.text)))
	start := max(d.starts[d.LineAt(offset)], d.runeStart((offset/nearby-1)*nearby))
	for {
		_, next := d.row(start, width)
		if next > offset {
			return start
		}
		start = next
	}
}

// Scroll moves the top of a window by a number of rows, without leaving it emptier than it need be.
func (d *Document) Scroll(top, by, width, height int) int {
	height = max(1, height)
	if by > 0 {
		rows := d.rowStarts(top, width, by+height)
		return rows[max(0, min(by, len(rows)-height))]
	}
	for ; by < 0 && top > 0; by++ {
		top = d.RowAt(top-1, width)
	}
	return top
}

// Bottom is the top of a window that shows the end.
func (d *Document) Bottom(width, height int) int {
	return d.Scroll(d.RowAt(len(d.text), width), 1-height, width, height)
}

func (d *Document) rowStarts(top, width, most int) []int {
	starts := []int{top}
	for len(starts) < most {
		_, top = d.row(top, width)
		if top > len(d.text) {
			break
		}
		starts = append(starts, top)
	}
	return starts
}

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
