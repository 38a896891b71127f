package session

import (
	"slices"

	"clamp/compactgen/internal/restore"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/client"
)

// load reads the tags, with all that the session is to take over.
func (h *handling) load() error {
	if err := h.s.inherit(); err != nil {
		return err
	}
	h.tolerate(h.s.Warning)
	if h.s.orphaned && h.Part == "" {
		h.tell("clamp could not find the session that this one was forked from, so it has none of that one's pins. `clamp carry SESSION` brings them over.")
	}
	return h.s.Reload()
}

// start is for a launch, a resume or a fork. Only a launch is known to begin with an empty context.
func (h *handling) start() error {
	if h.hasAnythingToSave() {
		defer h.answerThenSave()
	}
	if h.Source == "resume" {
		return nil
	}
	if h.Source == sourceFork {
		return h.load()
	}
	if err := h.s.Reload(); err != nil {
		return err
	}
	h.offerWhatWasLeft()
	h.tellIfOutdated()
	stored := h.s.storedFor(restore.NewSession, "")
	return h.deliver(restore.Make(restore.NewSession, stored, restore.Context{}), stored)
}

// hasAnythingToSave is false for a plain launch, which would wait for the disk only to store an empty session.
func (h *handling) hasAnythingToSave() bool {
	isEmpty := h.Source == sourceStartup && transcript.EndOf(h.s.Index.Path).Offset == 0
	return !isEmpty || client.ReadVariables(h.s.w.Getenv) != client.Variables{}
}

// startSubagent records nothing, since a subagent has no next prompt.
func (h *handling) startSubagent() error {
	if err := h.load(); err != nil {
		return err
	}
	stored := h.s.storedFor(restore.Subagent, h.AgentType)
	return h.answer(restore.Make(restore.Subagent, stored, restore.Context{}).Text())
}

func (h *handling) restoreAfterClear() error {
	kind := h.kind()
	if kind != restore.Pins && kind != restore.Snapshot {
		return nil
	}
	if h.originErr != nil {
		return h.originErr
	}
	if err := h.load(); err != nil {
		return err
	}
	defer h.answerThenSave()
	s := h.s
	stored := s.storedFor(restore.Clear, "")
	if kind == restore.Snapshot {
		shelf := h.snapshots()
		given, err := s.givenSnapshots()
		if err != nil {
			return err
		}
		i := slices.IndexFunc(shelf, func(snap *snapshot.Snapshot) bool { return slices.Contains(given, snap.Name) })
		if i < 0 {
			h.tellOfCleanStart(shelf)
			return nil
		}
		s.addSnapshot(&stored, Handoff{Snapshot: shelf[i], Fresh: true})
	}
	return h.deliver(restore.Make(restore.Clear, stored, restore.Context{}).Only(kind), stored)
}

// snapshots lists the session's, and names the broken ones to the user.
func (h *handling) snapshots() []*snapshot.Snapshot {
	shelf, skipped := h.s.Snapshots()
	if skipped != nil {
		h.tell("clamp %v.", skipped)
	}
	return shelf
}
