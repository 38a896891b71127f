package session

import (
	"cmp"
	"errors"
	"slices"

	"clamp/compactgen"
	"clamp/compactgen/internal/ledger"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
)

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

// savedTag is an item that a snapshot took from a tag.
type savedTag struct {
	ID     string `json:"id"`
	Item   string `json:"item"`
	WasPin bool   `json:"was_pin,omitzero"`
}

// savedTags is kept beside a snapshot that was built from tags, so that it can follow them.
func (w *Workspace) savedTags(snap *snapshot.Snapshot) ledger.Entry[[]savedTag] {
	return ledger.In[[]savedTag](ledger.Of(w.Dirs, snap.Session), "snapshot-"+transcript.NewID(snap.Name, 0))
}

// SaveFromTags saves a snapshot that is built from the tags, with no model turn.
func (s *Session) SaveFromTags() (*snapshot.Snapshot, error) {
	all := slices.DeleteFunc(s.Tags(), func(tag tags.Tag) bool { return tag.Kind == tags.Drop })
	if len(all) == 0 {
		return nil, errors.New("nothing to save: tag a turn as TASK, ARCH, BUG, API or PIN first")
	}
	slices.SortStableFunc(all, func(a, b tags.Tag) int { return a.Time.Compare(b.Time) })
	items := map[tags.Kind][]string{}
	var saved []savedTag
	for _, tag := range all {
		item := compactgen.Entry(tag)
		items[tag.Kind] = append(items[tag.Kind], item)
		saved = append(saved, savedTag{ID: tag.ID, Item: item, WasPin: tag.Kind == tags.Pin})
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
	return snap, s.w.savedTags(snap).Save(saved)
}

// followingTags is a snapshot less the items that came from a tag, and are now
// given by another part of the plan or no longer wanted.
func (s *Session) followingTags(snap *snapshot.Snapshot) *snapshot.Snapshot {
	saved, found := s.w.savedTags(snap).Load()
	if !found {
		return snap
	}
	saversTags := s.Tags()
	if snap.Session != s.ID {
		var err error
		saversTags, err = s.w.Store.List(snap.Session, tags.Tagged)
		if err != nil {
			return snap
		}
	}
	var unwanted []string
	for _, from := range saved {
		stillWanted := slices.ContainsFunc(saversTags, func(t tags.Tag) bool { return t.ID == from.ID && t.Kind != tags.Drop })
		own := s.Tag(from.ID).Kind
		inFocusPart := own.IsFocus() && s.w.Config.AutoRepack && from.Item != snap.Line(snapshot.NextAction)
		// A pin goes wherever its snapshot does, and comes in the Keep List.
		inKeepList := from.WasPin || own == tags.Pin
		if !stillWanted || own == tags.Drop || inKeepList || inFocusPart {
			unwanted = append(unwanted, from.Item)
		}
	}
	return snap.Without(unwanted)
}
