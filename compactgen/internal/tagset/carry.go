package tagset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/tags"
)

// carriedFact says that a session goes on from another. It holds no text, so a
// DROP in the other session still counts, and forgetting that one leaves nothing behind.
const carriedFact tags.Fact = "carried"

// A Source is a session that was carried into this one.
type Source struct {
	Session string
	At      time.Time // what it did later does not come along
}

func (s *Set) addSource(source Source) error {
	_, err := s.w.Store.Learn(s.ID, carriedFact, source.Session+" "+source.At.UTC().Format(time.RFC3339Nano))
	return err
}

// Carry copies another session's pins and its latest snapshot into this one, and notes that its recap
// is to come too. The model gets them with the next prompt. It returns how many pins there were.
func (s *Set) Carry(from *Set) (pins int, withSnapshot bool, err error) {
	if from.ID == s.ID {
		return 0, false, fmt.Errorf("%s is this very session", s.ID)
	}
	handoff, _ := from.Handoff() // a broken file is no reason to leave the pins
	var c Change
	c.Session.Put = slices.DeleteFunc(outOfContext(from.Pins()), func(pin tags.Tag) bool { return s.Tag(pin.ID).Kind == tags.Pin })
	if err := s.Edit(c); err != nil {
		return 0, false, err
	}
	if err := s.PrepareToWrite(); err != nil {
		return 0, false, err
	}
	if err := s.addSource(Source{Session: from.ID, At: s.w.Now()}); err != nil {
		return 0, false, err
	}
	if handoff.Snapshot == nil {
		return len(from.Pins()), false, nil
	}
	_, err = s.w.Store.Learn(s.ID, handedSnapshot, handoff.Name)
	return len(from.Pins()), true, err
}

// Sources lists the sessions that were carried into this one, the earliest first, and each as it was last carried.
func (s *Set) Sources() (sources []Source, err error) {
	subjects, err := s.w.Store.Subjects(s.ID, carriedFact)
	for _, subject := range subjects {
		session, stamp, _ := strings.Cut(subject, " ")
		at, _ := time.Parse(time.RFC3339Nano, stamp)
		sources = append(sources, Source{Session: session, At: at})
	}
	for _, one := range s.Inherited {
		sources = append(sources, one.sources...)
	}
	slices.SortFunc(sources, func(a, b Source) int { return cmp.Or(strings.Compare(a.Session, b.Session), b.At.Compare(a.At)) })
	sources = slices.CompactFunc(sources, func(a, b Source) bool { return a.Session == b.Session })
	slices.SortStableFunc(sources, func(a, b Source) int { return a.At.Compare(b.At) })
	return sources, err
}

// Other opens another session with all its tags, but reads none of its transcript.
func (s *Set) Other(id string) (*Set, error) { return s.relative(id, ledger.LongestLineage) }
