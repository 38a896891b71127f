package row

import (
	"errors"
	"strings"

	"clamp/transcript/plain"
)

// Style says how a section of a body should be coloured.
type Style int

// The styles.
const (
	Verbatim Style = iota
	Markdown
	Code
	Caption
	Removed
	Added
)

// Section is a run of whole lines in one style.
type Section struct {
	Text  string
	Style Style
	File  string // for Code, a file name that tells the language
}

// Body is a row's whole text, made safe to print.
type Body struct {
	Sections []Section
	result   int // where a tool's result starts in Sections
}

// Text is the body as one string: for a tool, its input and then its result.
func (b Body) Text() string { return joinSections(b.Sections) }

// Output is a tool's result alone.
func (b Body) Output() string { return joinSections(b.Sections[b.result:]) }

func joinSections(sections []Section) string {
	texts := make([]string, len(sections))
	for i, section := range sections {
		texts[i] = section.Text
	}
	return strings.Join(texts, "\n")
}

// AddSection appends text to a body, and makes it safe to print.
func AddSection(b *Body, style Style, text, file string) {
	b.Sections = append(b.Sections, Section{Text: plain.Text(text), Style: style, File: file})
}

// StartResult notes that the sections to come are a tool's result.
func StartResult(b *Body) { b.result = len(b.Sections) }

// StyleFor is the style of a row's text, or of a tool's result.
func StyleFor(r *Row) Style {
	switch {
	case r.Category() == Reads:
		return Code
	case r.Kind != Tool && r.Kind != Context, r.Category() == Subagents, r.Category() == Web:
		return Markdown
	}
	return Verbatim
}

// ErrReload means that Update cannot catch up quickly: the file was replaced,
// cut or has grown a lot. The index is as it was, and Open gives a fresh one.
var ErrReload = errors.New("the transcript must be read again")
