package restore

import (
	"slices"

	"clamp/compactgen/internal/recap"
	"clamp/transcript"
)

// Handoff is the conversation of a session that the user has brought into this one.
type Handoff struct {
	Session string
	Journal recap.Journal
}

// HasHandoff reports whether the model has been given all of a carried session's recap.
func (c Context) HasHandoff(session string) bool {
	return asHandoff(recap.Options{Given: c.Given}, session).IsGiven()
}

func asHandoff(o recap.Options, session string) recap.Options {
	o.Form = recap.Handoff
	o.Session = transcript.ShortID(session)
	return o
}

// addHandoffs gives each carried session a recap of its own, and returns the room that is left.
// It leads with where the work stands. If one hook cannot carry it all, the older half goes with the next prompt.
func (p *Plan) addHandoffs(stored Stored, context Context, room int) int {
	for _, handoff := range slices.Backward(stored.Handoffs) {
		o := asHandoff(recapOptions(stored, context), handoff.Session)
		o.Beside += snapshotPart(stored, Context{}).Text
		part, more := owedRecap(Newer, stored.journal(handoff.Journal), o, room)
		p.Waiting = p.Waiting || more
		room = p.addIfItFits(part, stored.For, room)
	}
	return room
}
