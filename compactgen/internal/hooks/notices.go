package hooks

import (
	"slices"
	"strings"

	"clamp/compactgen/internal/ledger"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
)

// The facts that keep a notice from being given twice.
const (
	offered      tags.Fact = "offered"       // what a session left, to the next one of its project
	toldOutdated tags.Fact = "told outdated" // that `clamp install` would add a hook
	// everySession holds the facts that belong to no one session.
	everySession = "*"
)

func (h *handler) tellOfCleanStart(shelf []*snapshot.Snapshot) {
	origin, _ := h.s.Ledger().Origin().Load()
	pins := h.pinsOf(origin.From)
	if len(shelf) > 0 || pins > 0 {
		h.tell("clamp: a clean start.")
	}
	if len(shelf) > 0 {
		h.tell("`clamp load` prints the last snapshot, saved %s.", plain.Age(h.s.w.Now().Sub(shelf[0].Saved)))
	}
	if pins > 0 {
		h.tell("%s stayed behind. Send `carry:` to go on from that session.", plain.Count(pins, "pin"))
		_, err := h.s.w.Store.Learn(origin.From, offered, "")
		h.tolerate(err)
	}
}

// pinsOf counts those that carrying a session would bring, which include any that it has only inherited so far.
func (h *handler) pinsOf(session string) int {
	if session == "" {
		return 0
	}
	other, err := h.s.Other(session)
	if err != nil {
		h.tolerate(err)
		return 0
	}
	return len(other.Pins())
}

// offerWhatWasLeft tells the user, once, of the pins or the snapshot of the project's last session.
func (h *handler) offerWhatWasLeft() {
	w := h.s.w
	last, found := ledger.LastActive(w.Dirs, h.s.StoreKey()).Load()
	if !found || last.Session == h.Session {
		return
	}
	if told, err := w.Store.Knows(last.Session, offered, ""); told || err != nil {
		return
	}
	if file, found := transcript.FileOf(w.Dirs.Claude, last.Session); found && h.s.runsElsewhere(client.Running(w.Dirs.Claude), file) {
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
	h.tell("clamp: this project's last session left %s. To go on from it, send `carry: %s`.", left, transcript.ShortID(last.Session))
	_, err := w.Store.Learn(last.Session, offered, "")
	h.tolerate(err)
}

func (h *handler) tellIfOutdated() {
	added := "recap" + strings.TrimPrefix(h.Client.Install, "clamp install") // change it with each new hook, so that users are told again
	store := h.s.w.Store
	told, err := store.Knows(everySession, toldOutdated, added)
	if told || err != nil || h.Outdated == nil || !h.Outdated(h.s.Project()) {
		return
	}
	h.tell("clamp can now restore twice as much of the conversation at a compaction, with the answers to your questions. Run `%s` to add that.", h.Client.Install)
	_, err = store.Learn(everySession, toldOutdated, added)
	h.tolerate(err)
}
