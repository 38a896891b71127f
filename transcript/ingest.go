package transcript

import (
	"cmp"
	"slices"
	"strings"
)

// ingest adds one record to the index.
func (x *Index) ingest(r *record) {
	x.recognised = x.recognised || (r.kind != "" && (r.uuid != "" || slices.Contains(preludeKinds, r.kind)))
	if r.sidechain && !x.Subagent {
		return
	}
	x.describe(r)
	if len(x.nodes) == 0 {
		x.queue.start = r.offset
	}
	if r.queued != nil {
		x.noteQueueOperation(r.queued)
	}
	if r.uuid != "" {
		x.identifyRewrittenCall(r)
		x.addNode(r, x.parentOf(r))
	}
}

// addNode links a record into the chain, and adds its rows unless it has been seen before.
func (x *Index) addNode(r *record, parent int32) {
	self := int32(len(x.nodes))
	n := node{parent: parent, original: self, call: none, attachment: r.kind == "attachment", isCopy: r.copyOf != ""}
	earlier, repeated := x.byUUID.get(r.identity())
	if repeated {
		original := x.nodes[x.nodes[earlier].original]
		n.original = original.original
		n.firstRow = int32(len(x.rows))
		if n.isCopy {
			n.turn = original.turn
			n.result = original.result
			n.call = original.call
		}
	} else {
		x.addNew(r, &n)
	}
	if n.isCopy {
		x.noteCopy(r, self)
	}
	if n.turn {
		x.turnsEnd = self + 1
	}
	x.byUUID.set(r.uuid, self)
	x.nodes = append(x.nodes, n)
}

func (x *Index) addNew(r *record, n *node) {
	if r.endsTurn && !n.isCopy {
		// The model still has whatever such a record skips, as long as the client runs.
		n.parent = max(n.parent, x.lastTurn())
	}
	if r.kind == "user" && !n.isCopy && r.holds(Prompt) {
		x.undoCompactions(n.parent)
	}
	x.noteWritten(r)
	x.checkResponses(r)
	if !n.isCopy {
		x.noteCompaction(r, n.original)
	}
	n.call = x.noteCall(r)
	n.firstRow = int32(len(x.rows))
	n.result = r.kind == "user" && r.results != nil
	n.turn = x.addRows(r) || n.call != none
}

// lastTurn is the newest turn since the last compaction, or else that compaction's boundary.
func (x *Index) lastTurn() int32 {
	if last := x.LastCompaction(); last != nil {
		return max(last.node, x.turnsEnd-1)
	}
	return x.turnsEnd - 1
}

// preludeKinds are the records that a session may hold before its first turn.
var preludeKinds = []string{
	"summary", "ai-title", "custom-title", "mode", "permission-mode", "queue-operation", "file-history-snapshot", "last-prompt",
}

func (x *Index) describe(r *record) {
	x.Cwd = cmp.Or(x.Cwd, r.cwd)
	x.Version = cmp.Or(r.version, x.Version)
	x.Model = cmp.Or(r.model, x.Model)
	// Replies name the model without the "[1m]" that the user may have chosen.
	if r.call.model != "" && r.call.model != strings.TrimSuffix(x.Model, "[1m]") {
		x.Model = r.call.model
	}
	if r.title.text != "" && r.title.rank >= x.title.rank {
		x.title = r.title
	}
}

// parentOf links only backward, so no chain can loop. A parent that was never
// written is bridged by file order.
func (x *Index) parentOf(r *record) int32 {
	if r.root {
		return none
	}
	if parent, found := x.copiedParent(r); found {
		return parent
	}
	if parent, found := x.byUUID.get(r.parent); found {
		return parent
	}
	return int32(len(x.nodes)) - 1
}

// addRows reports whether the record is a turn of the conversation.
func (x *Index) addRows(r *record) (turn bool) {
	for _, row := range r.rows {
		for x.Find(row.ID) != nil {
			row.ID = NewID(row.ID, 0)
		}
		row.number = int32(len(x.rows))
		row.State = Rewound
		if category := row.Category(); category == Reads || category == Edits {
			row.Label = relativeTo(x.Cwd, row.Label)
			subject := relativeTo(x.Cwd, row.subject)
			row.changeDetails().subject = subject
		}
		x.rows = append(x.rows, row)
		x.register(row)
		x.title = x.title.orRow(row)
		turn = turn || row.opensTurn || (row.Kind != Context && row.Kind != Prompt)
	}
	for _, result := range r.results {
		row := x.callRow(result.callID)
		switch {
		case row == nil:
		case r.fromMod:
			x.stub(row, result)
		default:
			row.setResult(result)
		}
	}
	for _, id := range r.cleared {
		if row := x.callRow(id); row != nil {
			row.Cleared = true
		}
	}
	return turn || len(r.results) > 0
}

// register lets a row be found by its id, and a call by the id that its result names.
func (x *Index) register(row *Row) {
	x.byID.set(row.ID, row.number)
	if row.Kind == Tool {
		x.byCall.set(row.ToolUseID, row.number)
	}
}

func (r *Row) setResult(result result) {
	details := r.changeDetails()
	details.result = result.at
	details.resultEstimate = result.estimate
	details.unfinished = result.unfinished
	details.sideFile = result.sideFile
	r.Failed = result.failed
	r.Tokens = r.estimate()
}

// relativeTo takes either separator, since the file may come from another system.
func relativeTo(dir, path string) string {
	if rest, inside := strings.CutPrefix(path, dir); inside && dir != "" && len(rest) > 1 && (rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return path
}
