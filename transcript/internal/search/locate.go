package search

import (
	"context"
	"strings"
	"sync"

	"clamp/transcript/internal/index"
	"clamp/transcript/internal/row"
)

// Locate finds the row with an id in any of the sessions or their subagents.
// The hit has no snippet.
func Locate(ctx context.Context, sessions []index.File, id string) (Hit, bool) {
	id = strings.ToLower(id)
	if !row.IsID(id) {
		return Hit{}, false
	}
	parts := partsOf(sessions)
	found := locate(ctx, parts, id, func(client row.Client, line []byte) bool { return client.MayHoldRow(line, id) })
	if found == nil {
		found = locate(ctx, parts, id, row.Client.MayHoldAnyRow)
	}
	if found == nil {
		return Hit{}, false
	}
	return found.hit(index.File(found.origin.Session).Glance()), true
}

func locate(ctx context.Context, parts []row.Part, id string, mayHold func(row.Client, []byte) bool) (found *candidate) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var lock sync.Mutex
	eachLine(ctx, parts, func(reader *lineReader) visitor {
		return func(line []byte, offset int64) {
			if !mayHold(reader.client, line) {
				return
			}
			c := reader.rowWithID(id, line, offset)
			if c == nil {
				return
			}
			lock.Lock()
			defer lock.Unlock()
			// A copy of a call can lack its result, or have a stub for it. That one is a last resort.
			if c.row.Kind != row.Tool || (c.row.Answered() && row.DetailsOf(c.row).Stub == nil) {
				found = c
				stop()
			} else if found == nil {
				found = c
			}
		}
	})
	return found
}

func (l *lineReader) rowWithID(id string, line []byte, offset int64) *candidate {
	own := l.recordAt(line, offset)
	if message := enqueued(own.Queued); message != nil {
		own = *message
	}
	// A client may make a row only when it follows the records in order.
	if own.Note != nil && own.Rows == nil && row.NewID(own.UUID, 0) == id {
		l.client.Sequence(l.origin.Path)(&own)
	}
	for _, r := range own.Rows {
		if r.ID != id && !isRepeatOf(id, r) {
			continue
		}
		r.ID = id
		var answer row.Record
		if r.Kind == row.Tool {
			answer = l.resultRecord(r.ToolUseID, offset, func([]byte) bool { return true })
		}
		return &candidate{row: r, index: l.indexOf(only(&own, r), &answer), origin: l.origin, subagent: l.isSubagent(&own)}
	}
	return nil
}

// isRepeatOf reports whether an index would give id to a prompt that asks for the same pin again.
func isRepeatOf(id string, r *row.Row) bool {
	const mostRepeats = 16
	if r.Kind != row.Prompt {
		return false
	}
	next := r.ID
	for range mostRepeats {
		next = row.NewID(next, 0)
		if next == id {
			return true
		}
	}
	return false
}
