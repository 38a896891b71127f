package row

import (
	"strings"
	"unsafe"

	"clamp/transcript/internal/lines"
)

// Arena packs rows and short strings that live as long as the index. On their own, each would be padded.
type Arena struct {
	chunk strings.Builder
	rows  []Row
}

// Keep returns text as a string. A nil arena allocates it.
func (a *Arena) Keep(text []byte) string {
	if a == nil {
		return string(text)
	}
	const largestChunk = 8 << 10
	if room := a.chunk.Cap(); a.chunk.Len()+len(text) > room {
		a.chunk.Reset() // the strings that were handed out keep the old chunk
		a.chunk.Grow(max(len(text), min(2*room, largestChunk)))
	}
	start := a.chunk.Len()
	a.chunk.Write(text)
	return a.chunk.String()[start:]
}

func (a *Arena) newRow() *Row {
	// The allocator has a size of exactly 32 KB, and keeps 8 bytes of it.
	const largestSlab = int((32<<10 - 8) / unsafe.Sizeof(Row{}))
	if a == nil {
		return new(Row)
	}
	if len(a.rows) == cap(a.rows) {
		a.rows = make([]Row, 0, min(2*cap(a.rows)+1, largestSlab))
	}
	a.rows = a.rows[:len(a.rows)+1]
	return &a.rows[len(a.rows)-1]
}

// packedSpan is a span in half the room. It can lie anywhere in 64 GB, and be as long as the longest line.
type packedSpan uint64

const lengthBits = 28

func pack(s lines.Span) packedSpan { return packedSpan(s.Offset)<<lengthBits | packedSpan(s.Length) }

func (p packedSpan) span() lines.Span {
	return lines.Span{Offset: int64(p >> lengthBits), Length: int32(p & (1<<lengthBits - 1))}
}
