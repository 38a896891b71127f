package view

import "clamp/tui/internal/action"

// Announcer is a view that has something to tell while it is not on screen.
type Announcer interface{ Announce() action.Action }

// Receipt tells the user what a compaction did.
type Receipt struct {
	action.Marker
	Notice   action.Notice
	IsUpdate bool // it only replaces the receipt before it, if that is still on screen
}

// compactionState is how far a session's compactions have come.
type compactionState struct {
	known bool
	count int
	// The hooks' text and the new size come after the compaction's own records.
	// So each new row counts as a change until the size is known.
	rows int
}

// Announce gives a receipt for each compaction that runs while the session is
// open, and gives it again as more of its outcome is known.
func (r *receipt) Announce() action.Action {
	index := r.Session.Index
	if index.Partial || r.reader.busy {
		return nil
	}
	before := r.announced
	now := compactionState{known: true, count: len(index.Compactions)}
	if last := index.LastCompaction(); last != nil && last.After == 0 {
		now.rows = index.Len()
	}
	r.announced = now
	if !before.known || now == before || now.count < before.count {
		return nil
	}
	return r.read(func() action.Action {
		return Receipt{Notice: r.notice(), IsUpdate: now.count == before.count}
	})
}
