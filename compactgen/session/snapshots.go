package session

import (
	"cmp"
	"errors"
	"slices"

	"clamp/compactgen"
	"clamp/compactgen/internal/tagset"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
)

// Handoff is the snapshot that belongs to a session.
type Handoff = tagset.Handoff

// Shelf is where the session's project keeps its snapshots.
func (s *Session) Shelf() snapshot.Shelf { return s.set.Shelf() }

// Snapshots lists the project's snapshots, and the session's own wherever they
// were saved, newest first. The error names each file that was skipped.
func (s *Session) Snapshots() (all []*snapshot.Snapshot, skipped error) { return s.set.Snapshots() }

// Handoff is the snapshot that a compaction or /clear of the session would restore.
func (s *Session) Handoff() (Handoff, error) { return s.set.Handoff() }

// Derive fills in the files and last actions that a snapshot leaves out.
func (s *Session) Derive(snap *snapshot.Snapshot) {
	const mostFiles, mostActions, farthest = 15, 8, 2000
	var files, actions []string
	for i := s.Index.Len() - 1; i >= max(0, s.Index.Len()-farthest); i-- {
		row := s.Index.At(i)
		// The call that is saving this snapshot has no result yet.
		if row.Kind != transcript.Tool || row.State == transcript.Rewound || !row.Answered() {
			continue
		}
		category := row.Category()
		touches := (category == transcript.Reads || category == transcript.Edits) && !row.Failed
		if touches && len(files) < mostFiles && !slices.Contains(files, row.Subject()) {
			files = append(files, row.Subject())
		}
		if category != transcript.OtherTools && len(actions) < mostActions {
			actions = append(actions, row.Name()+" "+row.Title())
		}
	}
	slices.Reverse(actions)
	if snap.Add(snapshot.WorkingSet, files...) {
		snap.Derived = append(snap.Derived, snapshot.WorkingSet)
	}
	if snap.Add(snapshot.LastActions, actions...) {
		snap.Derived = append(snap.Derived, snapshot.LastActions)
	}
}

// SaveFromTags saves a snapshot that is built from the tags, with no model turn.
func (s *Session) SaveFromTags() (*snapshot.Snapshot, error) {
	all := slices.DeleteFunc(s.Tags(), func(tag tags.Tag) bool { return tag.Kind == tags.Drop })
	if len(all) == 0 {
		return nil, errors.New("nothing to save: tag a turn as TASK, ARCH, BUG, API or PIN first")
	}
	slices.SortStableFunc(all, func(a, b tags.Tag) int { return a.Time.Compare(b.Time) })
	items := map[tags.Kind][]string{}
	var saved []tagset.SavedTag
	for _, tag := range all {
		item := compactgen.Entry(tagset.AsGiven(tag))
		items[tag.Kind] = append(items[tag.Kind], item)
		saved = append(saved, tagset.SavedTag{ID: tag.ID, Item: item, WasPin: tag.Kind == tags.Pin})
	}
	snap := &snapshot.Snapshot{}
	snap.Add(snapshot.Goal, cmp.Or(s.Index.Title(), "Carry on the work in "+s.Project()))
	if tasks := items[tags.Task]; len(tasks) > 0 {
		snap.Add(snapshot.NextAction, tasks[len(tasks)-1])
		snap.Add(snapshot.CurrentTask, tasks[:len(tasks)-1]...)
	}
	snap.Add(snapshot.Agreements, items[tags.Pin]...)
	snap.Add(snapshot.Decisions, items[tags.Arch]...)
	snap.Add(snapshot.Constraints, items[tags.API]...)
	snap.Add(snapshot.OpenQuestions, items[tags.Bug]...)
	s.Derive(snap)
	if err := s.Shelf().Save(snap, s.ID, s.w.Now()); err != nil {
		return nil, err
	}
	return snap, s.set.SavedTags(snap).Save(saved)
}
