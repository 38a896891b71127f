package hooks

import (
	"path/filepath"
	"slices"

	"clamp/compactgen/internal/history"
	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/restore"
	"clamp/tags"
)

// steer tells the summariser what the tags ask for.
func (h *handler) steer() error {
	if err := h.load(); err != nil {
		return err
	}
	defer h.answerThenSave()
	// Only a tag on a row needs to know whether that row is still in the context.
	if slices.ContainsFunc(h.s.Tags(), func(tag tags.Tag) bool { return !tag.IsFreeText() }) {
		h.tolerate(h.s.readContext(""))
	}
	note := h.rewriteBeforeSummary()
	return h.answer(h.s.steering(h.Event, note.Removed))
}

// restoreAfterCompaction delivers the one part of the plan that this hook carries.
func (h *handler) restoreAfterCompaction() error {
	if err := h.load(); err != nil {
		return err
	}
	s := h.s
	stored := h.storedFor(restore.Compaction)
	note := h.rewriteJustDone()
	if h.isMainHook() {
		defer h.recordRewrite(note)
		defer h.answerThenSave()
		h.tellOfRewrite(note)
		h.tellIfOutdated()
	}
	if note.Pruned {
		// It gives only what the prune has taken, which is mostly nothing.
		return h.deliver(restore.Make(restore.Prune, stored, note.Left).Only(h.Part), stored)
	}
	switch {
	case h.Part == restore.Snapshot:
		handoff, err := s.HandoffAmong(h.snapshots(), "")
		if err != nil {
			return err
		}
		s.AddSnapshot(&stored, handoff)
	case h.carriesRecap():
		if err := h.addWords(&stored); err != nil {
			return err
		}
	}
	context, err := h.contextAfterCompaction()
	if err != nil {
		return err
	}
	plan := restore.Make(restore.Compaction, stored, context).Only(h.Part)
	if h.wasJustGiven(plan) {
		return nil
	}
	return h.deliver(plan, stored)
}

// wasJustGiven is for a client that runs its hooks only at the next prompt, once for each compaction since the last.
func (h *handler) wasJustGiven(plan restore.Plan) bool {
	window := h.s.window
	if !h.Client.RecordsCompactionFirst || window == nil || window.LastCompaction() == nil {
		return false
	}
	return slices.ContainsFunc(h.s.Ledger().Deliveries(), func(d ledger.Delivery) bool {
		return d.Offset > window.Boundary && d.Thread == filepath.Base(window.Path) && d.Text == plan.Text()
	})
}

// contextAfterCompaction is read if the client has written it down, and else predicted.
func (h *handler) contextAfterCompaction() (restore.Context, error) {
	s := h.s
	if !h.Client.RecordsCompactionFirst {
		return h.keptThroughCompaction()
	}
	if err := s.readContext(""); err != nil {
		return restore.Context{}, err
	}
	// The other hooks run at the same time, so each plans as if none had spoken yet.
	context, err := s.context()
	context.Given = ""
	return context, err
}

func (h *handler) addWords(stored *restore.Stored) (err error) {
	stored.Words, err = h.s.conversation()
	stored.OneHook = h.Outdated == nil || h.Outdated(h.s.Project())
	return err
}

// conversation reads what is new in the transcript, and stores it for the next compaction.
func (s *session) conversation() (recap.Journal, error) {
	own, err := history.Update(s.w, s.ID, s.Index.Path)
	if err != nil || !s.w.Config.KeepWords {
		return own, err
	}
	return history.WithCarried(s.w, s.Set, own)
}

func (h *handler) resetReminders() error {
	reminded, err := h.s.w.Store.Subjects(h.Session, tags.Reminded)
	if len(reminded) == 0 {
		return err
	}
	return h.s.w.Store.Forget(h.Session, tags.Reminded, "")
}
