package hooks

import (
	"slices"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/words"
	"clamp/tags"
	"clamp/transcript"
)

// firstKeepingTail is the first client known to keep the last reply, and all after it, through a compaction.
const firstKeepingTail = "2.1.228"

// keptThroughCompaction is what the model will still have after the compaction
// that is running. The client writes that down only after its hooks, so this
// goes by its rule. If the rule fails, the next prompt makes up for it.
//
// Newest is the end of the transcript, if that has been read already.
func (s *session) keptThroughCompaction(turn string, newest *transcript.Window) (restore.Context, error) {
	deliveries := slices.DeleteFunc(s.Ledger().Deliveries(), func(d ledger.Delivery) bool {
		return turn == "" || d.Turn != turn || d.AtCompaction
	})
	end := transcript.EndOf(s.Index.Path).Offset
	start := max(0, end-words.Overlap)
	isRecent := func(tag tags.Tag) bool { return tag.State == transcript.Live && tag.Offset >= start }
	if newest == nil && (len(deliveries) > 0 || slices.ContainsFunc(append(s.Tags(), s.ProjectPins()...), isRecent)) {
		newest, _ = transcript.OpenWindow(s.Index.Path, start, end) // without it, all is restored
	}
	if newest == nil || transcript.Older(newest.Version, firstKeepingTail) || newest.LastReply() == newest.Start {
		return restore.Context{}, nil
	}
	s.lookThrough(newest)
	lastReply := newest.LastReply()
	checkpoint, _ := s.Ledger().Checkpoint().Load()
	sameTurn := len(deliveries) > 0 || (turn != "" && checkpoint.Turn == turn)
	deliveries = slices.DeleteFunc(deliveries, func(d ledger.Delivery) bool { return d.Offset <= lastReply })
	context, err := s.contextOf(s.rowsFrom(lastReply), deliveries)
	// A typed pin that is not written yet stays only if its own prompt set off the compaction.
	for _, pin := range s.AllPins() {
		if newest.Find(pin.ID) == nil && (!sameTurn || pin.Offset <= lastReply) {
			context.Live[pin.ID] = false
		}
	}
	return context, err
}

// rowsFrom is the rows from the last reply on that are sure to stay.
func (s *session) rowsFrom(lastReply int64) (kept []*transcript.Row) {
	for _, row := range s.Index.Live() {
		// A turn goes on from its last call. A pin on that is restored all the same.
		isAwaitedCall := row.Kind == transcript.Tool && row.Offset() == lastReply && s.Tag(row.ID).Kind.IsFocus()
		if isAwaitedCall || (row.FromUser() && row.Offset() > lastReply) {
			kept = append(kept, row)
		}
	}
	return kept
}
