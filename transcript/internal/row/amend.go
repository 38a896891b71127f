package row

import "clamp/transcript/internal/lines"

// These functions let a client's Sequence correct a row once a later record tells more of it.

// Note is what a client's Decode passes on to its own Sequence.
type Note interface{ IsNote() }

// Rename changes what kind of row it is.
func Rename(r *Row, kind Kind, source string) {
	r.Kind = kind
	r.Source = source
	r.setCategory()
}

// SetEvent gives a call the client's own account of how it ended.
func SetEvent(r *Row, event lines.Span, failed bool) {
	details := changeDetails(r)
	details.Event = event
	details.Unfinished = false
	r.Failed = failed
}

// MarkAsModels notes that the model wrote a prompt, for a subagent.
func MarkAsModels(r *Row) { r.wording = ModelsWords }
