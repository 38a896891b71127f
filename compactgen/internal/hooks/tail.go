package hooks

import (
	"bytes"
	"os"
	"slices"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/restore"
	"clamp/tags"
	"clamp/transcript"
)

// firstKeepingTail is the first client known to keep the last reply, and all after it, through a compaction.
const firstKeepingTail = "2.1.228"

// keptThroughCompaction is what the model will still have after the compaction
// that is running. The client writes that down only after its hooks, so this
// goes by its rule. If the rule fails, the next prompt makes up for it.
func (h *handler) keptThroughCompaction() (restore.Context, error) {
	s := h.s
	turn := h.Turn
	deliveries := slices.DeleteFunc(s.Ledger().Deliveries(), func(d ledger.Delivery) bool {
		return turn == "" || d.Turn != turn || d.AtCompaction
	})
	end := transcript.EndOf(s.Index.Path).Offset
	start := max(0, end-recap.Overlap)
	isRecent := func(tag tags.Tag) bool { return tag.State == transcript.Live && tag.Offset >= start }
	var newest *transcript.Window
	if h.carriesRecap() || len(deliveries) > 0 || slices.ContainsFunc(append(s.Tags(), s.ProjectPins()...), isRecent) {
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
	context, err := s.contextOf(s.rowsFrom(lastReply, turn), deliveries)
	// A typed pin that is not written yet stays only if its own prompt set off the compaction.
	for _, pin := range s.AllPins() {
		if newest.Find(pin.ID) == nil && (!sameTurn || pin.Offset <= lastReply) {
			context.Live[pin.ID] = false
		}
	}
	return context, err
}

// rowsFrom is the rows from the last reply on that are sure to stay.
func (s *session) rowsFrom(lastReply int64, turn string) (kept []*transcript.Row) {
	for _, row := range s.Index.Live() {
		// A turn goes on from its last call. A pin on that is restored all the same.
		isAwaitedCall := row.Kind == transcript.Tool && row.Offset() == lastReply && s.Tag(row.ID).Kind.IsFocus()
		isLastAnswer := row.Kind == transcript.Reply && row.Offset() == lastReply && s.Tag(row.ID).Kind == tags.None && turn != "" && s.beganAfter(turn, lastReply)
		if isAwaitedCall || isLastAnswer || (row.FromUser() && row.Offset() > lastReply) {
			kept = append(kept, row)
		}
	}
	return kept
}

// beganAfter reports whether a turn is newer than the record at an offset. The last answer is known to stay
// only if a later prompt or /compact sets off the compaction. Of one that comes while idle, that is not known.
func (s *session) beganAfter(turn string, offset int64) bool {
	file, err := os.Open(s.Index.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := max(0, offset-recap.Overlap)
	before := make([]byte, offset-start)
	_, err = file.ReadAt(before, start)
	return err == nil && !bytes.Contains(before, []byte(turn))
}
