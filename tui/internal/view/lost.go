package view

import (
	"slices"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tui/internal/action"
	"clamp/tui/internal/live"
)

// lost lists the rows that have left the context, and marks those that clamp has given back.
type lost struct {
	*turns
	reader  backgroundReader
	audited live.Seen
}

func newLost(env Env) View {
	t := newTurnsNamed(env, "Lost")
	t.filter.lost = true
	t.DimsGone = false
	return &lost{turns: t, reader: newBackgroundReader(env)}
}

func (l *lost) Sync(focused bool) action.Action {
	var work action.Action
	if !l.reader.busy && !l.Session.Index.Partial && l.audited.NewRows(l.Session) {
		work = l.reader.start(l.readRestored)
	}
	return action.Batch{work, l.turns.Sync(focused)}
}

// readRestored is slow, so it runs in the background.
func (l *lost) readRestored(s *session.Session) action.Func {
	// A row that cannot be audited only goes unmarked. The Audit view gives the error.
	tagged, _ := s.Audit()
	messages, _, _ := s.AuditWords()
	restored := map[string]bool{}
	for _, found := range slices.Concat(tagged, messages) {
		if found.Outcome == compactgen.Restored {
			restored[found.Tag.ID] = true
		}
	}
	return action.Just(func() { l.restored = restored })
}
