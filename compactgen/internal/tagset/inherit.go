package tagset

import (
	"sync"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/tags"
	"clamp/transcript"
)

// handedSnapshot is the fact that a session has taken over a snapshot, by its name.
const handedSnapshot tags.Fact = "handed snapshot"

// Inheritance is what a session takes over, once: from the session that it was
// forked or cleared from, or from clamp-cc. It counts from when the session is
// opened, and is stored with the first write.
type Inheritance struct {
	once      tags.Fact
	parent    string // of a fork
	tags      []tags.Tag
	snapshots []string
	sources   []Source
}

// Inherit looks for all that the session has not taken over yet.
func (s *Set) Inherit() error {
	if err := s.inheritFromParent(ledger.LongestLineage); err != nil {
		return err
	}
	return s.inheritFromLegacy()
}

func (s *Set) inheritFromParent(generations int) error {
	origin, _ := s.Ledger().Origin().Load()
	switch {
	case generations == 0, origin.Source == ledger.Startup:
		return nil
	case origin.Source == ledger.Clear:
		return s.inheritFromCleared(origin.From, generations)
	}
	return s.inheritFromForked(origin, generations)
}

// relative opens another session with all that it has, but reads none of its transcript.
func (s *Set) relative(id string, generations int) (*Set, error) {
	path, _ := s.w.FileOf(id)
	other := Unread(s.w, id, path)
	if err := other.inheritFromParent(generations); err != nil {
		return nil, err
	}
	err := other.Reload()
	other.AddResults()
	return other, err
}

// inheritFromCleared takes the pins and the conversation across a /clear, but only together with a fresh snapshot.
func (s *Set) inheritFromCleared(from string, generations int) error {
	handed, err := s.w.Store.Knows(s.ID, tags.Handed, "")
	if err != nil || handed {
		return err
	}
	cleared, err := s.relative(from, generations-1)
	if err != nil {
		return err
	}
	cleared.place = s.findPlace()
	cleared.place.path = cleared.Index.Path
	shelf, _ := cleared.Snapshots() // the hook for snapshots names broken files
	handoff, err := cleared.HandoffAmong(shelf, s.ID)
	if err != nil {
		return err
	}
	taken := Inheritance{once: tags.Handed}
	if handoff.Fresh {
		taken.tags = outOfContext(cleared.Pins())
		taken.snapshots = []string{handoff.Name}
		if origin, _ := s.Ledger().Origin().Load(); from != "" {
			taken.sources = []Source{{Session: from, At: origin.At}}
		}
	}
	s.Inherited = append(s.Inherited, taken)
	return nil
}

func outOfContext(all []tags.Tag) []tags.Tag {
	for i := range all {
		all[i].State = transcript.Compacted
	}
	return all
}

// inheritFromForked copies the parent's tags and snapshots, if the session is a
// fork. One whose file is not written yet is left for later.
func (s *Set) inheritFromForked(origin ledger.Origin, generations int) error {
	linked, err := s.w.Store.Knows(s.ID, tags.Linked, "")
	if err != nil || linked || transcript.EndOf(s.Index.Path).Last == "" {
		return err
	}
	fork, found := transcript.FindFork(s.Index.Path, s.hasAnythingToPassOn())
	if !found && origin.Source == ledger.Fork {
		fork, found = transcript.FindFork(s.Index.Path, func(string) bool { return true })
	}
	if !found {
		s.noParent = true
		return nil
	}
	parent, err := s.relative(fork.Parent, generations-1)
	if err != nil {
		return err
	}
	taken := Inheritance{once: tags.Linked, parent: fork.Parent}
	taken.snapshots, err = parent.GivenSnapshots()
	if err != nil {
		return err
	}
	taken.sources, err = parent.Sources()
	if err != nil {
		return err
	}
	forked := fork.Time
	if origin.Source == ledger.Fork {
		forked = origin.At
	}
	for _, tag := range parent.Tags() {
		if !s.cameAfter(forked, tag) {
			taken.tags = append(taken.tags, tag)
		}
	}
	s.Inherited = append(s.Inherited, taken)
	return nil
}

// StopLookingForParent makes a search that found no parent the last one, and reports whether there was
// such a search. Only a hook may call it, since others may have a copy of the file, far from its parent.
func (s *Set) StopLookingForParent() bool {
	if !s.noParent {
		return false
	}
	s.noParent = false
	s.Inherited = append(s.Inherited, Inheritance{once: tags.Linked})
	return true
}

// cameAfter reports whether a parent's tag is on what the parent went on to do
// after a fork. A time that is still to come is from a clock that ran fast, and tells nothing.
func (s *Set) cameAfter(forked time.Time, tag tags.Tag) bool {
	later := !forked.IsZero() && tag.Time.After(forked) && !tag.Time.After(s.w.Now())
	return later && !s.hasRecord(tag)
}

func (s *Set) hasRecord(tag tags.Tag) bool {
	if s.Index.Len() > 0 {
		return s.Index.Find(tag.ID) != nil
	}
	const longestCopy = 64 << 20
	if s.forkStart == nil {
		s.forkStart, _ = transcript.OpenWindow(s.Index.Path, 0, longestCopy) // without it, the time decides
	}
	return s.forkStart != nil && s.forkStart.Find(tag.ID) != nil
}

// hasAnythingToPassOn tells the sessions with tags or a snapshot, which are searched first.
func (s *Set) hasAnythingToPassOn() func(id string) bool {
	marked := sync.OnceValue(func() map[string]bool {
		ids := map[string]bool{}
		counts, _ := s.w.Store.Counts() // Reload reports a failure
		for id := range counts {
			ids[id] = true
		}
		shelf, _ := s.Shelf().List()
		for _, snap := range shelf {
			holders, _ := s.w.Store.Holders(tags.Restored, snap.Name)
			for _, id := range holders {
				ids[id] = true
			}
		}
		return ids
	})
	return func(id string) bool { return marked()[id] }
}

// stillInherited is the tags of the inheritances that no process has stored meanwhile.
func (s *Set) stillInherited() (all []tags.Tag, err error) {
	var pending []Inheritance
	for _, one := range s.Inherited {
		stored, err := s.w.Store.Knows(s.ID, one.once, "")
		if err != nil {
			return nil, err
		}
		if !stored {
			pending = append(pending, one)
			all = append(all, one.tags...)
		}
	}
	s.Inherited = pending
	return all, nil
}

// Adopt stores the inheritances.
func (s *Set) Adopt() error {
	for len(s.Inherited) > 0 {
		if err := s.store(s.Inherited[0]); err != nil {
			return err
		}
		s.Inherited = s.Inherited[1:]
	}
	return nil
}

func (s *Set) store(one Inheritance) error {
	// Later the files may not tell this fork's parent from its own forks.
	if origin, _ := s.Ledger().Origin().Load(); origin.Source == ledger.Fork && one.parent != "" {
		origin.From = one.parent
		_ = s.Ledger().Origin().Save(origin) // without it, the files are searched again
	}
	for _, name := range one.snapshots {
		if _, err := s.w.Store.Learn(s.ID, handedSnapshot, name); err != nil {
			return err
		}
	}
	for _, source := range one.sources {
		if err := s.addSource(source); err != nil {
			return err
		}
	}
	_, err := s.w.Store.Adopt(s.ID, one.once, one.tags)
	return err
}
