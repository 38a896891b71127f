package transcript

import (
	"slices"
	"strings"
)

// Watch follows a hook's output, which Esc or a rewind can take out of the context again.
type Watch struct {
	Path     string
	Since    int64    // the file's size when the hook ran
	Checked  int64    // and when the output was last seen to stand
	Openings []string // how the output may start
}

// Withdrawn reports whether the output has left the context. It decodes only what
// is new since the last check. The client gives a prompt that waits behind a
// running turn that turn's id, as turnID.
//
// Neither Esc nor a rewind writes anything. Esc shows as a prompt with no answer,
// and a rewind only once a later prompt is written, whose parent is too old.
func (w Watch) Withdrawn(turnID string) bool {
	var asking, unanswered, rewound bool
	delivered, lastTurn, seen := w.Checked > w.Since, "", map[string]bool{}
	from := max(w.Since, w.Checked)
	eachRecord(w.Path, from, from+largestUpdate, func(r *record) {
		switch {
		case r.sidechain, r.uuid == "":
			return
		case r.boundary != nil:
			asking = r.boundary.Auto
		case slices.ContainsFunc(r.rows, w.isOutput):
			delivered, unanswered, rewound = true, asking, false
		case r.kind == "assistant":
			asking, unanswered = false, false
		case r.holds(Summary):
			lastTurn = r.turnID
		case r.kind == "user" && r.results == nil:
			rewound = rewound || delivered && !seen[r.parent] && !holdsSince(w.Path, w.Since, `"uuid":"`+r.parent+`"`)
			asking, unanswered, lastTurn = r.holds(Prompt), false, r.turnID
		}
		seen[r.uuid] = true
	})
	return rewound || unanswered && turnID != "" && lastTurn != "" && turnID != lastTurn
}

func (w Watch) isOutput(row *Row) bool {
	return row.FromHook() && slices.ContainsFunc(w.Openings, func(opening string) bool { return strings.HasPrefix(row.Label, opening) })
}
