package index

import "clamp/transcript/internal/row"

// A mod can choose the messages that a compaction leaves. The client then writes
// them again after the boundary, each under a new uuid as a copy, and marks
// what the mod made itself: added text, and stubs in place of tool results.

// RowsOf returns the rows made from the record with a uuid. For a copy they are the original's.
// Callers must not change the slice.
func (x *Index) RowsOf(uuid string) []*row.Row {
	n, found := x.byUUID.get(uuid)
	if !found {
		return nil
	}
	return x.rowsOf(x.nodes[n].original)
}

// identifyRewritten makes a prompt, a reply or a call that a mod has changed a copy of the original.
func (x *Index) identifyRewritten(rec *row.Record) {
	if rec.Restates != "" {
		if original := x.Find(rec.Restates); original != nil {
			rec.CopyOf = original.UUID
		}
		return
	}
	if !rec.FromMod || rec.CopyOf != "" || len(rec.Rows) != 1 || rec.Rows[0].Kind != row.Tool {
		return
	}
	if call := x.callRow(rec.Rows[0].ToolUseID); call != nil {
		rec.CopyOf = call.UUID
	}
}

// noteCopy records that the last compaction wrote a record again, as the node self.
func (x *Index) noteCopy(rec *row.Record, self int32) {
	if _, known := x.byUUID.get(rec.CopyOf); !known {
		x.byUUID.set(rec.CopyOf, self)
	}
	last := x.LastCompaction()
	if last == nil {
		return
	}
	if last.copies == nil {
		last.copies = map[string]int32{}
	}
	last.copies[rec.CopyOf] = self
}

// copiedParent finds the parent of a copied or stubbed result, which names its call above the boundary.
func (x *Index) copiedParent(rec *row.Record) (parent int32, found bool) {
	last := x.LastCompaction()
	rewritten := rec.CopyOf != "" || rec.FromMod || rec.Results != nil
	if last == nil || last.copies == nil || !rewritten {
		return none, false
	}
	parent, found = last.copies[rec.Parent]
	if rows := x.RowsOf(rec.Parent); !found && len(rows) > 0 {
		parent, found = last.copies[rows[0].UUID] // it names the copy that an earlier compaction made
	}
	return parent, found
}

// rowsCopiedBy returns the rows from above the boundary at first that node n brings back.
func (x *Index) rowsCopiedBy(n, first int32) []*row.Row {
	if copied := x.nodes[n]; copied.isCopy && copied.original < first {
		return x.rowsOf(copied.original)
	}
	return nil
}

// stub puts a mod's short text in the place of a call's result, until its compaction is undone.
func (x *Index) stub(call *row.Row, with row.Result) {
	if last := x.LastCompaction(); last != nil && !call.Cleared {
		last.stubbed = append(last.stubbed, call)
	}
	row.SetStub(call, with)
}
