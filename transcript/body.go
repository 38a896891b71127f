package transcript

import (
	"cmp"
	"io"
	"slices"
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

func (b *Body) add(style Style, text, file string) {
	b.Sections = append(b.Sections, Section{Text: plain.Text(text), Style: style, File: file})
}

// Body reads a row's text. It touches nothing but the row and the file, so a
// copy of a row can be read while the index is updated.
func (x *Index) Body(row *Row) (Body, error) {
	return x.readBody(x.reader(), row)
}

// CallAt reads the tool call at a row's offset with its result, from a bounded
// part of the file and with no index. It reports false if it finds no result.
func CallAt(path string, offset int64, toolUseID string) (Body, bool) {
	const before, after = 1 << 20, 16 << 20
	x := newIndex(path)
	eachRecord(path, max(0, offset-before), offset+after, func(r *record) { x.addRows(r) })
	row := x.callRow(toolUseID)
	if row == nil || !row.Answered() {
		return Body{}, false
	}
	body, err := x.Body(row)
	return body, err == nil
}

func (x *Index) readBody(file io.ReaderAt, row *Row) (body Body, err error) {
	if said := row.detail().response; said != nil {
		if !said.rejects {
			body.add(Caption, said.question, "")
		}
		body.add(Markdown, said.words, "")
		return body, nil
	}
	own, err := readAt(file, nil, row.own.offset, int64(row.own.length))
	if err != nil {
		return body, err
	}
	c := cursors.Get().(*cursor).reset(own, 0)
	defer c.release()
	switch {
	case row.flat:
		body.add(styleFor(row), strings.Join(c.flatten(), "\n"), row.Label)
	case row.Kind == Tool:
		call := c.readBlock()
		path := body.addInput(newCursor(call.input), "")
		err = x.addResult(&body, file, row, path)
	default:
		body.add(styleFor(row), joinWords(c.readRowBlocks()), "")
	}
	if c.err != nil {
		return Body{}, ErrReload
	}
	return body, err
}

// readRowBlocks reads the blocks of a row. The results and notices in a user record have rows of their own.
func (c *cursor) readRowBlocks() []block {
	if c.peek() != '[' {
		return c.readContent()
	}
	return slices.DeleteFunc(c.readContent(), func(b block) bool { return b.isResult() || b.clientSource() != "" })
}

func styleFor(row *Row) Style {
	switch {
	case row.Category() == Reads:
		return Code
	case row.Kind != Tool && row.Kind != Context, row.Category() == Subagents, row.Category() == Web:
		return Markdown
	}
	return Verbatim
}

// addInput lists a call's arguments, and returns the file that they name.
func (b *Body) addInput(c *cursor, file string) string {
	for key := range c.members() {
		name := string(key)
		if name == "edits" && c.peek() == '[' {
			for range c.items() {
				b.addInput(c, file)
			}
			continue
		}
		value := c.argument()
		style := Verbatim
		switch name {
		case "file_path", "notebook_path":
			file = value
		case "command":
			b.add(Code, "$ "+value, "command.sh")
			continue
		case "old_string":
			style = Removed
		case "new_string":
			style = Added
		case "content", "new_source":
			style = Code
		case "prompt", "plan":
			style = Markdown
		}
		if style == Verbatim && !strings.Contains(value, "\n") {
			b.add(Caption, name+": "+value, "")
		} else {
			b.add(Caption, name+":", "")
			b.add(style, value, file)
		}
	}
	return file
}

// argument writes the next value for a reader: strings bare, a list one item a line.
func (c *cursor) argument() string {
	var parts []string
	switch c.peek() {
	case '"':
		return c.text()
	case '[':
		for range c.items() {
			parts = append(parts, c.argument())
		}
		return strings.Join(parts, "\n")
	case '{':
		for name := range c.members() {
			parts = append(parts, string(name)+": "+c.argument())
		}
		return strings.Join(parts, ", ")
	}
	return string(c.raw())
}

func (x *Index) addResult(body *Body, file io.ReaderAt, row *Row, path string) error {
	body.result = len(body.Sections)
	if !row.Answered() {
		return nil
	}
	raw, err := readAt(file, nil, row.result.offset, int64(row.result.length))
	if err != nil {
		return err
	}
	text := joinWords(newCursor(raw).readContent())
	if row.sideFile {
		text = cmp.Or(x.readSideFile(text), text)
	}
	body.add(Verbatim, "", "")
	body.result++
	if row.Failed {
		body.add(Verbatim, text, "")
	} else {
		body.add(styleFor(row), text, path)
	}
	return nil
}
