package compactgen

import (
	"clamp/compactgen/internal/keeplist"
	"clamp/tags"
)

// Budget is the size of one delivery in UTF-16 units, safely under hookLimit.
const Budget = keeplist.Budget

// SharedBudget is the size of several deliveries that one hook must carry.
const SharedBudget = hookLimit - 100

// How the deliveries start.
const (
	KeepOpening   = keeplist.PinsOpening
	RepackOpening = keeplist.RepackOpening
)

// Fit says how much of a pin a delivery holds.
type Fit string

// The ways that a pin can fit.
const (
	Whole     = Fit(keeplist.Whole)
	Shortened = Fit(keeplist.Shortened)
	Omitted   = Fit(keeplist.Omitted)
)

// Delivery is text for the model, with what became of each tag in it.
type Delivery struct {
	Text  string
	Fits  []Fit // in the order of the tags
	Needs int   // the units that all of it would take, whole
}

// Count is how many of the tags have a fit.
func (d Delivery) Count(fit Fit) (n int) {
	for _, f := range d.Fits {
		if f == fit {
			n++
		}
	}
	return n
}

// Cuts says what does not fit, such as "2 shortened, 1 left out"; or "" if all does.
func (d Delivery) Cuts() string { return keeplist.Cuts(d.Count(Shortened), d.Count(Omitted)) }

// KeepList writes pins as the model gets them.
//
// Deprecated: Session.Plan in package session tells all that a compaction restores.
func KeepList(pins []tags.Tag) Delivery {
	return delivery(keeplist.Pack(keeplist.PinsHeading, pins, Budget))
}

// Repack writes as many rows from the head of the queue as fit whole, or the
// first one shortened. The rest can wait.
func Repack(queue []tags.Tag) Delivery {
	return delivery(keeplist.Head(keeplist.RepackHeading, queue, Budget))
}

func delivery(list keeplist.List) Delivery {
	d := Delivery{Text: list.Text, Needs: list.Needs}
	for _, fit := range list.Fits {
		d.Fits = append(d.Fits, Fit(fit))
	}
	return d
}
