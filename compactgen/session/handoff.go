package session

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
)

// Shelf is where the session's project keeps its snapshots.
func (s *Session) Shelf() snapshot.Shelf { return snapshot.ShelfOf(s.w.Dirs, s.Project()) }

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
		if touches && len(files) < mostFiles && !slices.Contains(files, row.Label) {
			files = append(files, row.Label)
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
	entries := map[tags.Kind][]string{}
	all := s.Tags()
	slices.SortStableFunc(all, func(a, b tags.Tag) int { return a.Time.Compare(b.Time) })
	for _, tag := range all {
		if tag.Kind != tags.Drop {
			entries[tag.Kind] = append(entries[tag.Kind], compactgen.Entry(tag))
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("nothing to save: tag a turn as TASK, ARCH, BUG, API or PIN first")
	}
	snap := &snapshot.Snapshot{}
	snap.Add(snapshot.Goal, cmp.Or(s.Index.Title(), "Carry on the work in "+s.Project()))
	if tasks := entries[tags.Task]; len(tasks) > 0 {
		snap.Add(snapshot.NextAction, tasks[len(tasks)-1])
		snap.Add(snapshot.CurrentTask, tasks[:len(tasks)-1]...)
	}
	snap.Add(snapshot.Agreements, entries[tags.Pin]...)
	snap.Add(snapshot.Decisions, entries[tags.Arch]...)
	snap.Add(snapshot.Constraints, entries[tags.API]...)
	snap.Add(snapshot.OpenQuestions, entries[tags.Bug]...)
	s.Derive(snap)
	return snap, s.Shelf().Save(snap, s.ID, s.w.Now())
}

// Handoff is the snapshot that belongs to a session.
type Handoff struct {
	*snapshot.Snapshot
	Fresh bool // no work has gone on from it yet
}

// FileName is the name of the snapshot's file, or "" if there is no snapshot.
func (h Handoff) FileName() string {
	if h.Snapshot == nil {
		return ""
	}
	return h.Name
}

// Handoff picks from a project's snapshots, newest first: the latest that the
// session saved or was given; else one saved outside any session in the last
// day that no session has had. A claim by heir does not count, so that two
// hooks which start that session together pick alike.
func (w *Workspace) Handoff(all []*snapshot.Snapshot, id, heir string) (Handoff, error) {
	unused, err := w.Store.Subjects(id, tags.Unused)
	if err != nil {
		return Handoff{}, err
	}
	var given, loose Handoff
	for _, snap := range all {
		holders, err := w.Store.Holders(tags.Restored, snap.Name)
		if err != nil {
			return Handoff{}, err
		}
		fresh := slices.Contains(unused, snap.Name) || !slices.ContainsFunc(holders, func(holder string) bool { return holder != heir })
		switch {
		case id != "" && (snap.Session == id || slices.Contains(holders, id)):
			given = cmp.Or(given, Handoff{Snapshot: snap, Fresh: fresh})
		case snap.Session == "" && fresh && w.Now().Sub(snap.Saved) < 24*time.Hour && given.Snapshot == nil:
			loose = cmp.Or(loose, Handoff{Snapshot: snap, Fresh: true})
		}
	}
	if given.Fresh {
		return given, nil
	}
	return cmp.Or(loose, given), nil
}

// Handoff is the snapshot that a compaction or /clear of the session would restore.
func (s *Session) Handoff() (Handoff, error) {
	all, skipped := s.Shelf().List()
	handoff, err := s.w.Handoff(all, s.ID, "")
	return handoff, cmp.Or(err, skipped)
}
