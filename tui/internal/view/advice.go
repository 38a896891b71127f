package view

import (
	"slices"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/live"
)

const (
	// The work in hand still needs the results of the newest calls.
	recentCalls = 5
	// A DROP that frees less is not worth a line.
	leastWorthDropping = 1000
	// A compaction is worth a line if it frees this share of the context.
	leastShare = 5
)

// step is one line of advice.
type step struct {
	key  string // empty for a line that only informs
	text string
	size string
}

// advice is what would free room. Its figures come from working each prune out.
//
// A summary leaves as much whatever is dropped, and a prune takes old calls out
// anyway. So a DROP is offered only for calls that a prune would keep.
type advice struct {
	client     transcript.Client
	prunes     bool // the session can be pruned
	pruneFrees int
	bulkDrops  []bulkDrop
}

// bulkDrop is some rows that one key drops.
type bulkDrop struct {
	key        string
	noun       string // for one row
	categories []transcript.Category
	rows       []*transcript.Row
	frees      int // beyond what a prune frees anyway
}

// bulkDropKinds leave out edits and subagents' reports, which cannot be had again by asking again.
var bulkDropKinds = []bulkDrop{
	{key: "x", noun: "file read", categories: []transcript.Category{transcript.Reads}},
	{key: "y", noun: "command output", categories: []transcript.Category{transcript.Shell}},
	{key: "z", noun: "other result", categories: []transcript.Category{transcript.Searches, transcript.Web, transcript.MCP}},
}

func (one bulkDrop) describe() string { return plain.Count(len(one.rows), one.noun) }

// steps has the compaction first, and then the bulk drops in the order of their keys. SizeAfter, a summary's, is 0 if it is not known.
func (a advice) steps(context, sizeAfter int) (steps []step) {
	isWorth := func(frees int) bool { return frees > 0 && frees >= context/leastShare }
	switch {
	case a.prunes && isWorth(a.pruneFrees):
		steps = append(steps, step{key: "g", text: "Prune now, keeping the talk", size: "≈" + plain.Tokens(a.pruneFrees)})
	case !a.client.Steerable:
		if sizeAfter > 0 && isWorth(context-sizeAfter) {
			steps = append(steps, step{text: "/compact in " + a.client.Title, size: "≈" + plain.Tokens(context-sizeAfter)})
		}
	case sizeAfter > 0 && isWorth(context-sizeAfter):
		steps = append(steps, step{key: "g", text: "Compact now, to about " + plain.Tokens(sizeAfter), size: "≈" + plain.Tokens(context-sizeAfter)})
		if !a.prunes && isWorth(a.pruneFrees) {
			steps = append(steps, step{text: "or prune: clamp install --prune", size: "≈" + plain.Tokens(a.pruneFrees)})
		}
	}
	for _, one := range a.bulkDrops {
		steps = append(steps, step{key: one.key, text: "Drop " + one.describe() + " too", size: "+" + plain.Tokens(one.frees)})
	}
	return steps
}

// advise works the advice out in the background, and hands it to done.
func advise(s *live.Session, suggestions []compactgen.Suggestion, done func(advice)) action.Action {
	plugin, client := s.Plugin(), transcript.ClientOf(s.Index.Path)
	if !plugin.Prunes && (plugin.Loaded || !client.Steerable) {
		done(advice{client: client}) // no prune is to be had, even with an install
		return nil
	}
	chosen := s.Tags()
	preview := s.PreviewPrune()
	var candidates []*transcript.Row
	if plugin.Prunes {
		candidates = spareCalls(s, suggestions)
	}
	return s.Read(func() action.Func {
		asTagged, err := preview(chosen)
		found := advice{client: client, prunes: plugin.Prunes, pruneFrees: asTagged.Frees}
		for _, one := range bulkDropKinds {
			drops := slices.Clone(chosen)
			for _, row := range candidates {
				if asTagged.Stays[row.ID] && slices.Contains(one.categories, row.Category()) {
					one.rows = append(one.rows, row)
					drops = append(drops, tags.Tag{ID: row.ID, Kind: tags.Drop})
				}
			}
			if len(one.rows) == 0 {
				continue
			}
			withDrops, _ := preview(drops) // one that fails frees nothing
			if one.frees = withDrops.Frees - asTagged.Frees; one.frees >= leastWorthDropping {
				found.bulkDrops = append(found.bulkDrops, one)
			}
		}
		return func() action.Action {
			done(found)
			return action.Fail(err)
		}
	})
}

// spareCalls are the untagged calls that have ended, and are outdated or not among the newest.
func spareCalls(s *live.Session, suggestions []compactgen.Suggestion) (spare []*transcript.Row) {
	outdated := map[string]bool{}
	for _, suggestion := range suggestions {
		outdated[suggestion.Row.ID] = suggestion.Kind == tags.Drop
	}
	calls := 0
	for _, row := range slices.Backward(s.Index.Live()) {
		if row.Kind != transcript.Tool {
			continue
		}
		calls++
		if s.Tag(row.ID).Kind == tags.None && !row.Unfinished() && (calls > recentCalls || outdated[row.ID]) {
			spare = append(spare, row)
		}
	}
	return spare
}
