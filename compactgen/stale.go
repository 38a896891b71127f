package compactgen

import (
	"slices"

	"clamp/tags"
	"clamp/transcript"
)

// Suggestion is a tag that the user may want.
type Suggestion struct {
	Row     *transcript.Row
	Kind    tags.Kind
	Excerpt string
	Reason  string // for a DROP one of four fixed texts, by which drops can be grouped
}

const (
	readAgain    = "the file was read again later"
	editedLater  = "the file was edited later"
	passedLater  = "it failed, and passed later"
	printedAgain = "the same output comes again later"

	// worthDropping is the shortest repeated output to suggest, in bytes: "ok" repeats too, and costs nothing.
	worthDropping = 200
)

// FindStale suggests a DROP for each live row that a later one has made
// useless. Output gives a tool row's result.
func FindStale(live []*transcript.Row, output func(*transcript.Row) string) []Suggestion {
	later := laterCalls{
		replaced: map[string]string{},
		passed:   map[string]bool{},
		printed:  map[string]bool{},
	}
	var stale []Suggestion
	for _, row := range slices.Backward(live) {
		// A call whose outcome is not known proves nothing about the calls before it.
		if row.Kind != transcript.Tool || row.Cleared || row.Unfinished() {
			continue
		}
		reason := later.supersede(row)
		if row.Category() != transcript.Edits {
			repeated := later.repeat(output(row))
			if repeated && reason == "" {
				reason = printedAgain
			}
		}
		if reason != "" {
			stale = append(stale, Suggestion{Row: row, Kind: tags.Drop, Reason: reason})
		}
	}
	slices.Reverse(stale)
	return stale
}

// laterCalls is what is known of the calls after a row.
type laterCalls struct {
	replaced map[string]string // by path, why an earlier read is stale
	passed   map[string]bool   // by command
	printed  map[string]bool   // by output
}

// supersede says why later calls have made a row useless, and adds the row to them.
func (l laterCalls) supersede(row *transcript.Row) (reason string) {
	subject := row.Subject()
	switch category := row.Category(); {
	case category == transcript.Shell:
		if !row.Failed {
			l.passed[subject] = true
		} else if l.passed[subject] {
			return passedLater
		}
	case row.Failed:
	case category == transcript.Edits:
		l.replaced[subject] = editedLater
	case category == transcript.Reads:
		reason = l.replaced[subject]
		if !row.Partial {
			l.replaced[subject] = readAgain
		}
	}
	return reason
}

// repeat reports whether a later call printed the same, and adds the output to theirs.
func (l laterCalls) repeat(output string) bool {
	if len(output) < worthDropping {
		return false
	}
	repeated := l.printed[output]
	l.printed[output] = true
	return repeated
}
