package view

import (
	"cmp"
	"fmt"
	"slices"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/live"
)

const (
	// The work in hand still needs the results of the newest calls.
	recentCalls = 5
	// A DROP that frees less is not worth a line.
	leastWorthDropping = 1000
)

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

func (one sweep) describe() string {
	if len(one.rows) == 1 {
		return "1 " + one.noun
	}
	return fmt.Sprintf("%d %ss", len(one.rows), one.noun)
}
