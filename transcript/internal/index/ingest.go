package index

import (
	"cmp"
	"slices"
	"strings"

	"clamp/transcript/internal/row"
)

// ingest adds one record to the index.
func (x *Index) ingest(rec *row.Record) {
	x.recognised = x.recognised || rec.Known
	if x.follow != nil {
		x.follow(rec)
	}
	if rec.Sidechain && !x.Subagent {
		return
	}
	x.describe(rec)
	if len(x.nodes) == 0 {
		x.queue.start = rec.Offset
	}
	if rec.Queued != nil {
		x.noteQueueChange(rec.Queued, rec.Offset)
	}
	if rec.UUID != "" {
		x.identifyRewritten(rec)
		x.addNode(rec, x.parentOf(rec))
	}
}

// addNode links a record into the chain, and adds its rows unless it has been seen before.
func (x *Index) addNode(rec *row.Record, parent int32) {
	self := int32(len(x.nodes))
	n := node{parent: parent, original: self, call: none, attachment: rec.Role == row.Attachment, isCopy: rec.CopyOf != ""}
	earlier, repeated := x.byUUID.get(rec.Identity())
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
		x.addNew(rec, &n)
	}
	if n.isCopy {
		x.noteCopy(rec, self)
	}
	if n.turn {
		x.turnsEnd = self + 1
	}
	x.byUUID.set(rec.UUID, self)
	x.nodes = append(x.nodes, n)
}

func (x *Index) addNew(rec *row.Record, n *node) {
	if rec.Late && !n.isCopy {
		// The model still has whatever such a record skips, as long as the client runs.
		n.parent = max(n.parent, x.lastTurn())
	}
	if rec.Rewinds || (rec.Role == row.UserRole && !n.isCopy && rec.Holds(row.Prompt)) {
		x.undoCompactions(n.parent)
	}
	x.noteWritten(rec)
	x.checkResponses(rec)
	if !n.isCopy {
		x.noteCompaction(rec, n.original)
	}
	n.call = x.noteCall(rec)
	n.firstRow = int32(len(x.rows))
	n.result = rec.Role == row.UserRole && rec.Results != nil
	n.turn = x.addRows(rec) || n.call != none
}

// lastTurn is the newest turn since the last compaction, or else that compaction's boundary.
func (x *Index) lastTurn() int32 {
	if last := x.LastCompaction(); last != nil {
		return max(last.node, x.turnsEnd-1)
	}
	return x.turnsEnd - 1
}

func (x *Index) describe(rec *row.Record) {
	x.Cwd = cmp.Or(x.Cwd, rec.Cwd)
	x.Version = cmp.Or(rec.Version, x.Version)
	x.Model = cmp.Or(rec.Model, x.Model)
	// Replies name the model without an option, such as "[1m]", that the user has chosen.
	chosen, _, _ := strings.Cut(x.Model, "[")
	if rec.Request.Model != "" && rec.Request.Model != chosen {
		x.Model = rec.Request.Model
	}
	x.title = x.title.Or(rec.Title)
	x.window = cmp.Or(rec.Window, x.window)
}

// parentOf links only backward, so no chain can loop. A parent that was never
// written is bridged by file order.
func (x *Index) parentOf(rec *row.Record) int32 {
	if rec.Root {
		return none
	}
	if parent, found := x.copiedParent(rec); found {
		return parent
	}
	if parent, found := x.byUUID.get(rec.Parent); found {
		return parent
	}
	return int32(len(x.nodes)) - 1
}

// addRows reports whether the record is a turn of the conversation.
func (x *Index) addRows(rec *row.Record) (turn bool) {
	for _, r := range rec.Rows {
		for x.Find(r.ID) != nil {
			r.ID = row.NewID(r.ID, 0)
		}
		row.SetNumber(r, int32(len(x.rows)))
		r.State = row.Rewound
		row.ShortenPath(r, x.Cwd)
		x.rows = append(x.rows, r)
		x.register(r)
		x.title = x.title.OrRow(r)
		turn = turn || row.OpensTurn(r) || (r.Kind != row.Context && r.Kind != row.Prompt)
	}
	for _, result := range rec.Results {
		r := x.callRow(result.CallID)
		switch {
		case r == nil:
		case rec.FromMod:
			x.stub(r, result)
		default:
			row.SetResult(r, result)
		}
	}
	for _, id := range rec.Cleared {
		if r := x.callRow(id); r != nil {
			r.Cleared = true
		}
	}
	return turn || len(rec.Results) > 0
}

// register lets a row be found by its id, and a call by the id that its result names.
func (x *Index) register(r *row.Row) {
	x.byID.add(r, x.rows, idKey)
	x.byCall.add(r, x.rows, callKey)
}

// checkResponses names the calls that a record rejects, and drops answers that
// are only the output of some other tool.
func (x *Index) checkResponses(rec *row.Record) {
	rec.Rows = slices.DeleteFunc(rec.Rows, func(r *row.Row) bool {
		said := row.DetailsOf(r).Response
		if said == nil {
			return false
		}
		call := x.callRow(said.CallID)
		if said.Rejects {
			said.Question = nameRejected(call)
			return false
		}
		if call == nil {
			return !said.Certain
		}
		return !call.IsQuestion()
	})
}

func nameRejected(call *row.Row) string {
	switch {
	case call == nil:
		return "a tool call"
	case call.IsPlan():
		return row.PlanQuestion
	case call.Label == call.Source:
		return call.Label
	}
	return call.Name() + " " + call.Label
}
