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
	if r.uuid == "" {
		return
	}
	self := int32(len(x.nodes))
	n := node{parent: x.parentOf(r), original: self, call: none, attachment: r.kind == "attachment"}
	if earlier, repeated := x.byUUID[r.uuid]; repeated {
		n.original = x.nodes[earlier].original
	} else {
		if r.kind == "user" && r.holds(Prompt) {
			x.undoCompactions(n.parent)
		}
		x.noteCompaction(r, self)
		n.call = x.noteCall(r)
		n.firstRow = int32(len(x.rows))
		n.rowCount = int32(len(r.rows))
		n.turn = x.addRows(r) || n.call != none
	}
	x.byUUID[r.uuid] = self
	x.nodes = append(x.nodes, n)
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
	if parent, found := x.byUUID[r.parent]; found {
		return parent
	}
	return int32(len(x.nodes)) - 1
}

// addRows reports whether the record is a turn of the conversation.
func (x *Index) addRows(r *record) (turn bool) {
	for _, row := range r.rows {
		for x.byID[row.ID] != nil {
			row.ID = NewID(row.ID, 0)
		}
		row.number = int32(len(x.rows))
		row.State = Rewound
		if category := row.Category(); category == Reads || category == Edits {
			row.Label = relativeTo(x.Cwd, row.Label)
			row.subject = relativeTo(x.Cwd, row.subject)
		}
		x.rows = append(x.rows, row)
		x.byID[row.ID] = row
		if row.Kind == Tool {
			x.byCall[row.ToolUseID] = row
		}
		x.title = x.title.orRow(row)
		turn = turn || row.Kind != Context
	}
	for _, result := range r.results {
		if row := x.byCall[result.callID]; row != nil {
			row.result = result.at
			row.resultEstimate = result.estimate
			row.Failed = result.failed
			row.unfinished = result.unfinished
			row.sideFile = result.sideFile
			row.Tokens = row.estimate()
		}
	}
	for _, id := range r.cleared {
		if row := x.byCall[id]; row != nil {
			row.Cleared = true
		}
	}
	return turn || len(r.results) > 0
}

// relativeTo takes either separator, since the file may come from another system.
func relativeTo(dir, path string) string {
	if rest, inside := strings.CutPrefix(path, dir); inside && dir != "" && len(rest) > 1 && (rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return path
}
