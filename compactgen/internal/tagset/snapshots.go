package tagset

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
)

// looseLife is how long a snapshot that was saved outside any session waits for one.
const looseLife = 24 * time.Hour

// Shelf is where the session's project keeps its snapshots.
func (s *Set) Shelf() snapshot.Shelf { return snapshot.ShelfOf(s.w.Dirs, s.StoreKey()) }

// Snapshots lists the project's snapshots, and the session's own wherever they
// were saved, newest first. The error names each file that was skipped.
func (s *Set) Snapshots() (all []*snapshot.Snapshot, skipped error) {
	given, err := s.GivenSnapshots()
	if err != nil {
		return nil, err
	}
	ownShelves := []string{s.Shelf().Dir}
	// The first release had a shelf for each folder, not for each repository.
	if byFolder := snapshot.ShelfOf(s.w.Dirs, s.Project()).Dir; byFolder != s.Shelf().Dir && s.Project() != s.ProjectKey() {
		ownShelves = append(ownShelves, byFolder)
	}
	for _, dir := range ownShelves {
		shelved, err := snapshot.Shelf{Dir: dir}.List()
		all = merged(all, shelved)
		skipped = errors.Join(skipped, err)
	}
	if s.ID == "" {
		return all, skipped
	}
	shelves, _ := os.ReadDir(s.w.Dirs.File("snapshots")) // there may be none
	for _, entry := range shelves {
		dir := s.w.Dirs.File("snapshots", entry.Name())
		if slices.Contains(ownShelves, dir) || !mentions(dir, s.ID, given) {
			continue
		}
		shelved, _ := snapshot.Shelf{Dir: dir}.List() // broken files there are another project's affair
		all = merged(all, slices.DeleteFunc(shelved, func(snap *snapshot.Snapshot) bool {
			return snap.Session != s.ID && !slices.Contains(given, snap.Name)
		}))
	}
	return all, skipped
}

// mentions reports, without parsing them, whether any file on a shelf names a session or has one of some names.
func mentions(shelf, session string, names []string) bool {
	files, _ := os.ReadDir(shelf)
	return slices.ContainsFunc(files, func(file os.DirEntry) bool {
		data, _ := os.ReadFile(filepath.Join(shelf, file.Name()))
		return slices.Contains(names, file.Name()) || bytes.Contains(data, []byte(session))
	})
}

// merged keeps each shelf's own order, which allows for a clock that was put back.
func merged(a, b []*snapshot.Snapshot) (all []*snapshot.Snapshot) {
	for len(a) > 0 && len(b) > 0 {
		if b[0].Saved.After(a[0].Saved) {
			a, b = b, a
		}
		all = append(all, a[0])
		a = a[1:]
	}
	return slices.Concat(all, a, b)
}

// GivenSnapshots names those that were restored to the session, or that it has taken over.
func (s *Set) GivenSnapshots() (names []string, err error) {
	for _, fact := range []tags.Fact{tags.Restored, handedSnapshot} {
		subjects, err := s.w.Store.Subjects(s.ID, fact)
		if err != nil {
			return nil, err
		}
		names = append(names, subjects...)
	}
	for _, one := range s.Inherited {
		names = append(names, one.snapshots...)
	}
	return names, nil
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

// Handoff is the snapshot that a compaction or /clear of the session would restore.
func (s *Set) Handoff() (Handoff, error) {
	all, skipped := s.Snapshots()
	handoff, err := s.HandoffAmong(all, "")
	return handoff, cmp.Or(err, skipped)
}

// HandoffAmong picks the latest snapshot that the session saved or was given;
// else one saved outside any session in the last day that no session has had.
// A claim by heir does not count, so that two hooks which start that session together pick alike.
func (s *Set) HandoffAmong(newestFirst []*snapshot.Snapshot, heir string) (Handoff, error) {
	given, err := s.GivenSnapshots()
	if err != nil {
		return Handoff{}, err
	}
	var loose Handoff
	for _, snap := range newestFirst {
		isOwn := s.ID != "" && (snap.Session == s.ID || slices.Contains(given, snap.Name))
		isLoose := snap.Session == "" && s.w.Now().Sub(snap.Saved) < looseLife
		if !isOwn && !isLoose {
			continue
		}
		fresh, err := s.isFresh(snap, heir)
		switch {
		case err != nil:
			return Handoff{}, err
		case isOwn && fresh:
			return Handoff{Snapshot: snap, Fresh: true}, nil
		case isOwn:
			return cmp.Or(loose, Handoff{Snapshot: snap}), nil
		case fresh:
			loose = cmp.Or(loose, Handoff{Snapshot: snap, Fresh: true})
		}
	}
	return loose, nil
}

func (s *Set) isFresh(snap *snapshot.Snapshot, heir string) (bool, error) {
	unused, err := s.w.Store.Knows(s.ID, tags.Unused, snap.Name)
	if err != nil || unused {
		return unused, err
	}
	holders, err := s.w.Store.Holders(tags.Restored, snap.Name)
	return !slices.ContainsFunc(holders, func(holder string) bool { return holder != heir }), err
}

// SavedTag is an item that a snapshot took from a tag.
type SavedTag struct {
	ID     string `json:"id"`
	Item   string `json:"item"`
	WasPin bool   `json:"was_pin,omitzero"`
}

// SavedTags is kept beside a snapshot that was built from tags, so that it can follow them.
func (s *Set) SavedTags(snap *snapshot.Snapshot) ledger.Entry[[]SavedTag] {
	return ledger.In[[]SavedTag](ledger.Of(s.w.Dirs, snap.Session), "snapshot-"+transcript.NewID(snap.Name, 0))
}

// followingTags is a snapshot less the items that came from a tag, and are now
// given by another part of the plan or no longer wanted.
func (s *Set) followingTags(snap *snapshot.Snapshot) *snapshot.Snapshot {
	saved, found := s.SavedTags(snap).Load()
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
