package transcript

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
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
		return tokensIn(newCursor(b.input).decodedSize(), bytesPerToken) + callTokens - resultTokens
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

// decodedLength is len(unquote(raw)), mostly without decoding.
func decodedLength(raw []byte) int {
	if len(raw) < 2 || raw[0] != '"' || bytes.Contains(raw, []byte(`\u`)) {
		return len(stringBytes(raw))
	}
	return len(raw) - 2 - bytes.Count(raw, []byte(`\`)) + bytes.Count(raw, []byte(`\\`))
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
	if r.Cleared {
		return int(r.ownEstimate) + resultTokens
	}
	return int(r.ownEstimate + r.resultEstimate)
}

// step is one request with the rows added before the next: its reply, and what came back.
type step struct {
	call      call
	rows      []*Row
	replyRows int
}

// steps splits the live rows from node first on by request. The rows before
// the first request make a step with no call.
func (x *Index) steps(first int32, live []bool) []step {
	steps, current := []step{{}}, int32(none)
	for i, n := range x.nodes[first:] {
		rows := x.rowsOf(first + int32(i))
		if !live[i] {
			for _, row := range rows {
				row.Tokens, row.Measured = row.estimate(), false
			}
			continue
		}
		if n.call > current && x.calls[n.call].context > 0 {
			current = n.call
			steps = append(steps, step{call: x.calls[current]})
		}
		s := &steps[len(steps)-1]
		s.rows = append(s.rows, rows...)
		if n.call == current && current != none {
			s.replyRows = len(s.rows)
		}
	}
	return steps
}

// measure gives each row its share of the growth between two requests, or an
// estimate where that growth is unknown or not believable.
func (x *Index) measure(first int32, live []bool) {
	steps := x.steps(first, live)
	trustOutput := x.trustsOutput()
	for i, s := range steps {
		estimate := s.estimate(trustOutput)
		if i == 0 || i == len(steps)-1 {
			continue
		}
		if growth := steps[i+1].call.context - s.call.context; believable(growth, estimate) && !s.hasCleared() {
			share(s.rows, growth)
			for _, row := range s.rows {
				row.Measured = true
			}
		}
	}
	last := steps[len(steps)-1]
	x.Context, x.view.pending = last.call.context, len(last.rows)
}

// trustsOutput is false for the clients that often record a placeholder for a reply's size.
func (x *Index) trustsOutput() bool { return !Older(x.Version, "2.1.92") }

// believable rejects growth that dropped thinking or unlogged additions have distorted.
func believable(growth, estimate int) bool {
	return growth > 0 && growth*5 >= estimate*2-200 && growth <= estimate*2+400
}

func (s step) hasCleared() bool {
	return slices.ContainsFunc(s.rows, func(row *Row) bool { return row.Cleared })
}

// estimate sets each row's size from its text, and returns the sum. Newer
// clients leave thinking out of the file, but their output count is reliable.
func (s step) estimate(trustOutput bool) (total int) {
	written, hidden := 0, (*Row)(nil)
	for i, row := range s.rows {
		row.Tokens, row.Measured = row.estimate(), false
		total += row.Tokens
		if i < s.replyRows {
			written += int(row.ownEstimate)
			if row.Kind == Thinking && row.ownEstimate == 0 {
				hidden = row
			}
		}
	}
	if unseen := s.call.output - written; trustOutput && unseen > 0 && s.replyRows > 0 {
		cmp.Or(hidden, s.rows[0]).Tokens += unseen
		total += unseen
	}
	return total
}

// share scales the rows' sizes so that they add up to exactly total.
func share(rows []*Row, total int) {
	sizes := make([]int, len(rows))
	for i, row := range rows {
		sizes[i] = row.Tokens
	}
	for i, size := range scale(sizes, total) {
		rows[i].Tokens = size
	}
}

func scale(sizes []int, total int) []int {
	whole := 0
	for _, size := range sizes {
		whole += size
	}
	seen, given := 0, 0
	for i, size := range sizes {
		if seen += size; whole > 0 {
			sizes[i] = seen*total/whole - given
			given += sizes[i]
		}
	}
	return sizes
}

// Older reports whether a client version comes before another. An unknown version is old.
func Older(version, than string) bool {
	return slices.CompareFunc(strings.Split(version, "."), strings.Split(than, "."), func(a, b string) int {
		first, _ := strconv.Atoi(a)
		second, _ := strconv.Atoi(b)
		return cmp.Compare(first, second)
	}) < 0
}
