package claude

import (
	"bytes"
	"slices"
	"strings"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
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
	at     lines.Span
	textAt lines.Span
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
	if c.Peek() == '[' {
		for range c.Items() {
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
	b.at = c.Locate(func() {
		if c.Peek() == '"' {
			b.kind = "text"
			b.textAt = c.Locate(func() { b.text = c.Raw() })
			return
		}
		for name := range c.Members() {
			switch string(name) {
			case "type":
				b.kind = c.Word()
			case "text", "thinking":
				b.textAt = c.Locate(func() { b.text = c.Raw() })
			case "id", "tool_use_id":
				b.id = c.Text()
			case "name", "tool_name":
				b.name = c.Word()
			case "input":
				b.input = c.Raw()
			case "is_error":
				b.failed = c.Flag()
			case "content":
				b.inner = c.readContent()
			case "source":
				b.binary = len(c.Raw())
			}
		}
	})
	return b
}

func (b *block) isCall() bool { return strings.HasSuffix(b.kind, "tool_use") }

func (b *block) isResult() bool { return strings.HasSuffix(b.kind, "tool_result") }

func (b *block) isMedia() bool { return b.kind == "image" || b.kind == "document" }

// wordsAt is the least that must be read for the block's words: a bare string where that will do.
func (b *block) wordsAt() lines.Span {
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
	const units = 2 * row.LabelUnits
	if len(b.text) <= units {
		return strings.TrimSpace(b.decoded())
	}
	return jsonscan.Opening(b.text, units)
}

// pack decodes a short text into an arena, since it will be its row's label as it is.
func (b *block) pack(arena *row.Arena) {
	if len(b.text) <= row.LabelUnits && bytes.IndexByte(b.text, '\\') < 0 {
		b.whole = arena.Keep(jsonscan.StringBytes(b.text))
	}
}

// decoded is the block's whole text.
func (b *block) decoded() string {
	if b.whole == "" {
		b.whole = jsonscan.Unquote(b.text)
	}
	return b.whole
}

// words is what the block says, with a placeholder for anything but text.
func (b *block) words() string {
	switch {
	case b.inner != nil:
		return joinWords(b.inner)
	case b.text != nil, b.isResult(), b.kind == "":
		return jsonscan.Unquote(b.text)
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
	switch c.Peek() {
	case '"':
		if text := c.Text(); text != "" {
			parts = append(parts, text)
		}
	case '[':
		for range c.Items() {
			parts = append(parts, c.flatten()...)
		}
	default:
		for name := range c.Members() {
			switch string(name) {
			case "type", "filePath", "base64", "data":
			default:
				parts = append(parts, c.flatten()...)
			}
		}
	}
	return parts
}

func (b *block) estimate() int32 {
	switch {
	case b.isCall():
		var size int
		withCursor(b.input, func(c *cursor) { size = c.DecodedSize() })
		return row.TokensIn(size, row.BytesPerToken) + row.CallTokens - row.ResultTokens
	case b.isResult():
		tokens := int32(row.ResultTokens)
		for i := range b.inner {
			tokens += b.inner[i].estimateAt(row.ResultBytesPerToken)
		}
		return tokens
	}
	return b.estimateAt(row.BytesPerToken)
}

func (b *block) estimateAt(perToken float64) int32 {
	switch b.kind {
	case "image":
		return row.ImageTokens
	case "document":
		return row.TokensIn(b.binary, row.DocumentBytes)
	}
	return row.TokensIn(jsonscan.DecodedLength(b.text), perToken)
}

func hashText(blocks []block) (hash row.TextHash) {
	for i := range blocks {
		if text := strings.TrimSpace(blocks[i].decoded()); text != "" {
			hash += row.HashOf(text)
		}
	}
	return hash
}
