package session

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/tags"
	"clamp/transcript"
)

// How a session can begin, as the client names it.
const (
	sourceStartup = "startup"
	sourceClear   = "clear"
	sourceFork    = "fork"
	sourceCompact = "compact"
)

// handedSnapshot is the fact that a session has taken over a snapshot, by its name.
const handedSnapshot tags.Fact = "handed snapshot"

// inheritance is what a session takes over, once: from the session that it was
// forked or cleared from, or from clamp-cc. It counts from when the session is
// opened, and is stored with the first write.
type inheritance struct {
	once      tags.Fact
	parent    string // of a fork
	tags      []tags.Tag
	snapshots []string
}

// longestLineage bounds how many unlinked forks of forks are followed.
const longestLineage = 8

// inherit looks for all that the session has not taken over yet.
func (s *Session) inherit() error {
	if err := s.inheritFromParent(longestLineage); err != nil {
		return err
	}
	return s.inheritFromLegacy()
}

func (s *Session) inheritFromParent(generations int) error {
	origin, _ := s.ledger().Origin().Load()
	switch {
	case generations == 0, origin.Source == sourceStartup:
		return nil
	case origin.Source == sourceClear:
		return s.inheritFromCleared(origin.From, generations)
	}
	return s.inheritFromForked(origin, generations)
}

// relative opens another session with all that it has, but reads none of its transcript.
func (w *Workspace) relative(id string, generations int) (*Session, error) {
	path, _ := w.fileOf(id)
	s := w.sessionInHook(id, path)
	if err := s.inheritFromParent(generations); err != nil {
		return nil, err
	}
	return s, s.Reload()
}

// inheritFromCleared takes the pins across a /clear, but only together with a fresh snapshot.
func (s *Session) inheritFromCleared(from string, generations int) error {
	handed, err := s.w.Store.Knows(s.ID, tags.Handed, "")
	if err != nil || handed {
		return err
	}
	cleared, err := s.w.relative(from, generations-1)
	if err != nil {
		return err
	}
	cleared.place = s.findPlace()
	cleared.place.path = cleared.Index.Path
	shelf, _ := cleared.Snapshots() // the hook for snapshots names broken files
	handoff, err := cleared.handoffAmong(shelf, s.ID)
	if err != nil {
		return err
	}
	taken := inheritance{once: tags.Handed}
	if handoff.Fresh {
		taken.tags = outOfContext(cleared.Pins())
		taken.snapshots = []string{handoff.Name}
	}
	s.inherited = append(s.inherited, taken)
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
func (s *Session) inheritFromForked(origin ledger.Origin, generations int) error {
	linked, err := s.w.Store.Knows(s.ID, tags.Linked, "")
	if err != nil || linked || transcript.EndOf(s.Index.Path).Last == "" {
		return err
	}
	fork, found := transcript.FindFork(s.Index.Path, s.hasAnythingToPassOn())
	if !found && origin.Source == sourceFork {
		fork, found = transcript.FindFork(s.Index.Path, func(string) bool { return true })
	}
	if !found {
		// Only a hook is sure to have the session's own file, and not a copy far from its parent.
		if s.inHook && generations == longestLineage {
			s.inherited = append(s.inherited, inheritance{once: tags.Linked})
			s.orphaned = origin.Source == sourceFork
		}
		return nil
	}
	parent, err := s.w.relative(fork.Parent, generations-1)
	if err != nil {
		return err
	}
	taken := inheritance{once: tags.Linked, parent: fork.Parent}
	taken.snapshots, err = parent.givenSnapshots()
	if err != nil {
		return err
	}
	forked := fork.Time
	if origin.Source == sourceFork {
		forked = origin.At
	}
	for _, tag := range parent.Tags() {
		if !s.cameAfter(forked, tag) {
			taken.tags = append(taken.tags, tag)
		}
	}
	s.inherited = append(s.inherited, taken)
	return nil
}

// cameAfter reports whether a parent's tag is on what the parent went on to do
// after a fork. A time that is still to come is from a clock that ran fast, and tells nothing.
func (s *Session) cameAfter(forked time.Time, tag tags.Tag) bool {
	later := !forked.IsZero() && tag.Time.After(forked) && !tag.Time.After(s.w.Now())
	return later && !s.hasRecord(tag)
}

func (s *Session) hasRecord(tag tags.Tag) bool {
	if !s.inHook {
		return s.Index.Find(tag.ID) != nil
	}
	const longestCopy = 64 << 20
	if s.copied == nil {
		s.copied, _ = transcript.OpenWindow(s.Index.Path, 0, longestCopy) // without it, the time decides
	}
	return s.copied != nil && s.copied.Find(tag.ID) != nil
}

// hasAnythingToPassOn tells the sessions with tags or a snapshot, which are searched first.
func (s *Session) hasAnythingToPassOn() func(id string) bool {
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
func (s *Session) stillInherited() (all []tags.Tag, err error) {
	var pending []inheritance
	for _, one := range s.inherited {
		stored, err := s.w.Store.Knows(s.ID, one.once, "")
		if err != nil {
			return nil, err
		}
		if !stored {
			pending = append(pending, one)
			all = append(all, one.tags...)
		}
	}
	s.inherited = pending
	return all, nil
}

// adopt stores the inheritances.
func (s *Session) adopt() error {
	for len(s.inherited) > 0 {
		if err := s.store(s.inherited[0]); err != nil {
			return err
		}
		s.inherited = s.inherited[1:]
	}
	return nil
}

func (s *Session) store(one inheritance) error {
	// Later the files may not tell this fork's parent from its own forks.
	if origin, _ := s.ledger().Origin().Load(); origin.Source == sourceFork && one.parent != "" {
		origin.From = one.parent
		_ = s.ledger().Origin().Save(origin) // without it, the files are searched again
	}
	for _, name := range one.snapshots {
		if _, err := s.w.Store.Learn(s.ID, handedSnapshot, name); err != nil {
			return err
		}
	}
	_, err := s.w.Store.Adopt(s.ID, one.once, one.tags)
	return err
}

// Inherit gives the session at path a copy of its parent's tags and its snapshots, if it is a
// fork and has not had them. A fork whose file is not written yet is left for later.
//
// Deprecated: an open Session has its parent's tags, and stores them with its first write.
func (w *Workspace) Inherit(path string) error {
	s := w.sessionInHook(transcript.IDOf(path), path)
	if err := s.inheritFromParent(longestLineage); err != nil {
		return err
	}
	return s.adopt()
}

// Carry copies another session's pins and its latest snapshot into this one.
// The model gets them with the next prompt. It returns how many pins there were.
func (s *Session) Carry(from *Session) (pins int, withSnapshot bool, err error) {
	if from.ID == s.ID {
		return 0, false, fmt.Errorf("%s is this very session", s.ID)
	}
	handoff, _ := from.Handoff() // a broken file is no reason to leave the pins
	var c change
	c.session.Put = slices.DeleteFunc(outOfContext(from.Pins()), func(pin tags.Tag) bool { return s.Tag(pin.ID).Kind == tags.Pin })
	if err := s.edit(c); err != nil || handoff.Snapshot == nil {
		return from.totals.Pins, false, err
	}
	if err := s.prepareToWrite(); err != nil {
		return 0, false, err
	}
	_, err = s.w.Store.Learn(s.ID, handedSnapshot, handoff.Name)
	return from.totals.Pins, true, err
}
