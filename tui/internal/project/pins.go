package project

import (
	"cmp"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
)

// Pin is a pin of the project, or of some of its sessions.
type Pin struct {
	Stored   session.Pin
	Words    string            // what the user would say that it says
	Sessions []transcript.File // those that hold it as their own, the newest first
	Alike    []int             // the places in the list of the pins that resemble it

	folder string
}

// Pins lists the pins of a folder's project, and then those of its sessions, which come newest first.
// A pin that a fork or a handoff has copied comes once.
func Pins(w *session.Workspace, folder string, files []transcript.File) ([]Pin, error) {
	whole, err := w.ForProject(folder)
	if err != nil {
		return nil, err
	}
	counts, err := w.Store.Counts()
	if err != nil {
		return nil, err
	}
	list := pinList{folder: folder, places: map[[2]string]int{}}
	for _, pin := range whole.AllPins() {
		list.add(pin)
	}
	for _, file := range files {
		if counts[file.ID()].Pins == 0 {
			continue
		}
		own, err := w.Store.List(file.ID(), tags.Tagged)
		if err != nil {
			return nil, err
		}
		for _, tag := range tags.Only(tags.Pin, own) {
			pin := list.add(session.Pin{Tag: tag})
			pin.Sessions = append(pin.Sessions, file)
		}
	}
	flagAlike(list.pins)
	return list.pins, nil
}

type pinList struct {
	folder string
	pins   []Pin
	places map[[2]string]int // by id and words, since a copy that was edited keeps its id
}

// add returns the pin's entry, which may be an earlier one. It is valid until the next call.
func (l *pinList) add(pin session.Pin) *Pin {
	words := cmp.Or(pin.Excerpt, pin.Text, pin.Label)
	key := [2]string{pin.ID, words}
	if _, listed := l.places[key]; !listed {
		l.places[key] = len(l.pins)
		l.pins = append(l.pins, Pin{Stored: pin, Words: words, folder: l.folder})
	}
	return &l.pins[l.places[key]]
}

func flagAlike(pins []Pin) {
	texts := make([]string, len(pins))
	for i, pin := range pins {
		texts[i] = pin.Words
	}
	for i, alike := range session.Alike(texts) {
		pins[i].Alike = alike
	}
}

// Remove takes the pin out of the project, and out of every session that holds it.
func (p Pin) Remove(w *session.Workspace) error {
	if p.Stored.ForProject {
		whole, err := w.ForProject(p.folder)
		if err != nil {
			return err
		}
		if err := whole.Mark(session.Edit{Kind: tags.None}, p.Stored.Row()); err != nil {
			return err
		}
	}
	for _, file := range p.Sessions {
		s, err := p.holder(w, file)
		if err != nil {
			return err
		}
		if err := s.Mark(session.Edit{Kind: tags.None}, p.Stored.Row()); err != nil {
			return err
		}
	}
	return nil
}

// Promote makes a pin of some sessions a pin of the project.
func (p Pin) Promote(w *session.Workspace) error {
	if p.Stored.ForProject {
		return nil
	}
	s, err := p.holder(w, p.Sessions[0])
	if err != nil {
		return err
	}
	return s.Promote(true, p.Stored.ID)
}

// holder opens a session for its tags, which outlast its transcript.
func (p Pin) holder(w *session.Workspace, file transcript.File) (*session.Session, error) {
	if s, err := w.WithoutFile(file.ID(), p.folder); s != nil {
		return s, err
	}
	return w.Preview(file.Path)
}
