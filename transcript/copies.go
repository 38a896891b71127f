package transcript

import "cmp"

// A mod can choose the messages that a compaction leaves. The client then writes
// them again after the boundary, each under a new uuid with "copyOf", and marks
// what the mod made itself: added text, and stubs in place of tool results.

// identity is the uuid under which a record was first written.
func (r *record) identity() string { return cmp.Or(r.copyOf, r.uuid) }

// RowsOf returns the rows made from the record with a uuid. For a copy they are the original's.
// Callers must not change the slice.
func (x *Index) RowsOf(uuid string) []*Row {
	n, found := x.byUUID.get(uuid)
	if !found {
		return nil
	}
	return x.rowsOf(x.nodes[n].original)
}

// identifyRewrittenCall makes a call that a mod has changed a copy of that call.
func (x *Index) identifyRewrittenCall(r *record) {
	if !r.fromMod || r.copyOf != "" || len(r.rows) != 1 || r.rows[0].Kind != Tool {
		return
	}
	if call := x.callRow(r.rows[0].ToolUseID); call != nil {
		r.copyOf = call.UUID
	}
}

// noteCopy records that the last compaction wrote a record again, as the node self.
func (x *Index) noteCopy(r *record, self int32) {
	if _, known := x.byUUID.get(r.copyOf); !known {
		x.byUUID.set(r.copyOf, self)
	}
	last := x.LastCompaction()
	if last == nil {
		return
	}
	if last.copies == nil {
		last.copies = map[string]int32{}
	}
	last.copies[r.copyOf] = self
}

// copiedParent finds the parent of a copied or stubbed result, which names its call above the boundary.
func (x *Index) copiedParent(r *record) (parent int32, found bool) {
	last := x.LastCompaction()
	rewritten := r.copyOf != "" || r.fromMod || r.results != nil
	if last == nil || last.copies == nil || !rewritten {
		return none, false
	}
	parent, found = last.copies[r.parent]
	if rows := x.RowsOf(r.parent); !found && len(rows) > 0 {
		parent, found = last.copies[rows[0].UUID] // it names the copy that an earlier compaction made
	}
	return parent, found
}

// stub puts a mod's short text in the place of a call's result. The row's body stays whole.
func (x *Index) stub(row *Row, with result) {
	if last := x.LastCompaction(); last != nil && !row.Cleared {
		last.stubbed = append(last.stubbed, row)
	}
	details := row.changeDetails()
	details.stub = &with
	if !row.Answered() {
		details.result = with.at
	}
	row.Cleared = true
	row.Tokens = row.estimate()
	row.Measured = false
}

// Stubbed is the row as the model has it. Where a mod has replaced a call's
// result, that is a copy of the row whose body ends in the stub.
func (r *Row) Stubbed() *Row {
	if !r.Cleared || r.detail().stub == nil {
		return r
	}
	stubbed := *r
	stubbed.setResult(*r.stub)
	return &stubbed
}

// rowsCopiedBy returns the rows from above the boundary at first that node n brings back.
func (x *Index) rowsCopiedBy(n, first int32) []*Row {
	if copied := x.nodes[n]; copied.isCopy && copied.original < first {
		return x.rowsOf(copied.original)
	}
	return nil
}
