package restore

import (
	"strings"
	"time"

	"clamp/compactgen/internal/keeplist"
	"clamp/transcript/plain"
)

// Notice tells the user in a line what the plan gives; "" if that is no news.
func (p Plan) Notice(now time.Time, freshSnapshot bool) string {
	var given []string
	var sentences []string
	for _, part := range p.Parts {
		switch {
		case part.Kind == Queue:
			sentences = append(sentences, "clamp sent back "+part.Describe()+".")
		case part.Describe() == "":
		case part.Kind != Snapshot:
			given = append(given, part.Describe())
		case p.Occasion == NextPrompt:
			given = append(given, "the snapshot")
		case freshSnapshot:
			given = append(given, "the snapshot saved "+plain.Age(now.Sub(part.Items[0].Time)))
		}
	}
	if len(given) > 0 {
		sentences = append([]string{p.sentence(list(given))}, sentences...)
	}
	if p.Waiting {
		sentences = append(sentences, "More will go with the next prompt.")
	}
	return strings.Join(sentences, " ")
}

func (p Plan) sentence(given string) string {
	switch {
	case p.Again:
		return "clamp restored " + given + " again: the context did not hold that."
	case p.Occasion == NextPrompt, p.Occasion == NewSession:
		return "clamp gave " + p.agent + " " + given + "."
	}
	return "clamp restored " + given
}

// Describe counts what a part holds: "12 messages of yours (1 shortened), 5 edited files".
func (p Part) Describe() string {
	var counts []string
	switch {
	case p.Kind == Pins:
		counts = append(counts, plain.Count(p.Given(), "pin"))
	case p.Kind == Focus:
		counts = append(counts, plain.Count(p.Given(), "focus row"))
	case p.Kind == Queue:
		counts = append(counts, plain.Count(p.Given(), "row"))
	case p.Kind == Snapshot:
		counts = append(counts, "the snapshot")
	case p.Given()+p.Count(keeplist.Omitted) > 0:
		counts = append(counts, plain.Count(p.Given(), "message")+" of yours")
	}
	if cuts := p.Cuts(); cuts != "" && len(counts) > 0 {
		counts[0] += " (" + cuts + ")"
	}
	if p.answers > 0 {
		counts = append(counts, plain.Count(p.answers, "answer"))
	}
	if len(p.Files) > 0 {
		counts = append(counts, plain.Count(len(p.Files), "edited file"))
	}
	if len(p.Commands) > 0 {
		counts = append(counts, plain.Count(len(p.Commands), "command"))
	}
	return strings.Join(counts, ", ")
}

func list(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
