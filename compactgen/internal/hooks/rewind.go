package hooks

import (
	"slices"

	"clamp/compactgen/internal/history"
	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/rewrite"
	"clamp/transcript"
)

// noteRewind works out what a /rewind has left, from the messages that the
// plugin was shown. The next prompt's hook then gives the model what is gone.
func (s *session) noteRewind(kept []rewrite.Message) error {
	if err := s.Ledger().Checkpoint().Remove(); err != nil {
		return err
	}
	if err := s.reload(); err != nil {
		return err
	}
	// A rewind can go back past a compaction, so the present context is not enough.
	end := transcript.EndOf(s.Index.Path).Offset
	window, err := transcript.OpenWindow(s.Index.Path, max(0, end-history.LongestReading), end)
	if err != nil {
		return err
	}
	s.lookThrough(window)
	rows := s.rowsLeftBy(kept)
	left, err := s.contextOf(rows, nil)
	if err != nil {
		return err
	}
	left.Compacted = slices.ContainsFunc(rows, func(row *transcript.Row) bool { return row.Kind == transcript.Summary })
	return s.Ledger().Rewind().Save(ledger.Rewind{Offset: end, Left: left})
}

// rowsLeftBy is the rows of some messages, with the hooks' text among them and up to the prompt that was taken back.
func (s *session) rowsLeftBy(messages []rewrite.Message) (left []*transcript.Row) {
	awaited := map[*transcript.Row]bool{}
	for _, message := range messages {
		for _, row := range s.Index.RowsOf(message.Handle) {
			awaited[row] = true
			left = append(left, row)
		}
	}
	// What a hook said before the first message is only in a context that was never summarised.
	inside := len(left) == 0 || left[0].Kind != transcript.Summary
	isPresent := len(left) > 0 && !slices.ContainsFunc(left, func(row *transcript.Row) bool { return row.State != transcript.Live })
	for row := range s.Index.All() {
		switch {
		case awaited[row]:
			inside = true
			delete(awaited, row)
		case !inside, row.State == transcript.Rewound, isPresent && row.State != transcript.Live:
		case row.FromHook():
			left = append(left, row)
		case len(awaited) == 0 && row.Kind != transcript.Context:
			return left
		case row.FromUser():
			left = append(left, row) // it was queued, and is no message of its own
		}
	}
	return left
}

// contextAfterRewind is what the plugin saw at a rewind, for as long as the transcript shows nothing of that.
func (h *handler) contextAfterRewind() (restore.Context, bool) {
	entry := h.s.Ledger().Rewind()
	rewind, found := entry.Load()
	if !found {
		return restore.Context{}, false
	}
	for row := range h.s.Index.All() {
		if row.Offset() >= rewind.Offset && row.Kind != transcript.Context {
			h.tolerate(entry.Remove())
			return restore.Context{}, false
		}
	}
	if rewind.Left.Live == nil {
		rewind.Left.Live = map[string]bool{}
	}
	return rewind.Left, true
}
