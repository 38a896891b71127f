package transcript

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// cursor walks one JSON value. A value of an unexpected type reads as empty,
// because field types change between client versions.
type cursor struct {
	decoder jsontext.Decoder
	reader  bytes.Buffer
	data    []byte
	base    int64 // where data starts in the file
	err     error
	words   map[string]string
}

var lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

func (c *cursor) reset(data []byte, base int64) *cursor {
	c.data = data
	c.base = base
	c.err = nil
	c.reader = *bytes.NewBuffer(data)
	c.decoder.Reset(&c.reader, lenient...)
	return c
}

func newCursor(data []byte) *cursor { return new(cursor).reset(data, 0) }

var cursors = sync.Pool{New: func() any { return new(cursor) }}

// withCursor is newCursor for what is read on every line, where a new one costs more than the reading.
func withCursor(data []byte, read func(*cursor)) {
	c := cursors.Get().(*cursor)
	read(c.reset(data, 0))
	cursors.Put(c.reset(nil, 0))
}

func (c *cursor) peek() jsontext.Kind {
	if c.err != nil {
		return 0
	}
	return c.decoder.PeekKind()
}

func (c *cursor) offset() int { return int(c.decoder.InputOffset()) }

// raw consumes the next value and returns its bytes.
func (c *cursor) raw() []byte {
	if c.err != nil {
		return nil
	}
	var value jsontext.Value
	value, c.err = c.decoder.ReadValue()
	if c.err != nil {
		return nil
	}
	return c.data[c.offset()-len(value) : c.offset()]
}

// locate returns the span of the one value that read consumes.
func (c *cursor) locate(read func()) span {
	start := len(c.data) - len(bytes.TrimLeft(c.data[c.offset():], " \t\r\n:,"))
	read()
	return span{offset: c.base + int64(start), length: int32(max(0, c.offset()-start))}
}

// each calls visit for every element of the container that opens with open,
// and skips what visit leaves unread.
func (c *cursor) each(open, end jsontext.Kind, visit func(name []byte) bool) {
	if c.peek() != open {
		c.raw()
		return
	}
	_, c.err = c.decoder.ReadToken()
	wanted := true
	for c.err == nil && c.peek() != end {
		var name []byte
		if open == '{' {
			name = stringBytes(c.raw())
		}
		before := c.offset()
		wanted = wanted && c.err == nil && visit(name)
		if c.offset() == before {
			c.raw()
		}
	}
	if c.err == nil {
		_, c.err = c.decoder.ReadToken()
	}
}

func (c *cursor) members() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) { c.each('{', '}', yield) }
}

func (c *cursor) items() func(func() bool) {
	return func(yield func() bool) { c.each('[', ']', func([]byte) bool { return yield() }) }
}

func (c *cursor) text() string { return unquote(c.raw()) }

// word is text for a string that most lines repeat, such as a type. Those share one copy.
func (c *cursor) word() string {
	spelled := stringBytes(c.raw())
	word, known := c.words[string(spelled)]
	if !known {
		if c.words == nil {
			c.words = map[string]string{}
		}
		word = string(spelled)
		c.words[word] = word
	}
	return word
}

func (c *cursor) flag() bool { return string(c.raw()) == "true" }

func (c *cursor) count() int {
	const implausible = 1e9
	n, err := strconv.ParseFloat(string(bytes.Trim(c.raw(), `"`)), 64)
	if err == nil && n >= 0 && n < implausible {
		return int(n)
	}
	return 0
}

func (c *cursor) texts() (list []string) {
	for range c.items() {
		list = append(list, c.text())
	}
	return list
}

// field reads one string member of the next object.
func (c *cursor) field(wanted string) (value string) {
	for name := range c.members() {
		if string(name) == wanted {
			value = c.text()
		}
	}
	return value
}

// finished reports whether the data was exactly one valid value.
func (c *cursor) finished() bool {
	if c.err != nil {
		return false
	}
	_, err := c.decoder.ReadToken()
	return errors.Is(err, io.EOF)
}

// stringBytes decodes a JSON string, without a copy where it has no escapes.
func stringBytes(raw []byte) []byte {
	if len(raw) < 2 || raw[0] != '"' {
		return nil
	}
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	// The error only reports that a half surrogate or a bad byte was replaced.
	text, _ := jsontext.AppendUnquote(nil, raw)
	return text
}

func unquote(raw []byte) string { return string(stringBytes(raw)) }
