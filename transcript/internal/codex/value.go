package codex

import (
	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/lines"
)

// value is a JSON value with its place in the file.
type value struct {
	raw []byte
	at  lines.Span
}

func (v value) text() string { return jsonscan.Unquote(v.raw) }

func (v value) is(text string) bool { return string(jsonscan.StringBytes(v.raw)) == text }

func (v value) exists() bool { return len(v.raw) > 0 && v.raw[0] != 'n' }

// enter makes the decoder read a value of the line, once that has been read to its end.
func (d *decoder) enter(v value) *jsonscan.Cursor {
	d.Reset(v.raw, v.at.Offset)
	return &d.Cursor
}

func (v value) cursor() *jsonscan.Cursor {
	c := new(jsonscan.Cursor)
	c.Reset(v.raw, v.at.Offset)
	return c
}

func cursorAt(data []byte) *jsonscan.Cursor { return value{raw: data}.cursor() }

func take(c *jsonscan.Cursor) (v value) {
	v.at = c.Locate(func() { v.raw = c.Raw() })
	return v
}
