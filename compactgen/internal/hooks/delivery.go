package hooks

import (
	"path/filepath"
	"slices"
	"strings"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/tags"
	"clamp/transcript"
)

// deliver sends a plan, and is the one place that records a delivery. It does so
// only after the text has gone out, so a delivery that fails stays owed.
func (h *handler) deliver(plan restore.Plan, stored restore.Stored) error {
	h.tell("%s", plan.Notice(stored.Now, stored.Fresh))
	d := ledger.Delivery{
		Text:         plan.Text(),
		Offset:       transcript.EndOf(h.s.Index.Path).Offset,
		Thread:       filepath.Base(h.s.Index.Path),
		Turn:         h.Turn,
		WithPrompt:   h.Moment == Prompted,
		AtCompaction: h.Moment == Compacted,
		AfterRecord:  h.Client.RecordsCompactionFirst,
	}
	if err := h.answer(d.Text); err != nil || d.Text == "" {
		return err
	}
	if plan.Occasion == restore.Compaction {
		d.Name = ledger.NameAtCompaction(h.Part)
	}
	if plan.Part(restore.Snapshot).Text != "" && stored.Fresh {
		d.Snapshot = stored.Snapshot.Name
	}
	for _, item := range plan.Part(restore.Queue).Items {
		d.Queued = append(d.Queued, item.ID)
	}
	err := h.s.updateStore(d)
	h.tolerate(err)
	d.StoreIsBehind = err != nil
	h.tolerate(h.s.Ledger().SaveDelivery(d))
	return nil
}

// updateStore marks a delivery's snapshot as restored, and its rows as sent.
func (s *session) updateStore(d ledger.Delivery) error {
	if d.Snapshot != "" {
		// Saving may itself set off a compaction, and the /clear that follows still needs the snapshot.
		if d.AtCompaction {
			if _, err := s.w.Store.Learn(s.ID, tags.Unused, d.Snapshot); err != nil {
				return err
			}
		}
		if _, err := s.w.Store.Learn(s.ID, tags.Restored, d.Snapshot); err != nil {
			return err
		}
	}
	if len(d.Queued) == 0 {
		return nil
	}
	return s.w.Store.Deliver(s.ID, func(queue []tags.Tag) []tags.Tag {
		return slices.DeleteFunc(queue, func(row tags.Tag) bool { return !slices.Contains(d.Queued, row.ID) })
	})
}

// reviewDeliveries finds out what became of earlier deliveries. It returns
// those that the model has although the transcript does not show them.
func (h *handler) reviewDeliveries() (unseen []ledger.Delivery, err error) {
	s := h.s
	texts, err := hookTexts(s.Index, slices.Collect(s.Index.All()))
	if err != nil {
		return nil, err
	}
	var sending []string
	for _, d := range s.Ledger().Deliveries() {
		outcome := s.fateOf(d, texts)
		if outcome == unwritten && h.wasNotSent(d) {
			outcome = takenBack
		}
		err := s.closeDelivery(&d, outcome)
		h.tolerate(err)
		if err != nil && outcome != takenBack {
			sending = append(sending, d.Queued...)
		}
		if outcome == unwritten {
			unseen = append(unseen, d)
		}
	}
	queue, err := s.w.Store.List(s.ID, tags.Queued)
	s.Queue = slices.DeleteFunc(queue, func(row tags.Tag) bool { return slices.Contains(sending, row.ID) })
	return unseen, err
}

// closeDelivery does what is left to do for a delivery, and forgets it once the transcript answers for it.
func (s *session) closeDelivery(d *ledger.Delivery, outcome fate) error {
	if d.StoreIsBehind {
		if err := s.updateStore(*d); err != nil {
			return err
		}
		d.StoreIsBehind = false
		if err := s.Ledger().SaveDelivery(*d); err != nil {
			return err
		}
	}
	// Until Claude has answered, Esc can still take it back.
	if outcome == unwritten || (outcome == written && s.window.LastReply() < d.Offset) {
		return nil
	}
	if len(d.Queued) > 0 {
		if err := s.w.Store.Settle(s.ID, outcome == takenBack); err != nil {
			return err
		}
	}
	return s.Ledger().RemoveDelivery(*d)
}

// answerThenSave stores what the event has shown of the session. It sends any answer first, since that must not wait for a lock.
func (h *handler) answerThenSave() {
	s := h.s
	h.tolerate(h.answer(""))
	stored, err := s.w.Store.Use(s.ID, s.Index.Path, s.w.Now())
	if err != nil {
		h.tolerate(err)
		return
	}
	h.tolerate(s.Adopt())
	clues := stored.Clues
	if s.window != nil {
		clues = clues.WithIndex(s.Index)
	}
	h.tolerate(s.w.Store.SetClues(s.ID, stored.Clues, s.w.WithVariables(clues)))
}

// fate is what has become of a delivery.
type fate int

const (
	unwritten fate = iota // the transcript does not show it, so the ledger's word stands
	written               // the transcript shows it, and answers for it from now on
	takenBack             // by Esc or a rewind, or its prompt was never sent
	compacted
)

func (s *session) fateOf(d ledger.Delivery, texts []hookText) fate {
	opening := restore.Opening(d.Text)
	for _, given := range texts {
		if given.row.Offset() < d.Offset || !strings.Contains(given.text, opening) {
			continue
		}
		if given.row.State == transcript.Rewound {
			return takenBack
		}
		return written
	}
	if d.Thread != "" && d.Thread != filepath.Base(s.Index.Path) {
		return takenBack
	}
	own := 0
	if d.AtCompaction && !d.AfterRecord {
		own = 1
	}
	since := transcript.Bookmark{Offset: d.Offset}
	if s.window != nil && d.Offset <= s.window.Boundary && since.Compactions(s.Index.Path, own+1) > own {
		return compacted
	}
	return unwritten
}

// unwrittenDeliveries lists those that the model has although the transcript does not show them.
func (s *session) unwrittenDeliveries() ([]ledger.Delivery, error) {
	texts, err := hookTexts(s.Index, slices.Collect(s.Index.All()))
	return slices.DeleteFunc(s.Ledger().Deliveries(), func(d ledger.Delivery) bool { return s.fateOf(d, texts) != unwritten }), err
}
