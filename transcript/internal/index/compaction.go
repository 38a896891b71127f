package index

import (
	"cmp"
	"slices"
	"time"

	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// Compaction is one replacement of the context by a summary.
type Compaction struct {
	Time    time.Time
	Auto    bool
	Before  int // tokens
	After   int // tokens in the next request; 0 until there is one
	Summary *row.Row

	node, summaryNode  int32
	firstRow           int32
	anchor             string
	scattered          bool
	kept               []string
	keptHead, keptTail string
	copies             map[string]int32 // the nodes that it wrote again, by their first uuid
	idle               bool             // it followed a long pause
	stubbed            []*row.Row
}

// Pruned reports whether a mod chose what stays, and no summary was written.
func (k *Compaction) Pruned() bool { return k.Summary == nil && k.copies != nil }

// Describe says when and how it ran: "compacted 14:02 · auto · 168k → 21k".
func (k *Compaction) Describe() string {
	verb := "compacted "
	if k.Pruned() {
		verb = "pruned "
	}
	trigger := "manual"
	if k.Auto {
		trigger = "auto"
	}
	// The new size is known only with the next reply.
	sizes := "from " + plain.Tokens(k.Before)
	if k.After > 0 {
		sizes = plain.Tokens(k.Before) + " → " + plain.Tokens(k.After)
	}
	return verb + k.Time.Local().Format("15:04") + " · " + trigger + " · " + sizes
}

// LastCompaction is the latest compaction, or nil.
func (x *Index) LastCompaction() *Compaction {
	if len(x.Compactions) == 0 {
		return nil
	}
	return x.Compactions[len(x.Compactions)-1]
}

// Divider is the position of the first row after a compaction.
func (x *Index) Divider(k *Compaction) int {
	if k == x.LastCompaction() {
		return x.view.divider
	}
	return min(int(k.firstRow), x.view.divider)
}

func (x *Index) noteCompaction(rec *row.Record, self int32) {
	summary := slices.IndexFunc(rec.Rows, func(r *row.Row) bool { return r.Kind == row.Summary })
	last := x.LastCompaction()
	next := compactionIn(rec)
	if next == nil && summary >= 0 && ((last == nil && len(x.rows) > 0) || (last != nil && last.Summary != nil)) {
		next = &Compaction{Time: rec.Time} // its own boundary line is damaged or missing
	}
	if next != nil {
		x.resolve()
		last = next
		last.node = self
		last.summaryNode = none
		last.firstRow = int32(len(x.rows))
		last.idle = x.wasIdleUntil(last.Time)
		last.Before = cmp.Or(last.Before, x.Context)
		x.Compactions = append(x.Compactions, last)
	}
	if rec.WasIdle && last != nil {
		last.idle = true
	}
	if summary >= 0 && last != nil {
		last.Summary = rec.Rows[summary]
		last.summaryNode = self
	}
}

// wasIdleUntil reports whether nothing has happened for nearly the hour that a prompt cache lasts.
func (x *Index) wasIdleUntil(moment time.Time) bool {
	const longPause = 50 * time.Minute
	for _, r := range slices.Backward(x.rows) {
		if r.Kind != row.Context {
			return !r.Time.IsZero() && moment.Sub(r.Time) >= longPause
		}
	}
	return false
}

// FollowedPause reports whether the session had been idle for long when a compaction ran.
func FollowedPause(k *Compaction) bool { return k.idle }

// CompactionAfter returns the first compaction at or after offset, or nil. It
// reads a bounded part of the file.
func CompactionAfter(path string, offset int64) (first *Compaction) {
	EachRecord(path, offset, offset+largestUpdate, func(rec *row.Record) {
		switch {
		case rec.Sidechain:
		case first == nil:
			first = compactionIn(rec)
		case first.Summary != nil, first.copies != nil:
		case rec.CopyOf != "":
			first.copies = map[string]int32{}
		case rec.Holds(row.Summary):
			first.Summary = rec.Rows[0]
		}
	})
	return first
}

// Precedes reports whether a row was written after the compaction, which so had no say in it.
func (k *Compaction) Precedes(r *row.Row) bool { return row.Number(r) >= k.firstRow && !k.Kept(r.UUID) }

// Kept reports whether the compaction lists a record among those it left in the context.
func (k *Compaction) Kept(uuid string) bool {
	_, copied := k.copies[uuid]
	return copied || slices.Contains(k.kept, uuid)
}

// compactionIn is the compaction that a record marks, or nil.
func compactionIn(rec *row.Record) *Compaction {
	b := rec.Boundary
	if b == nil {
		return nil
	}
	return &Compaction{Time: rec.Time, Auto: b.Auto, Before: b.Before, anchor: b.Anchor, scattered: b.Scattered, kept: b.Kept, keptHead: b.KeptHead, keptTail: b.KeptTail}
}
