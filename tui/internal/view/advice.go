package view

import (
	"cmp"
	"slices"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/live"
)

const (
	// The work in hand still needs the results of the newest calls.
	recentCalls = 5
	// A DROP that frees less is not worth a line.
	leastWorthDropping = 1000
)

// sweepKeys carry out the sweeps that free most.
var sweepKeys = []string{"x", "y", "z"}

// step is one line of advice.
type step struct {
	key    string
	text   string
	size   string
	tokens int
}

// advise lists what is worth doing, with what frees most first. SizeAfter is 0 if it is not known.
func advise(context, sizeAfter int, sweeps []sweep) (steps []step) {
	// A summary loses detail, so it has to free more than a DROP does.
	const leastShare = 5
	if freed := context - sizeAfter; sizeAfter > 0 && freed >= context/leastShare {
		text := "Compact now, to about " + plain.Tokens(sizeAfter)
		steps = append(steps, step{key: "g", text: text, size: "≈" + plain.Tokens(freed), tokens: freed})
	}
	for i, one := range sweeps {
		steps = append(steps, step{key: sweepKeys[i], text: "Drop " + one.describe(), size: plain.Tokens(one.tokens), tokens: one.tokens})
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.tokens, a.tokens) })
	return steps
}

// sweep is some rows that one key drops.
type sweep struct {
	noun   string // for one row
	rows   []*transcript.Row
	tokens int
}

// sweepNouns leave out edits and subagents' reports, which cannot be had again by asking again.
var sweepNouns = map[transcript.Category]string{
	transcript.Reads:    "old file read",
	transcript.Searches: "old search result",
	transcript.Shell:    "old command output",
	transcript.Web:      "old web page",
	transcript.MCP:      "old MCP result",
}

// sweeps groups the untagged results that could go, the largest group first. No row is in two.
func sweeps(s *live.Session, suggestions []compactgen.Suggestion) []sweep {
	outdated := map[string]bool{}
	for _, suggestion := range suggestions {
		outdated[suggestion.Row.ID] = suggestion.Kind == tags.Drop
	}
	var all []sweep
	add := func(noun string, row *transcript.Row) {
		i := slices.IndexFunc(all, func(one sweep) bool { return one.noun == noun })
		if i < 0 {
			i = len(all)
			all = append(all, sweep{noun: noun})
		}
		all[i].rows = append(all[i].rows, row)
		all[i].tokens += row.Tokens
	}
	calls := 0
	for _, row := range slices.Backward(s.Index.Live()) {
		if row.Kind != transcript.Tool {
			continue
		}
		calls++
		noun := sweepNouns[row.Category()]
		switch {
		case row.Cleared || s.Tag(row.ID).Kind != tags.None:
		case outdated[row.ID]:
			add("outdated result", row)
		case calls > recentCalls && noun != "":
			add(noun, row)
		}
	}
	all = slices.DeleteFunc(all, func(one sweep) bool { return one.tokens < leastWorthDropping })
	slices.SortStableFunc(all, func(a, b sweep) int { return cmp.Compare(b.tokens, a.tokens) })
	return all
}

func (one sweep) describe() string { return plain.Count(len(one.rows), one.noun) }
