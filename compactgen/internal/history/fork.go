package history

import (
	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
)

// inherit adds what was said before a fork's first record. A fork is a copy
// from its parent's last compaction on, so only one that starts with a summary lacks anything.
func inherit(w *workspace.Workspace, journal *recap.Journal, id string, start *transcript.Index, generations int) {
	if generations == 0 || len(start.Compactions) == 0 || start.Divider(start.Compactions[0]) > 0 {
		return
	}
	forked := start.Compactions[0].Time
	stored, _ := Stored(w, id).Load()
	if stored.To > 0 && stored.From == 0 {
		journal.Inherit(stored.Inherited(), forked)
		if stored.Replies || !w.Config.KeepReplies {
			return
		}
	}
	parentID := parentOf(w, id, start.Path)
	if parentID == "" {
		return
	}
	path, _ := w.FileOf(parentID)
	// If the parent's file cannot be read, what was stored of it still counts.
	parent, _ := read(w, parentID, path, generations-1)
	journal.Inherit(parent, forked)
}

// parentOf is the session that one was forked from, or "".
func parentOf(w *workspace.Workspace, id, path string) string {
	if origin, _ := ledger.Of(w.Dirs, id).Origin().Load(); origin.Source == ledger.Fork && origin.From != "" {
		return origin.From
	}
	fork, _ := transcript.FindFork(path, func(session string) bool {
		_, ranHooks := ledger.Of(w.Dirs, session).Checkpoint().Load()
		return ranHooks
	})
	return fork.Parent
}
