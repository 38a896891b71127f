package transcript

import (
	"bytes"
	"slices"
	"strings"
)

// block is one content block of a message. Its byte slices are raw JSON, and
// live only as long as the line that they came from.
type block struct {
	kind   string
	text   []byte
	whole  string // text, once it has been decoded
	id     string // of the tool call that this block makes or answers
	name   string
	input  []byte
	failed bool
	inner  []block
	binary int // length of the base64 data of an image or document
	at     span
	textAt span
}

// readContent reads message content, which is a string or a list of blocks.
// They are valid until the cursor is reset.
func (c *cursor) readContent() []block {
	var deeper []block
	list := &deeper
	if c.nesting < len(c.blocks) {
		list = &c.blocks[c.nesting]
	}
	start := len(*list)
	c.nesting++
	if c.peek() == '[' {
		for range c.items() {
			*list = append(*list, c.readBlock())
		}
	} else {
		*list = append(*list, c.readBlock())
	}
	c.nesting--
	if len(*list) == start {
		return nil
	}
	return slices.Clip((*list)[start:])
}

func (c *cursor) readBlock() (b block) {
	b.at = c.locate(func() {
		if c.peek() == '"' {
			b.kind = "text"
			b.textAt = c.locate(func() { b.text = c.raw() })
			return
		}
		for name := range c.members() {
			switch string(name) {
			case "type":
				b.kind = c.word()
			case "text", "thinking":
				b.textAt = c.locate(func() { b.text = c.raw() })
			case "id", "tool_use_id":
				b.id = c.text()
			case "name", "tool_name":
				b.name = c.word()
			case "input":
				b.input = c.raw()
			case "is_error":
				b.failed = c.flag()
			case "content":
				b.inner = c.readContent()
			case "source":
				b.binary = len(c.raw())
			}
		}
	})
	return b
}

func (b *block) isCall() bool   { return strings.HasSuffix(b.kind, "tool_use") }
func (b *block) isResult() bool { return strings.HasSuffix(b.kind, "tool_result") }
func (b *block) isMedia() bool  { return b.kind == "image" || b.kind == "document" }

// wordsAt is the least that must be read for the block's words: a bare string where that will do.
func (b *block) wordsAt() span {
	switch {
	case len(b.inner) == 1 && b.inner[0].kind == "text":
		return b.inner[0].wordsAt()
	case b.inner == nil && bytes.HasPrefix(b.text, []byte(`"`)):
		return b.textAt
	}
	return b.at
}

// opening decodes the start of the block's text, enough to label and classify it.
func (b *block) opening() string {
	const units = 2 * labelUnits
	if len(b.text) <= units {
		return strings.TrimSpace(b.decoded())
	}
	return opening(b.text, units)
}

// decoded is the block's whole text.
func (b *block) decoded() string {
	if b.whole == "" {
		b.whole = unquote(b.text)
	}
	return b.whole
}

// opening decodes at least the first units of a JSON string.
func opening(raw []byte, units int) string {
	const longestEscape = len(`\u0000`)
	if enough := longestEscape * (units + 2); len(raw) > enough {
		cut := bytes.TrimRight(raw[:enough:enough], `\`)
		raw = append(cut[:len(cut):len(cut)], '"')
	}
	return strings.TrimSpace(unquote(raw))
}

// words is what the block says, with a placeholder for anything but text.
func (b *block) words() string {
	switch {
	case b.inner != nil:
		return joinWords(b.inner)
	case b.text != nil, b.isResult(), b.kind == "":
		return unquote(b.text)
	case b.name != "":
		return "[" + b.kind + ": " + b.name + "]"
	}
	return "[" + b.kind + "]"
}

func joinWords(blocks []block) string {
	parts := make([]string, len(blocks))
	for i := range blocks {
		parts[i] = blocks[i].words()
	}
	return strings.Join(parts, "\n")
}

// flatten collects the strings in the next value, without its type markers and binary data.
func (c *cursor) flatten() (parts []string) {
	switch c.peek() {
	case '"':
		if text := c.text(); text != "" {
			parts = append(parts, text)
		}
	case '[':
		for range c.items() {
			parts = append(parts, c.flatten()...)
		}
	default:
		for name := range c.members() {
			switch string(name) {
			case "type", "filePath", "base64", "data":
			default:
				parts = append(parts, c.flatten()...)
			}
		}
	}
	return parts
}
