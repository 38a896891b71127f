// Package keeplist writes tagged rows as text for the model, within a budget,
// and recognises them in text that was delivered.
package keeplist

import (
	"fmt"
	"strings"

	"clamp/tags"
	"clamp/transcript/plain"
)

// Sizes in UTF-16 units.
const (
	// Budget is the room of one list.
	Budget = 9000
	// shortestUnits is the least of a shortened row's note and text together.
	shortestUnits = 200
	// tailUnits is kept for the count of the rows that are left out.
	tailUnits = 250
)

// How the lists start. Transcripts hold these, so they must not change.
const (
	PinsOpening   = "clamp Keep List:"
	RepackOpening = "clamp repack:"
)

// The lists' first lines.
const (
	PinsHeading   = PinsOpening + " the user pinned these earlier in this work. They still hold, and are given word for word."
	RepackHeading = RepackOpening + " these left the context in a compaction, and are brought back as they were."
)

// Fit says how much of an item some text holds.
type Fit string

// The ways that an item can fit.
const (
	Whole     Fit = "whole"
	Shortened Fit = "shortened"
	Omitted   Fit = "left out"
)

// List is text for the model, with what became of each tag in it.
type List struct {
	Text  string
	Fits  []Fit // in the order of the tags
	Needs int   // the units that all of it would take, whole
}

// Size is the units that a tag takes in a list, whole.
func Size(tag tags.Tag) int { return plain.Units(statement(tag, allRoom)) }

// Pack writes tags under a heading. Over the budget, it shortens them from the
// bottom up, and only then leaves some out, also from the bottom.
func Pack(heading string, all []tags.Tag, budget int) List {
	if len(all) == 0 {
		return List{}
	}
	list := List{Fits: make([]Fit, len(all)), Needs: plain.Units(heading)}
	shortest := make([]int, len(all))
	least := plain.Units(heading)
	for i, tag := range all {
		size := Size(tag)
		shortest[i] = min(size, plain.Units(statement(tag, shortestUnits)))
		list.Needs += size
		least += shortest[i]
	}
	count := len(all)
	if least > budget {
		budget -= tailUnits
	}
	for least > budget && count > 0 {
		count--
		least -= shortest[count]
		list.Fits[count] = Omitted
	}

	// What is left when all are at their shortest goes to the top ones first.
	spare := budget - least
	var text strings.Builder
	text.WriteString(heading)
	for i, tag := range all[:count] {
		given := statement(tag, allRoom)
		list.Fits[i] = Whole
		if plain.Units(given) > shortest[i]+spare {
			given = shorten(tag, shortest[i]+spare)
			list.Fits[i] = Shortened
			spare = 0
		} else {
			spare -= plain.Units(given) - shortest[i]
		}
		text.WriteString(given)
	}
	list.Text = text.String() + leftOut(all[count:])
	return list
}

// Head writes as many tags from the head of a queue as fit whole, or the first one shortened.
func Head(heading string, queue []tags.Tag, budget int) List {
	size := plain.Units(heading)
	for i, tag := range queue {
		size += Size(tag)
		if size > budget && i > 0 {
			return Pack(heading, queue[:i], budget)
		}
	}
	return Pack(heading, queue, budget)
}

// leftOut names only the first few, so that names never take the room of rows.
func leftOut(omitted []tags.Tag) string {
	const mostNamed = 5
	if len(omitted) == 0 {
		return ""
	}
	text := fmt.Sprintf("\n\n%d left out for lack of room. Each command prints one whole:", len(omitted))
	for _, tag := range omitted[:min(len(omitted), mostNamed)] {
		text += "\nclamp show " + tag.ID
	}
	if len(omitted) > mostNamed {
		text += fmt.Sprintf("\nFor %d more, see `clamp pins list`.", len(omitted)-mostNamed)
	}
	return text
}

// shorten fits a statement into size, or makes it as short as one may be.
func shorten(tag tags.Tag, size int) string {
	for room := size; ; {
		text := statement(tag, max(room, shortestUnits))
		excess := plain.Units(text) - size
		if excess <= 0 || room <= shortestUnits {
			return text
		}
		room -= excess
	}
}

// Cuts says what does not fit, such as "2 shortened, 1 left out"; or "" if all does.
func Cuts(shortened, omitted int) string {
	var parts []string
	if shortened > 0 {
		parts = append(parts, fmt.Sprintf("%d %s", shortened, Shortened))
	}
	if omitted > 0 {
		parts = append(parts, fmt.Sprintf("%d %s", omitted, Omitted))
	}
	return strings.Join(parts, ", ")
}
