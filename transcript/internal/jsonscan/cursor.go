// Package jsonscan walks a line of JSON, and tells where each value lies in the file.
//
// It is written by hand because passing over values is most of the time that an index takes.
// On real transcripts it does so twice as fast as jsontext; BenchmarkScanners measures both.
package jsonscan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"iter"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/internal/lines"
)

// Cursor walks one JSON value. A value of an unexpected type reads as empty,
// because field types change between client versions.
type Cursor struct {
	data  []byte
	next  int // where the next value starts
	depth int
	base  int64 // where data starts in the file
	err   error
	words map[string]string // kept from line to line, to spare allocations
}

var errSyntax = errors.New("not valid JSON")

// Reset starts on data, which lies at base in its file.
func (c *Cursor) Reset(data []byte, base int64) {
	*c = Cursor{data: data, next: skipSpace(data, 0), base: base, words: c.words}
}

// Err is not nil once the cursor has met invalid JSON.
func (c *Cursor) Err() error { return c.err }

// At returns the bytes at a span that Locate has given.
func (c *Cursor) At(span lines.Span) []byte { return c.data[span.Offset-c.base:][:span.Length] }

// Peek is the first byte of the next value.
func (c *Cursor) Peek() byte { return byteAt(c.data, c.next) }

// moveTo goes to a position that may be invalid. After that the cursor reads nothing.
func (c *Cursor) moveTo(position int) {
	if position == invalid {
		c.err = errSyntax
		position = len(c.data)
	}
	c.next = position
}

// Raw consumes the next value and returns its bytes.
func (c *Cursor) Raw() []byte {
	start := c.next
	c.moveTo(skipValue(c.data, start, c.depth))
	if c.err != nil {
		return nil
	}
	return c.data[start:c.next]
}

// Locate returns the span of the one value that read consumes.
func (c *Cursor) Locate(read func()) lines.Span {
	start := c.next
	read()
	return lines.Span{Offset: c.base + int64(start), Length: int32(c.next - start)}
}

// each calls visit for every element of the container that opens with opener,
// and skips what visit leaves unread.
func (c *Cursor) each(opener, closer byte, visit func(name []byte) bool) {
	if c.Peek() != opener || c.depth == maxDepth {
		c.Raw()
		return
	}
	c.depth++
	c.next = skipSpace(c.data, c.next+1)
	wanted := true
	for more := c.Peek() != closer; more; more = c.passComma(closer) {
		var name []byte
		if opener == '{' {
			name = c.name()
		}
		start := c.next
		wanted = wanted && c.err == nil && visit(name)
		if c.next == start {
			c.Raw()
		}
	}
	c.depth--
	if c.err == nil {
		c.next++
	}
}

// name consumes a member's name and its colon.
func (c *Cursor) name() []byte {
	start := c.next
	end, value := skipName(c.data, start)
	c.moveTo(value)
	if c.err != nil {
		return nil
	}
	name := c.data[start+1 : end-1]
	for _, b := range name { // for a few bytes, faster than a call to search them
		if b == '\\' {
			return StringBytes(c.data[start:end])
		}
	}
	return name
}

// passComma reports whether another element follows, and goes to it or to the closer.
func (c *Cursor) passComma(closer byte) bool {
	c.next = skipSpace(c.data, c.next)
	switch c.Peek() {
	case ',':
		c.next = skipSpace(c.data, c.next+1)
		return true
	case closer:
	default:
		c.moveTo(invalid)
	}
	return false
}

// Members yields the name of each member of the next object. The loop may read its value.
func (c *Cursor) Members() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) { c.each('{', '}', yield) }
}

// Items stops at each item of the next array. The loop may read it.
func (c *Cursor) Items() func(func() bool) {
	return func(yield func() bool) { c.each('[', ']', func([]byte) bool { return yield() }) }
}

// TextOr is Text for a string that is likely to equal a known one, and then shares its memory.
func (c *Cursor) TextOr(known string) string {
	spelled := StringBytes(c.Raw())
	if string(spelled) == known {
		return known
	}
	return string(spelled)
}

