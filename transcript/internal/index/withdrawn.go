package index

import (
	"slices"
	"strings"

	"clamp/transcript/internal/row"
)

// Output is what a hook gave the model. Esc or a rewind can take it out of the context again.
//
// Deprecated: OpenContext tells all that the model has, a hook's output included.
type Output struct {
	Path     string
	Since    int64    // the file's size when the hook ran
	Openings []string // how the text may start
}

// Withdrawn reports whether the output has left the context. The client gives a
// prompt that waits behind a running turn that turn's id, as turnID.
//
// Neither Esc nor a rewind writes anything. Esc shows as a prompt with no answer,
// and a rewind only once a later prompt is written, which does not descend from the output.
func (o Output) Withdrawn(turnID string) bool {
	var delivered, asking, unanswered, rewound bool
	lastTurn := ""
	descends := map[string]bool{}
	EachRecord(o.Path, o.Since, o.Since+LongestContext, func(rec *row.Record) {
		if rec.Sidechain || rec.UUID == "" {
			return
		}
		descends[rec.UUID] = descends[rec.Parent]
		switch {
		case rec.Boundary != nil:
			asking = rec.Boundary.Auto
			descends[rec.UUID] = delivered
		case slices.ContainsFunc(rec.Rows, o.isIn):
			delivered = true
			unanswered = asking
			rewound = false
			descends[rec.UUID] = true
		case rec.Role == row.ModelRole:
			asking = false
			unanswered = false
		case rec.Holds(row.Summary):
			lastTurn = rec.TurnID
		case rec.Role == row.UserRole && rec.Results == nil:
			rewound = delivered && !descends[rec.UUID]
			asking = rec.Holds(row.Prompt)
			unanswered = false
			lastTurn = rec.TurnID
		}
	})
	return rewound || (unanswered && turnID != "" && lastTurn != "" && turnID != lastTurn)
}

func (o Output) isIn(r *row.Row) bool {
	return r.FromHook() && slices.ContainsFunc(o.Openings, func(opening string) bool { return strings.HasPrefix(r.Label, opening) })
}
