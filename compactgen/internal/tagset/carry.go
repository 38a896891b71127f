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

	earlier []time.Time
}

// Times is each time that the session was carried, the earliest first.
func (s Source) Times() []time.Time { return append(slices.Clone(s.earlier), s.At) }

func (s *Set) addSource(source Source) error {
	for _, at := range source.Times() {
		if _, err := s.w.Store.Learn(s.ID, carriedFact, source.Session+" "+at.UTC().Format(time.RFC3339Nano)); err != nil {
			return err
		}
	}
	return nil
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
	times := map[string][]time.Time{}
	for _, subject := range subjects {
		session, stamp, _ := strings.Cut(subject, " ")
		at, _ := time.Parse(time.RFC3339Nano, stamp)
		times[session] = append(times[session], at)
	}
	for _, one := range s.Inherited {
		for _, source := range one.sources {
			times[source.Session] = append(times[source.Session], source.Times()...)
		}
	}
	for session, all := range times {
		slices.SortFunc(all, time.Time.Compare)
		all = slices.CompactFunc(all, time.Time.Equal)
		last := len(all) - 1
		sources = append(sources, Source{Session: session, At: all[last], earlier: all[:last]})
	}
	slices.SortFunc(sources, func(a, b Source) int { return cmp.Or(a.At.Compare(b.At), strings.Compare(a.Session, b.Session)) })
	return sources, err
}

// Other opens another session with all its tags, but reads none of its transcript.
func (s *Set) Other(id string) (*Set, error) { return s.relative(id, ledger.LongestLineage) }