// Text reads a string.
func (c *Cursor) Text() string { return Unquote(c.Raw()) }

// Word is Text for a string that most lines repeat, such as a type. Those share one copy.
func (c *Cursor) Word() string {
	spelled := StringBytes(c.Raw())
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

// Flag reads a boolean.
func (c *Cursor) Flag() bool { return string(c.Raw()) == "true" }

// Count reads a number of things. Anything else is 0.
func (c *Cursor) Count() int {
	const implausible = 1e9
	raw := c.Raw()
	if whole, err := strconv.Atoi(string(raw)); err == nil && whole >= 0 && whole < implausible {
		return whole // the usual spelling, and much faster to read
	}
	n, err := strconv.ParseFloat(string(bytes.Trim(raw, `"`)), 64)
	if err == nil && n >= 0 && n < implausible {
		return int(n)
	}
	return 0
}

// Texts reads a list of strings.
func (c *Cursor) Texts() (list []string) {
	for range c.Items() {
		list = append(list, c.Text())
	}
	return list
}

// Field reads one string member of the next object.
func (c *Cursor) Field(wanted string) (value string) {
	for name := range c.Members() {
		if string(name) == wanted {
			value = c.Text()
		}
	}
	return value
}

// Finished reports whether the data was exactly one valid value.
func (c *Cursor) Finished() bool {
	return c.err == nil && skipSpace(c.data, c.next) == len(c.data)
}

// StringBytes decodes a JSON string, without a copy where it has no escapes.
func StringBytes(raw []byte) []byte {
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

// Unquote decodes a JSON string. Any other value gives "".
func Unquote(raw []byte) string { return string(StringBytes(raw)) }

// Opening decodes at least the first units of a JSON string.
func Opening(raw []byte, units int) string {
	const longestEscape = len(`\u0000`)
	if enough := longestEscape * (units + 2); len(raw) > enough {
		cut := bytes.TrimRight(raw[:enough:enough], `\`)
		raw = append(cut[:len(cut):len(cut)], '"')
	}
	return strings.TrimSpace(Unquote(raw))
}

// DecodedLength is len(Unquote(raw)), mostly without decoding. Each escape but \u stands for one byte.
func DecodedLength(raw []byte) int {
	if len(raw) < 2 || raw[0] != '"' {
		return 0
	}
	length := len(raw) - 2 - bytes.Count(raw, []byte(`\`))
	for i := nextRareEscape(raw, 1); i < len(raw); i = nextRareEscape(raw, i+2) {
		if raw[i+1] == 'u' {
			return len(StringBytes(raw))
		}
		length++ // the second backslash is text
	}
	return length
}

// nextRareEscape is the position of the next `\\` or `\u` from i on, or len(raw).
func nextRareEscape(raw []byte, i int) int {
	for ; i+9 <= len(raw); i += 8 {
		// A byte is zero where it is the one looked for.
		first := binary.LittleEndian.Uint64(raw[i:]) ^ eachByte*'\\'
		second := binary.LittleEndian.Uint64(raw[i+1:])
		if bytesBelow(first|(second^eachByte*'\\'), 1)|bytesBelow(first|(second^eachByte*'u'), 1) != 0 {
			break
		}
	}
	for ; i+1 < len(raw); i++ {
		if raw[i] == '\\' && (raw[i+1] == '\\' || raw[i+1] == 'u') {
			return i
		}
	}
	return len(raw)
}

// DecodedSize is the size of the next value, however it is spaced and escaped.
func (c *Cursor) DecodedSize() (size int) {
	const punctuation = 4
	switch c.Peek() {
	case '{':
		for name := range c.Members() {
			size += len(name) + punctuation + c.DecodedSize()
		}
	case '[':
		for range c.Items() {
			size += 1 + c.DecodedSize()
		}
	case '"':
		size = DecodedLength(c.Raw())
	default:
		size = len(c.Raw())
	}
	return size
}
