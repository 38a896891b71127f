package hooks

import (
	"slices"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// The plugin runs just before a compaction's first hook. An older note is from one that was cancelled.
const rewriteHolds = time.Minute

// rewriteBeforeSummary is what the plugin has done to the compaction that is about to be summarised.
func (h *handler) rewriteBeforeSummary() ledger.Rewrite {
	s := h.s
	note, found := s.Ledger().Rewrite().Load()
	if !found && !s.w.PluginIsInstalled() {
		return ledger.Rewrite{}
	}
	// After a prune no summariser runs, so the client has refused that one.
	if note.Steered || note.Pruned || s.w.Now().Sub(note.At) > rewriteHolds {
		note = ledger.Rewrite{At: s.w.Now()}
		if asksForPrune(h.Instructions) || (!h.Manual && s.w.Config.Prune) {
			note.WhyNoPrune = "a prune needs the plugin"
		}
	}
	note.Steered = true
	for _, drop := range tags.Only(tags.Drop, s.Tags()) {
		if drop.State == transcript.Live && !slices.Contains(note.Removed, drop.ID) {
			note.Asked = append(note.Asked, drop.ID)
		}
	}
	h.tolerate(s.Ledger().Rewrite().Save(note))
	return note
}

// rewriteJustDone is the note of the compaction that has just ended. It is the zero value if there is none.
func (h *handler) rewriteJustDone() ledger.Rewrite {
	note, _ := h.s.Ledger().Rewrite().Load()
	if note.Steered || (note.Pruned && h.s.w.Now().Sub(note.At) <= rewriteHolds) {
		return note
	}
	return ledger.Rewrite{}
}

// tellOfRewrite says what the plugin has done, or that it has done nothing, which the client never does.
func (h *handler) tellOfRewrite(note ledger.Rewrite) {
	switch {
	case note.At.IsZero():
		return
	case note.Pruned:
		h.tellOfPrune(note)
	case !note.ByPlugin:
		h.tellOfSkippedPlugin(note)
	case len(note.Removed) > 0:
		h.tell("clamp removed %s before the summary.", plain.Count(len(note.Removed), "dropped row"))
	}
	if note.ByPlugin && note.WhyNoPrune != "" {
		h.tell("clamp let Claude Code summarise: %s.", note.WhyNoPrune)
	}
}

func (h *handler) tellOfPrune(note ledger.Rewrite) {
	freed := "about " + plain.Tokens(max(0, note.Frees))
	if note.Context > note.Frees {
		freed += " of " + plain.Tokens(note.Context)
	}
	talk := "The conversation is whole"
	if note.Folded {
		talk = "The conversation is whole, its oldest part as a recap"
	}
	if len(note.Removed) > 0 {
		talk += ", less " + plain.Count(len(note.Removed), "dropped row")
	}
	h.tell("clamp pruned %s tokens in %d ms. %s.", freed, max(1, note.Milliseconds), talk)
	if note.Pictured > 0 {
		h.tell("The lines that you dropped from a message with a picture are still there, to keep the picture. Claude is told to disregard them.")
	}
}

// tellOfSkippedPlugin speaks whenever that has cost something, and else once in a session.
func (h *handler) tellOfSkippedPlugin(note ledger.Rewrite) {
	const notice = "clamp's plugin had no part in this compaction%s. `clamp doctor` says why."
	const toldSkipped tags.Fact = "told skipped"
	if !h.s.w.PluginIsInstalled() {
		return
	}
	switch {
	case note.WhyNoPrune != "":
		h.tell(notice, ", so it was a summary and no prune")
	case len(note.Asked) > 0:
		h.tell(notice, ", so the summariser saw your DROPs and was only asked to leave them out")
	default:
		isNew, err := h.s.w.Store.Learn(h.Session, toldSkipped, "")
		h.tolerate(err)
		if isNew {
			h.tell(notice, "")
		}
	}
}

// recordRewrite keeps what the receipt and doctor need of a compaction that has ended.
func (h *handler) recordRewrite(note ledger.Rewrite) {
	if note.At.IsZero() {
		return
	}
	book := h.s.Ledger()
	if plugin, found := book.Plugin().Load(); found {
		plugin.Skipped = !note.ByPlugin
		h.tolerate(book.Plugin().Save(plugin))
	}
	removed, _ := book.Removed().Load()
	// A rewind can bring a removed row back, for a later summariser to see.
	removed = slices.DeleteFunc(removed, func(id string) bool { return slices.Contains(note.Asked, id) })
	if len(removed)+len(note.Removed)+len(note.Asked) > 0 {
		h.tolerate(book.Removed().Save(append(removed, note.Removed...)))
	}
}
