package render

import (
	"slices"
	"strings"
)

// A wider table would wrap in a 50-column pane, and so becomes a list.
const widestTable = 48

// inked is a text with an ink for each byte.
type inked struct {
	text string
	inks []Ink
}

func (t inked) slice(from, to int) inked { return inked{text: t.text[from:to], inks: t.inks[from:to]} }

func (t inked) trimmed() inked {
	end := len(strings.TrimRight(t.text, " \t\n"))
	return t.slice(end-len(strings.TrimLeft(t.text[:end], " \t")), end)
}

// inkedBuilder is a strings.Builder that keeps inks.
type inkedBuilder struct {
	text strings.Builder
	inks []Ink
}

func (b *inkedBuilder) add(t inked) {
	b.text.WriteString(t.text)
	b.inks = append(b.inks, t.inks...)
}

func (b *inkedBuilder) addIn(ink Ink, text string) {
	b.add(inked{text: text, inks: slices.Repeat([]Ink{ink}, len(text))})
}

// withTables lays out the Markdown tables that stand between a section's blocks of code.
func withTables(s section) section {
	whole := inked{text: s.Text, inks: s.inks}
	var out inkedBuilder
	done := 0
	for i, block := range s.blocks {
		out.addProse(whole.slice(done, block.start))
		s.blocks[i].start = out.text.Len()
		out.add(whole.slice(block.start, block.end))
		s.blocks[i].end = out.text.Len()
		done = block.end
	}
	out.addProse(whole.slice(done, len(s.Text)))
	s.Text = out.text.String()
	s.inks = out.inks
	return s
}

func (b *inkedBuilder) addProse(prose inked) {
	var lines []inked
	at := 0
	for line := range strings.Lines(prose.text) {
		lines = append(lines, prose.slice(at, at+len(line)))
		at += len(line)
	}
	for len(lines) > 0 {
		found := tableAt(lines)
		if found == nil {
			b.add(lines[0])
			lines = lines[1:]
			continue
		}
		found.write(b)
		last := lines[len(found)] // the rule below the heading has no row
		if strings.HasSuffix(last.text, "\n") {
			b.addIn(Plain, "\n")
		}
		lines = lines[len(found)+1:]
	}
}

// table is rows of equally many cells. The first is the heading.
type table [][]inked

// tableAt is the table that some lines start with, or nil.
func tableAt(lines []inked) table {
	const leastLines = 3
	if len(lines) < leastLines || !isTableRule(lines[1].text) {
		return nil
	}
	found := table{cellsOf(lines[0])}
	for _, line := range lines[2:] {
		cells := cellsOf(line)
		if len(cells) == 0 || len(cells) != len(found[0]) {
			break
		}
		found = append(found, cells)
	}
	if len(found) == 1 {
		return nil
	}
	return found
}

func isTableRule(line string) bool {
	return strings.Trim(line, "|-: \n") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

// cellsOf is nil for a line that is no row. A bar that is escaped, or part of some code, parts nothing.
func cellsOf(line inked) (cells []inked) {
	line = line.trimmed()
	if !strings.HasPrefix(line.text, "|") {
		return nil
	}
	start := 1
	for i := 1; i < len(line.text); i++ {
		if line.text[i] == '|' && line.text[i-1] != '\\' && line.inks[i] != Code {
			cells = append(cells, line.slice(start, i).trimmed())
			start = i + 1
		}
	}
	if start < len(line.text) {
		cells = append(cells, line.slice(start, len(line.text)).trimmed())
	}
	return cells
}

func (t table) write(b *inkedBuilder) {
	const gap = 2
	widths := make([]int, len(t[0]))
	total := -gap
	for column := range widths {
		for _, row := range t {
			widths[column] = max(widths[column], Width(row[column].text)+gap)
		}
		total += widths[column]
	}
	if total > widestTable {
		t.writeList(b)
		return
	}
	for i, row := range t {
		padding := ""
		if i > 0 {
			padding = "\n"
		}
		for column, cell := range row {
			b.addIn(Plain, padding)
			if i == 0 {
				b.addIn(Bold, cell.text)
			} else {
				b.add(cell)
			}
			padding = Repeat(" ", widths[column]-Width(cell.text))
		}
	}
}

// writeList gives each row an item, and each of its cells a line that starts with the column's name.
func (t table) writeList(b *inkedBuilder) {
	opening := "• "
	for _, row := range t[1:] {
		b.addIn(Plain, opening)
		opening = "\n• "
		for column, cell := range row {
			if column > 0 {
				b.addIn(Plain, "\n  ")
			}
			if name := t[0][column].text; name != "" {
				b.addIn(Faint, name+": ")
			}
			b.add(cell)
		}
	}
}
