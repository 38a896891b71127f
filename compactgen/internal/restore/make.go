package restore

import (
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/rewrite"
	"clamp/tags"
	"clamp/transcript"
)

var budgets = map[Kind]int{
	Pins:     keeplist.Budget,
	Snapshot: keeplist.Budget,
	Focus:    6000,
	Queue:    keeplist.Budget,
	Words:    9700,
	Newer:    9700,
}

// lookupLine ends a restore. It is the model's way back to all that is not in it.
const lookupLine = "\n\nTo find anything else that was said or done in this project, run `clamp search WORDS`, then `clamp show ID`."

// Make plans the delivery for an occasion.
func Make(occasion Occasion, stored Stored, context Context) Plan {
	if stored.For.Size == nil {
		stored.For = Claude
	}
	plan := Plan{Occasion: occasion, agent: stored.For.Agent}
	switch occasion {
	case NewSession:
		plan.add(pinsPart(stored, context))
	case Subagent:
		// Pinned output and replies are the parent's working matter.
		stored.Tags = slices.DeleteFunc(slices.Clone(stored.Tags), func(tag tags.Tag) bool { return tag.RowKind != transcript.Prompt })
		plan.add(pinsPart(stored, context))
	case Clear:
		plan.add(pinsPart(stored, context))
		plan.add(snapshotPart(stored, context))
		plan.addHandoffs(stored, context, stored.For.Room)
	case Compaction:
		plan.add(pinsPart(stored, context))
		plan.add(snapshotPart(stored, context))
		plan.add(focusPart(stored, context))
		plan.addRecap(stored, context)
		plan.addLookupLine(stored)
	case Prune:
		plan.add(pinsPart(stored, context))
		plan.add(focusPart(stored, context))
	case NextPrompt:
		plan.addOwedParts(stored, context)
	}
	return plan
}

// NeedsWords reports whether Make would use Stored.Words, which can be slow to read.
func NeedsWords(occasion Occasion, stored Stored, context Context) bool {
	// A prune leaves the talk where it is, and has its own recap of the rest.
	hasThem := strings.Contains(context.Given, rewrite.Opening) || recap.Options{Given: context.Given}.IsGiven()
	lacksThem := occasion == NextPrompt && context.Compacted && !hasThem
	return stored.Config.KeepWords && (occasion == Compaction || lacksThem)
}

func (p *Plan) add(part Part) {
	if part.Text != "" {
		part.Budget = budgets[part.Kind]
		p.Parts = append(p.Parts, part)
	}
}

// addLookupLine goes by the settings and not by the parts, since each hook plans with only its own part read.
func (p *Plan) addLookupLine(stored Stored) {
	carrier := Pins
	if stored.Config.KeepWords {
		carrier = Words
	}
	for i, part := range p.Parts {
		if part.Kind == carrier {
			p.Parts[i].Text += lookupLine
		}
	}
}

// addOwedParts gives all that the model should have and has not, as far as one hook can carry it.
func (p *Plan) addOwedParts(stored Stored, context Context) {
	owed := []Part{pinsPart(stored, context), snapshotPart(stored, context)}
	if context.Compacted {
		owed = append(owed, focusPart(stored, context))
	}
	owed = append(owed, queuePart(stored))
	room := stored.For.Room
	for _, part := range owed {
		room = p.addIfItFits(part, stored.For, room)
	}
	room = p.addHandoffs(stored, context, room)
	if NeedsWords(NextPrompt, stored, context) {
		part, more := owedRecap(Words, stored.journal(stored.Words), recapOptions(stored, context), room)
		p.Waiting = p.Waiting || more
		p.addIfItFits(part, stored.For, room)
	}
	p.Waiting = p.Waiting || len(p.Part(Queue).Items) < len(stored.Queue)
	p.Again = context.Compacted && context.Given == ""
}

// addIfItFits returns the room that is left.
func (p *Plan) addIfItFits(part Part, recipient Recipient, room int) int {
	size := recipient.Size(part.Text)
	switch {
	case size == 0:
	case size > room:
		p.Waiting = true
	default:
		p.add(part)
		return room - size - len("\n\n")
	}
	return room
}
