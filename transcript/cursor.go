package transcript

import (
	"bytes"
	"errors"
	"hash/maphash"
	"iter"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// cursor walks one JSON value. A value of an unexpected type reads as empty,
// because field types change between client versions.
type cursor struct {
	data  []byte
	next  int // where the next value starts
	depth int
	base  int64 // where data starts in the file
	err   error

	// The rest is kept from line to line, to spare allocations.
	words    map[string]string
	blocks   [2][]block // of a message, and of the results in it
	nesting  int        // which of those lists is being read
	ids      arena
	lastUUID string
	lastTurn string
}

var errSyntax = errors.New("not valid JSON")

func (c *cursor) reset(data []byte, base int64) *cursor {
	c.data = data
	c.next = skipSpace(data, 0)
	c.depth = 0
	c.base = base
	c.err = nil
	for i := range c.blocks {
		c.blocks[i] = c.blocks[i][:0]
	}
	return c
}

func newCursor(data []byte) *cursor { return new(cursor).reset(data, 0) }

var cursors = sync.Pool{New: func() any { return new(cursor) }}

// withCursor is newCursor for what is read on every line, where a new one costs more than the reading.
func withCursor(data []byte, read func(*cursor)) {
	c := cursors.Get().(*cursor)
	read(c.reset(data, 0))
	c.release()
}

// release hands the cursor back to its pool.
func (c *cursor) release() {
	for _, blocks := range c.blocks {
		clear(blocks) // they point into the text, which may be large
	}
	cursors.Put(c.reset(nil, 0))
}

// peek is the first byte of the next value.
func (c *cursor) peek() byte { return byteAt(c.data, c.next) }

// moveTo goes to a position that may be invalid. After that the cursor reads nothing.
func (c *cursor) moveTo(position int) {
	if position == invalid {
		c.err = errSyntax
		position = len(c.data)
	}
	c.next = position
}

// raw consumes the next value and returns its bytes.
func (c *cursor) raw() []byte {
	start := c.next
	c.moveTo(skipValue(c.data, start, c.depth))
	if c.err != nil {
		return nil
	}
	return c.data[start:c.next]
}

// locate returns the span of the one value that read consumes.
func (c *cursor) locate(read func()) span {
	start := c.next
	read()
	return span{offset: c.base + int64(start), length: int32(c.next - start)}
}

// each calls visit for every element of the container that opens with opener,
// and skips what visit leaves unread.
func (c *cursor) each(opener, closer byte, visit func(name []byte) bool) {
	if c.peek() != opener || c.depth == maxDepth {
		c.raw()
		return
	}
	c.depth++
	c.next = skipSpace(c.data, c.next+1)
	wanted := true
	for more := c.peek() != closer; more; more = c.passComma(closer) {
		var name []byte
		if opener == '{' {
			name = c.name()
		}
		start := c.next
		wanted = wanted && c.err == nil && visit(name)
		if c.next == start {
			c.raw()
		}
	}
	c.depth--
	if c.err == nil {
		c.next++
	}
}

// name consumes a member's name and its colon.
func (c *cursor) name() []byte {
	start := c.next
	end, value := skipName(c.data, start)
	c.moveTo(value)
	if c.err != nil {
		return nil
	}
	name := c.data[start+1 : end-1]
	for _, b := range name { // for a few bytes, faster than a call to search them
		if b == '\\' {
			return stringBytes(c.data[start:end])
		}
	}
	return name
}

// passComma reports whether another element follows, and goes to it or to the closer.
func (c *cursor) passComma(closer byte) bool {
	c.next = skipSpace(c.data, c.next)
	switch c.peek() {
	case ',':
		c.next = skipSpace(c.data, c.next+1)
		return true
	case closer:
	default:
		c.moveTo(invalid)
	}
	return false
}

func (c *cursor) members() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) { c.each('{', '}', yield) }
}

func (c *cursor) items() func(func() bool) {
	return func(yield func() bool) { c.each('[', ']', func([]byte) bool { return yield() }) }
}

// textOr is text for a string that is likely to equal a known one, and then shares its memory.
func (c *cursor) textOr(known string) string {
	spelled := stringBytes(c.raw())
	if string(spelled) == known {
		return known
	}
	return string(spelled)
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

// hash stands in for a string that is only ever compared.
func (c *cursor) hash() textHash {
	text := stringBytes(c.raw())
	if len(text) == 0 {
		return 0
	}
	return textHash(maphash.Bytes(hashSeed, text))
}

func (c *cursor) flag() bool { return string(c.raw()) == "true" }

func (c *cursor) count() int {
	const implausible = 1e9
	raw := c.raw()
	if whole, err := strconv.Atoi(string(raw)); err == nil && whole >= 0 && whole < implausible {
		return whole // the usual spelling, and much faster to read
	}
	n, err := strconv.ParseFloat(string(bytes.Trim(raw, `"`)), 64)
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
	return c.err == nil && skipSpace(c.data, c.next) == len(c.data)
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

// arena packs short strings that live as long as the index, which on their own would each be padded.
type arena struct{ chunk strings.Builder }

func (a *arena) keep(text []byte) string {
	const largestChunk = 8 << 10
	if room := a.chunk.Cap(); a.chunk.Len()+len(text) > room {
		a.chunk.Reset() // the strings that were handed out keep the old chunk
		a.chunk.Grow(max(len(text), min(2*room, largestChunk)))
	}
	start := a.chunk.Len()
	a.chunk.Write(text)
	return a.chunk.String()[start:]
}
