package transcript

import (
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
	escapes := 0
	for i := 1; i < len(raw)-1; {
		if i+9 <= len(raw) {
			backslashes := bytesEqual(binary.LittleEndian.Uint64(raw[i:]), '\\')
			next := binary.LittleEndian.Uint64(raw[i+1:])
			if backslashes&(bytesEqual(next, '\\')|bytesEqual(next, 'u')) == 0 {
				escapes += int((backslashes >> 7) * eachByte >> 56) // the sum of the eight flags
				i += 8
				continue
			}
		}
		if raw[i] == '\\' {
			if raw[i+1] == 'u' {
				return len(stringBytes(raw))
			}
			escapes++
			i++
		}
		i++
	}
	return len(raw) - 2 - escapes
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
