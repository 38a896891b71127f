package render

import (
	"slices"
	"sort"
	"strings"

	"clamp/transcript"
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
