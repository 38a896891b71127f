package transcript

import (
	"bytes"
	"encoding/binary"
)

// The estimator's constants. docs/figures.md gives its measured error.
const (
	bytesPerToken       = 3.3
	resultBytesPerToken = 3.1
	callTokens          = 80 // the framing of a call and its result
	resultTokens        = 15 // the framing of a result alone
	imageTokens         = 1600
	documentBytes       = 16 // bytes of base64 per token of a PDF
)

// Estimate is about how many tokens a text takes.
func Estimate(text string) int { return int(tokensIn(len(text), bytesPerToken)) }

func tokensIn(length int, perToken float64) int32 { return int32(float64(length)/perToken + 0.999) }

func (b *block) estimate() int32 {
	switch {
	case b.isCall():
		var size int
		withCursor(b.input, func(c *cursor) { size = c.decodedSize() })
		return tokensIn(size, bytesPerToken) + callTokens - resultTokens
	case b.isResult():
		tokens := int32(resultTokens)
		for i := range b.inner {
			tokens += b.inner[i].estimateAt(resultBytesPerToken)
		}
		return tokens
	}
	return b.estimateAt(bytesPerToken)
}

func (b *block) estimateAt(perToken float64) int32 {
	switch b.kind {
	case "image":
		return imageTokens
	case "document":
		return tokensIn(b.binary, documentBytes)
	}
	return tokensIn(decodedLength(b.text), perToken)
}

// decodedLength is len(unquote(raw)), mostly without decoding. Each escape but \u stands for one byte.
func decodedLength(raw []byte) int {
	if len(raw) < 2 || raw[0] != '"' {
		return 0
	}
	length := len(raw) - 2 - bytes.Count(raw, []byte(`\`))
	for i := nextRareEscape(raw, 1); i < len(raw); i = nextRareEscape(raw, i+2) {
		if raw[i+1] == 'u' {
			return len(stringBytes(raw))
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

// decodedSize is the size of the next value, however it is spaced and escaped.
func (c *cursor) decodedSize() (size int) {
	const punctuation = 4
	switch c.peek() {
	case '{':
		for name := range c.members() {
			size += len(name) + punctuation + c.decodedSize()
		}
	case '[':
		for range c.items() {
			size += 1 + c.decodedSize()
		}
	case '"':
		size = decodedLength(c.raw())
	default:
		size = len(c.raw())
	}
	return size
}

func (r *Row) estimate() int {
	if r.Cleared && r.stub != nil {
		return int(r.ownEstimate + r.stub.estimate)
	}
	if r.Cleared {
		return int(r.ownEstimate) + resultTokens
	}
	return int(r.ownEstimate + r.resultEstimate)
}
