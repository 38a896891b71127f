package prune

import (
	"cmp"

	"clamp/compactgen/internal/recap"
	"clamp/transcript"
)

// reader reads each part of a session once. What cannot be read is empty, and the first such error is kept.
type reader struct {
	Session
	traits map[*transcript.Row]transcript.Traits
	bodies map[*transcript.Row]transcript.Body
	said   *recap.Journal
	err    error
}

func newReader(s Session) *reader {
	return &reader{Session: s, traits: map[*transcript.Row]transcript.Traits{}, bodies: map[*transcript.Row]transcript.Body{}}
}

func (r *reader) journal() recap.Journal {
	if r.said == nil {
		r.said = new(recap.Journal)
		if r.Journal != nil {
			var err error
			*r.said, err = r.Journal()
			r.err = cmp.Or(r.err, err)
		}
	}
	return *r.said
}

func (r *reader) Traits(row *transcript.Row) transcript.Traits {
	traits, known := r.traits[row]
	if !known && row != nil {
		var err error
		traits, err = transcript.TraitsOf(r.Index, row)
		r.err = cmp.Or(r.err, err)
		r.traits[row] = traits
	}
	return traits
}

func (r *reader) Text(row *transcript.Row) string {
	said, _, err := r.Index.Said(row)
	r.err = cmp.Or(r.err, err)
	if said != "" {
		return said
	}
	return r.body(row).Text()
}

func (r *reader) Output(row *transcript.Row) string { return r.body(row).Output() }

func (r *reader) body(row *transcript.Row) transcript.Body {
	body, known := r.bodies[row]
	if !known {
		var err error
		body, err = r.Index.Body(row.Stubbed())
		r.err = cmp.Or(r.err, err)
		r.bodies[row] = body
	}
	return body
}
