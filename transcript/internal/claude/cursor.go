package claude

import (
	"sync"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/row"
)

// cursor is a JSON cursor that also reads the values that Claude Code writes.
type cursor struct {
	jsonscan.Cursor

	// The rest is kept from line to line, to spare allocations.
	blocks  [2][]block // of a message, and of the results in it
	nesting int        // which of those lists is being read
	ids     row.Arena
	last    repeated
}

// repeated has the latest of the values that the next line is likely to hold again.
type repeated struct{ uuid, turn, session, cwd, branch, version string }

func (c *cursor) reset(data []byte, base int64) *cursor {
	c.Reset(data, base)
	for i, blocks := range c.blocks {
		clear(blocks) // they point into the text, which may be large
		c.blocks[i] = blocks[:0]
	}
	return c
}

func newCursor(data []byte) *cursor { return new(cursor).reset(data, 0) }

// Whole lines have a pool of their own, so that each finds what the line before it has left.
var (
	lineCursors  = sync.Pool{New: func() any { return new(cursor) }}
	valueCursors = sync.Pool{New: func() any { return new(cursor) }}
)

// withCursor is newCursor for what is read on every line, where a new one costs more than the reading.
func withCursor(data []byte, read func(*cursor)) {
	c := valueCursors.Get().(*cursor)
	read(c.reset(data, 0))
	valueCursors.Put(c.reset(nil, 0))
}

// textLike reads a string that is likely to equal the last of its kind, and then shares its memory.
func (c *cursor) textLike(last *string) string {
	*last = c.TextOr(*last)
	return *last
}
