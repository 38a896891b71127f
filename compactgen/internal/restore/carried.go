package restore

import (
	"fmt"
	"slices"
	"time"

	"clamp/compactgen/internal/recap"
	"clamp/transcript"
)

// Handoff is the conversation of a session that the user has brought into this one.
type Handoff struct {
	Session string
	Round   int       // how often it had been carried into this one before
	Since   time.Time // the model has what was said until then, from an earlier round
	Journal recap.Journal
}

// HasHandoff reports whether the model has been given all of a carried session's recap.
func (c Context) HasHandoff(session string, round int) bool {
	return asHandoff(recap.Options{Given: c.Given}, Handoff{Session: session, Round: round}).IsGiven()
}

func asHandoff(o recap.Options, handoff Handoff) recap.Options {
	o.Form = recap.Handoff
	o.Session = transcript.ShortID(handoff.Session)
	if handoff.Round > 0 {
		o.Session += fmt.Sprintf(", update %d", handoff.Round)
	}
	for _, entry := range handoff.Journal.Entries {
		if !handoff.Since.IsZero() && entry.Time.Before(handoff.Since) {
			o.Has[entry.ID] = true
		}
	}
	return o
}

// addHandoffs gives each carried session a recap of its own, and returns the room that is left.
// It leads with where the work stands. If one hook cannot carry it all, the older half goes with the next prompt.
func (p *Plan) addHandoffs(stored Stored, context Context, room int) int {
	for _, handoff := range slices.Backward(stored.Handoffs) {
		o := asHandoff(recapOptions(stored, context), handoff)
		o.Beside += snapshotPart(stored, Context{}).Text
		part, more := owedRecap(Newer, stored.journal(handoff.Journal), o, room)
		p.Waiting = p.Waiting || more
		room = p.addIfItFits(part, stored.For, room)
	}
	return room
}
