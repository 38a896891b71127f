package session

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
func (s *Session) keptThroughCompaction(turn string, newest *transcript.Window) restore.Context {
	context := restore.Context{Live: map[string]bool{}}
	deliveries := slices.DeleteFunc(s.ledger().Deliveries(), func(d ledger.Delivery) bool {
		return turn == "" || d.Turn != turn || d.AtCompaction
	})
	end := transcript.EndOf(s.Index.Path).Offset
	start := max(0, end-words.Overlap)
	isRecent := func(tag tags.Tag) bool { return tag.State == transcript.Live && tag.Offset >= start }
	if newest == nil && (len(deliveries) > 0 || slices.ContainsFunc(append(s.Tags(), s.projectPinsByRank()...), isRecent)) {
		newest, _ = transcript.OpenWindow(s.Index.Path, start, end) // without it, all is restored
	}
	if newest == nil || transcript.Older(newest.Version, firstKeepingTail) {
		return context
	}
	lastReply := newest.LastReply()
	if lastReply == newest.Start {
		return context
	}
	for _, d := range deliveries {
		if d.Offset > lastReply {
			context.Given += d.Text + "\n"
		}
	}
	for _, row := range newest.Live() {
		// A turn goes on from its last call, so that is sure to stay. A pin on it is restored all the same.
		isAwaitedCall := row.Kind == transcript.Tool && row.Offset() == lastReply && s.Tag(row.ID).Kind.IsFocus()
		context.Live[row.ID] = isAwaitedCall || (row.FromUser() && row.Offset() > lastReply)
	}
	// A typed pin that is not written yet stays only if its own prompt set off the compaction.
	checkpoint, _ := s.ledger().Checkpoint().Load()
	sameTurn := len(deliveries) > 0 || (turn != "" && checkpoint.Turn == turn)
	for _, pin := range s.AllPins() {
		if sameTurn && s.isBeingTyped(pin.Tag) && pin.Offset > lastReply && newest.Find(pin.ID) == nil {
			context.Live[pin.ID] = true
		}
	}
	return context
}
