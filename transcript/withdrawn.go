package transcript

import (
	"bytes"
	"slices"
	"strings"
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
	if o.wentOn() {
		return false
	}
	var delivered, asking, unanswered, rewound bool
	lastTurn := ""
	descends := map[string]bool{}
	eachRecord(o.Path, o.Since, o.Since+longestCopy, func(r *record) {
		if r.sidechain || r.uuid == "" {
			return
		}
		descends[r.uuid] = descends[r.parent]
		switch {
		case r.boundary != nil:
			asking = r.boundary.Auto
			descends[r.uuid] = delivered
		case slices.ContainsFunc(r.rows, o.isIn):
			delivered = true
			unanswered = asking
			rewound = false
			descends[r.uuid] = true
		case r.kind == "assistant":
			asking = false
			unanswered = false
		case r.holds(Summary):
			lastTurn = r.turnID
		case r.kind == "user" && r.results == nil:
			rewound = delivered && !descends[r.uuid]
			asking = r.holds(Prompt)
			unanswered = false
			lastTurn = r.turnID
		}
	})
	return rewound || (unanswered && turnID != "" && lastTurn != "" && turnID != lastTurn)
}

func (o Output) isIn(row *Row) bool {
	return row.FromHook() && slices.ContainsFunc(o.Openings, func(opening string) bool { return strings.HasPrefix(row.Label, opening) })
}

// wentOn reports whether the last prompt follows a reply that is newer than the
// output. That is the usual case, and takes decoding only a few lines.
func (o Output) wentOn() bool {
	wanted := []byte(`"origin":{"kind":"`)
	for line := range linesBackward(o.Path, o.Since) {
		if !bytes.Contains(line, wanted) {
			continue
		}
		r, whole := new(cursor).decode(line, 0)
		if !whole || r.root || r.kind == "assistant" {
			return r.kind == "assistant"
		}
		wanted = []byte(`"uuid":"` + r.parent + `"`)
	}
	return false
}
