package hooks

import (
	"slices"

	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/tagset"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/client"
)

// load reads the tags, with all that the session is to take over.
func (h *handler) load() error {
	err := h.s.load()
	h.tolerate(h.s.Warning)
	if h.s.orphaned && h.isMainHook() {
		h.tell("clamp could not find the session that this one was forked from, so it has none of that one's pins. `clamp carry SESSION` brings them over.")
	}
	return err
}

// fork gives nothing yet, since the client does not say what the copy holds.
func (h *handler) fork() error {
	defer h.answerThenSave()
	return h.load()
}

// launch gives a new session its project's pins.
func (h *handler) launch() error {
	if h.hasAnythingToSave() {
		defer h.answerThenSave()
	}
	if err := h.s.reload(); err != nil {
		return err
	}
	h.offerWhatWasLeft()
	h.tellIfOutdated()
	stored := h.storedFor(restore.NewSession)
	return h.deliver(restore.Make(restore.NewSession, stored, restore.Context{}), stored)
}

// hasAnythingToSave is false for a plain launch, which would wait for the disk only to store an empty session.
func (h *handler) hasAnythingToSave() bool {
	isEmpty := transcript.EndOf(h.s.Index.Path).Offset == 0
	return !isEmpty || client.ReadVariables(h.s.w.Getenv) != client.Variables{}
}

// startSubagent records nothing, since a subagent has no next prompt.
func (h *handler) startSubagent() error {
	if err := h.load(); err != nil {
		return err
	}
	stored := h.storedFor(restore.Subagent)
	return h.answer(restore.Make(restore.Subagent, stored, h.contextOfSubagent()).Text())
}

// contextOfSubagent is what clamp had given the parent, if the subagent has that too. Where that cannot be read, the pins come twice.
func (h *handler) contextOfSubagent() (context restore.Context) {
	if !h.Client.SubagentsInherit {
		return context
	}
	if own, err := transcript.OpenContext(h.Transcript, ""); err == nil && own.Subagent {
		texts, _ := hookTexts(own.Index, own.Live())
		for _, given := range texts {
			context.Given += given.text + "\n"
		}
	}
	return context
}

func (h *handler) restoreAfterClear() error {
	kind := h.Part
	if kind != restore.Pins && kind != restore.Snapshot && kind != restore.Newer {
		return nil
	}
	if h.originErr != nil {
		return h.originErr
	}
	if err := h.load(); err != nil {
		return err
	}
	defer h.answerThenSave()
	stored := h.storedFor(restore.Clear)
	if kind != restore.Pins {
		if err := h.addWhatWasSaved(&stored); err != nil {
			return err
		}
	}
	return h.deliver(restore.Make(restore.Clear, stored, restore.Context{}).Only(kind), stored)
}

// addWhatWasSaved adds the snapshot that a /clear has handed on, and for the recap's hook the conversation too.
func (h *handler) addWhatWasSaved(stored *restore.Stored) error {
	s := h.s
	given, err := s.GivenSnapshots()
	if err != nil {
		return err
	}
	shelf, skipped := s.Snapshots()
	i := slices.IndexFunc(shelf, func(snap *snapshot.Snapshot) bool { return slices.Contains(given, snap.Name) })
	if i >= 0 {
		s.AddSnapshot(stored, tagset.Handoff{Snapshot: shelf[i], Fresh: true})
	}
	if h.Part == restore.Newer {
		return h.addOwedHandoffs(stored, restore.Context{})
	}
	if skipped != nil {
		h.tell("clamp %v.", skipped)
	}
	if i < 0 {
		h.tellOfCleanStart(shelf)
	}
	return nil
}

// snapshots lists the session's, and names the broken ones to the user.
func (h *handler) snapshots() []*snapshot.Snapshot {
	shelf, skipped := h.s.Snapshots()
	if skipped != nil {
		h.tell("clamp %v.", skipped)
	}
	return shelf
}
