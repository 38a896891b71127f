package render

import (
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"clamp/transcript/plain"
)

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
