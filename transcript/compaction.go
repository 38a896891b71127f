package transcript

import (
	"cmp"
	"slices"
	"time"

	"clamp/transcript/plain"
)

// Compaction is one replacement of the context by a summary.
type Compaction struct {
	Time    time.Time
	Auto    bool
	Before  int // tokens
	After   int // tokens in the next request; 0 until there is one
	Summary *Row

	node, summaryNode  int32
	firstRow           int32
	anchor             string
	kept               []string
	keptHead, keptTail string
	copies             map[string]int32 // the nodes that it wrote again, by their first uuid
	stubbed            []*Row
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

func (x *Index) noteCompaction(r *record, self int32) {
	summary := slices.IndexFunc(r.rows, func(row *Row) bool { return row.Kind == Summary })
	last := x.LastCompaction()
	if r.boundary == nil && summary >= 0 && ((last == nil && len(x.rows) > 0) || (last != nil && last.Summary != nil)) {
		r.boundary = &Compaction{Time: r.time} // its own boundary line is damaged or missing
	}
	if r.boundary != nil {
		x.resolve()
		last = r.boundary
		last.node = self
		last.summaryNode = none
		last.firstRow = int32(len(x.rows))
		last.Before = cmp.Or(last.Before, x.Context)
		x.Compactions = append(x.Compactions, last)
	}
	if summary >= 0 && last != nil {
		last.Summary = r.rows[summary]
		last.summaryNode = self
	}
}

// CompactionAfter returns the first compaction at or after offset, or nil. It
// reads a bounded part of the file.
func CompactionAfter(path string, offset int64) (first *Compaction) {
	eachRecord(path, offset, offset+largestUpdate, func(r *record) {
		switch {
		case r.sidechain:
		case first == nil:
			first = r.boundary
		case first.Summary != nil, first.copies != nil:
		case r.copyOf != "":
			first.copies = map[string]int32{}
		case r.holds(Summary):
			first.Summary = r.rows[0]
		}
	})
	return first
}

// Precedes reports whether a row was written after the compaction, which so had no say in it.
func (k *Compaction) Precedes(row *Row) bool { return row.number >= k.firstRow && !k.Kept(row.UUID) }

// Kept reports whether the compaction lists a record among those it left in the context.
func (k *Compaction) Kept(uuid string) bool {
	_, copied := k.copies[uuid]
	return copied || slices.Contains(k.kept, uuid)
}

func (c *cursor) readCompaction(k *Compaction) {
	for name := range c.members() {
		switch string(name) {
		case "trigger":
			k.Auto = c.text() == "auto"
		case "preTokens":
			k.Before = c.count()
		case "preservedMessages", "preservedSegment":
			for name := range c.members() {
				switch string(name) {
				case "anchorUuid":
					k.anchor = c.text()
				case "uuids":
					k.kept = c.texts()
				case "headUuid":
					k.keptHead = c.text()
				case "tailUuid":
					k.keptTail = c.text()
				}
			}
		}
	}
}
