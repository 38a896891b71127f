package session

import (
	"slices"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript/plain"
)

// The facts that keep a notice from being given twice.
const (
	offered      tags.Fact = "offered"       // what a session left, to the next one of its project
	toldOutdated tags.Fact = "told outdated" // that `clamp install` would add a hook
	// everySession holds the facts that belong to no one session.
	everySession = "*"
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
	defer h.keepBooks()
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
	defer h.keepBooks()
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

func (h *handling) tellOfCleanStart(shelf []*snapshot.Snapshot) {
	origin, _ := h.s.ledger().Origin().Load()
	pins := h.pinsOf(origin.From)
	if len(shelf) > 0 || pins > 0 {
		h.tell("clamp: a clean start.")
	}
	if len(shelf) > 0 {
		h.tell("`clamp load` prints the last snapshot, saved %s.", plain.Age(h.s.w.Now().Sub(shelf[0].Saved)))
	}
	if pins > 0 {
		h.tell("%s stayed behind; to bring them over, run `! clamp carry %.8s`.", plain.Count(pins, "pin"), origin.From)
		_, err := h.s.w.Store.Learn(origin.From, offered, "")
		h.tolerate(err)
	}
}

func (h *handling) pinsOf(session string) int {
	all, err := h.s.w.Store.List(session, tags.Tagged)
	h.tolerate(err)
	return len(tags.Only(tags.Pin, all))
}

// offerWhatWasLeft tells the user, once, of the pins or the snapshot of the project's last session.
func (h *handling) offerWhatWasLeft() {
	w := h.s.w
	last, found := ledger.LastActive(w.Dirs, h.s.projectKey()).Load()
	if !found || last.Session == h.Session {
		return
	}
	if told, err := w.Store.Knows(last.Session, offered, ""); told || err != nil {
		return
	}
	var left string
	if pins := h.pinsOf(last.Session); pins > 0 {
		left = plain.Count(pins, "pin")
	}
	shelf, _ := h.s.Shelf().List() // a restore names broken files
	if slices.ContainsFunc(shelf, func(snap *snapshot.Snapshot) bool { return snap.Session == last.Session }) {
		if left != "" {
			left += " and "
		}
		left += "a snapshot"
	}
	if left == "" {
		return
	}
	h.tell("clamp: this project's last session left %s. To bring that over, run `! clamp carry %.8s`.", left, last.Session)
	_, err := w.Store.Learn(last.Session, offered, "")
	h.tolerate(err)
}

func (h *handling) tellIfOutdated() {
	const added = "words"
	store := h.s.w.Store
	told, err := store.Knows(everySession, toldOutdated, added)
	if told || err != nil || h.Outdated == nil || !h.Outdated(h.s.Project()) {
		return
	}
	h.tell("clamp can now put your own messages back right at each compaction, and give subagents your pins. Run `clamp install` to add that.")
	_, err = store.Learn(everySession, toldOutdated, added)
	h.tolerate(err)
}

// end is when old sessions are forgotten, since nothing waits for it.
func (h *handling) end() error {
	if h.Reason == sourceClear {
		return nil
	}
	return h.s.w.trim(h.Session)
}
