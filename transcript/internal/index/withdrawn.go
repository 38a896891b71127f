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
	w, err := OpenWindow(o.Path, o.Since, o.Since+LongestContext)
	if err != nil {
		return false
	}
	w.markUnwritten(turnID)
	for _, r := range slices.Backward(w.rows) {
		if r.Offset() >= o.Since && o.isIn(r) {
			return r.State == row.Rewound
		}
	}
	return false
}

func (o Output) isIn(r *row.Row) bool {
	return r.FromHook() && slices.ContainsFunc(o.Openings, func(opening string) bool { return strings.HasPrefix(r.Label, opening) })
}
