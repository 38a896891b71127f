package session

import (
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/tagset"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
)

// BudgetWarning says that some pins no longer all fit, or is empty.
//
// Deprecated: use Session.BudgetWarning, which counts the project's pins too.
func BudgetWarning(pins []tags.Tag) string { return tagset.OverBudget(restore.Stored{Tags: pins}) }

// Handoff picks a session's snapshot from a list, newest first.
//
// Deprecated: use Session.Handoff, which also finds the snapshots of a session that has moved.
func (w *Workspace) Handoff(all []*snapshot.Snapshot, id, heir string) (Handoff, error) {
	return tagset.Unread(w.core(), id, "").HandoffAmong(all, heir)
}

// Inherit gives the session at path a copy of its parent's tags and its snapshots, if it is a
// fork and has not had them. A fork whose file is not written yet is left for later.
//
// Deprecated: an open Session has its parent's tags, and stores them with its first write.
func (w *Workspace) Inherit(path string) error {
	set := tagset.Unread(w.core(), transcript.IDOf(path), path)
	if err := set.Inherit(); err != nil {
		return err
	}
	set.StopLookingForParent()
	return set.Adopt()
}

// CurrentTags lists a session's tags, with the results that have come since their calls were tagged.
//
// Deprecated: use Session.Tags.
func (w *Workspace) CurrentTags(id string) ([]tags.Tag, error) {
	set := tagset.Unread(w.core(), id, "")
	err := set.Reload()
	_ = w.Store.Track(id, set.AddResults()) // if it fails, the results are read again later
	return set.Tags(), err
}
