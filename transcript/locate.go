package transcript

import (
	"bytes"
	"context"
	"strings"
	"sync"
)

// Locate finds the row with an id in any of the sessions or their subagents.
// The hit has no snippet.
func Locate(ctx context.Context, sessions []File, id string) (Hit, bool) {
	id = strings.ToLower(id)
	if _, err := idEncoding.DecodeString(id); err != nil || len(id) != len(NewID("", 0)) {
		return Hit{}, false
	}
	origins := originsOf(sessions)
	// An id is a hash, so no file spells it. Nearly all come from a line's uuid, and need no
	// decoding; most others are of the user's words. The rest are rare: late blocks, and copies.
	found := locate(ctx, origins, id, func(line []byte, l layout) bool {
		mayBeUsers := l.mostAuthorPoints() == pointsUser
		return mayBeUsers || (!l.user && uuidGives(line, id))
	})
	if found == nil {
		found = locate(ctx, origins, id, func(line []byte, l layout) bool {
			return !l.user && (nextBlockMark.isIn(line) || copyOfMark.isIn(line) || !uuidMark.isIn(line))
		})
	}
	if found == nil {
		return Hit{}, false
	}
	return found.hit(found.origin.session.Glance()), true
}

func locate(ctx context.Context, origins []*origin, id string, mayHold func(line []byte, l layout) bool) (found *candidate) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var lock sync.Mutex
	sweep(ctx, origins, func(reader *lineReader) func([]byte, int64) {
		return func(line []byte, offset int64) {
			if l := layoutOf(line); len(l.shown) == 0 || !mayHold(line, l) {
				return
			}
			c := reader.rowWithID(id, line, offset)
			if c == nil {
				return
			}
			lock.Lock()
			defer lock.Unlock()
			// A copy of a call can lack its result, or have a stub for it. That one is a last resort.
			if c.row.Kind != Tool || (c.row.Answered() && c.row.stub == nil) {
				found = c
				stop()
			} else if found == nil {
				found = c
			}
		}
	})
	return found
}

var (
	uuidMark   = newNeedle(`"uuid"`)
	copyOfMark = newNeedle(`"copyOf"`)
)

// uuidGives reports whether one of the first blocks of a line's record would have an id.
func uuidGives(line []byte, id string) bool {
	const positions = 3
	for at := uuidMark.index(line); at >= 0; at = uuidMark.index(line) {
		line = bytes.TrimLeft(line[at+len(uuidMark.want):], `: "`)
		uuid, _, _ := bytes.Cut(line, []byte(`"`))
		for position := range positions {
			if NewID(string(uuid), position) == id {
				return true
			}
		}
	}
	return false
}

func (r *lineReader) rowWithID(id string, line []byte, offset int64) *candidate {
	own := r.recordAt(line, offset)
	if message := enqueued(own.queued); message != nil {
		own = *message
	}
	for _, row := range own.rows {
		if row.ID != id && !isRepeatOf(id, row) {
			continue
		}
		row.ID = id
		var answer record
		if row.Kind == Tool {
			answer, _ = r.cursor.decode(r.resultLine(row.ToolUseID, offset))
			answer.rows = nil
		}
		return &candidate{row: row, index: r.indexOf(only(&own, row), &answer), origin: r.origin, subagent: r.isSubagent(&own)}
	}
	return nil
}

// isRepeatOf reports whether an index would give id to a prompt that asks for the same pin again.
func isRepeatOf(id string, row *Row) bool {
	const mostRepeats = 16
	if row.Kind != Prompt {
		return false
	}
	next := row.ID
	for range mostRepeats {
		next = NewID(next, 0)
		if next == id {
			return true
		}
	}
	return false
}
