package rewrite

import (
	"errors"
	"slices"
	"strings"

	"clamp/transcript"
)

// Terms are what a prune goes by, beside the DROPs.
type Terms struct {
	// CompactsAt is the size at which the client compacts, in tokens. The budgets follow from it.
	CompactsAt int
	Root       string // the folder that the session works in
	// Tagged holds the ids of the pinned and focus rows, which stay.
	Tagged map[string]bool
	// Recap tells what was said and done before a row, in at most some characters.
	// It leaves out the rows that stay. It is nil if the user wants no recap.
	Recap func(before *transcript.Row, stays map[string]bool, room int) string
	// Retells reports whether Recap reaches back to all that a summary, or an earlier recap, stands for.
	Retells func(*transcript.Row) bool
}

// What a prune leaves, in tokens. Each cold cache costs the same, so it prunes deeply.
const (
	// All of it, unless what must stay is more. A small window gets only a share of itself.
	mostLeft  = 24_000
	leftShare = 7

	// The newest calls, within that.
	leastNewest = 1000
	mostNewest  = 6000
	newestShare = 56

	leastTalk  = 3500
	leastRecap = 2500
	mostRecap  = 5000
)

// pruner holds what the steps of one prune share.
type pruner struct {
	Source
	Terms
	hasEarlierTalk bool // a summary or a recap stands for some
	recapRoom      int
	calls          map[string]*transcript.Row
	standing       standing
	// fixed holds the calls that stay however old they are, and talk those that stay as long as the talk around them.
	fixed, talk map[string]bool
}

var errUnknownContext = errors.New("the transcript does not show this context")

// Prune makes the context that follows a compaction with no summary. It goes in three steps:
//
//  1. The DROPs and the thinking go.
//  2. Old calls go, and each run of them leaves a mark.
//  3. If too much is left, the oldest talk goes, and a recap tells it.
//
// The outcome is unchanged if there is nothing to take out.
func Prune(messages []Placed, choice Choice, terms Terms) (Outcome, error) {
	if !slices.ContainsFunc(messages, func(p Placed) bool { return len(p.Own) > 0 }) {
		return Outcome{}, errUnknownContext
	}
	out := drop(messages, choice, forPrune)
	p := &pruner{Source: choice.Source, Terms: terms, calls: callRows(out.Messages)}
	p.hasEarlierTalk = slices.ContainsFunc(messages, standsForEarlierTalk) || slices.ContainsFunc(messages, p.carriesOldRecap)
	p.standing = standingIn(out.Messages, p.Source)
	p.chooseCalls(out.Messages)

	thinned, shortened := p.thin(out.Messages)
	cut := p.findCut(thinned)
	left := p.fold(thinned, cut)
	out.Folded = slices.ContainsFunc(thinned[:cut], func(m Placed) bool { return isTalk(m) && !p.isAnchored(m) })
	out.Calls = len(p.calls) - len(callRows(left))
	head := note(legend)
	if p.Recap != nil && (cut > 0 || p.hasEarlierTalk) {
		head = p.headWithRecap(thinned[cut:], left)
	}
	out.Messages = slices.Insert(left, 0, head)
	out.Changed = out.Folded || len(out.Removed)+out.Pictured+out.Calls+shortened > 0
	out.Frees = tokensOfAll(messages, p) - tokensOfAll(out.Messages, p)
	return out, check(messages, out.Messages)
}

// isTalk is true for a prompt and for the text of a reply.
func isTalk(message Placed) bool {
	return message.isPrompt() || (message.Role == assistant && message.Text != "")
}

// standsForEarlierTalk is true for a summary, and for the recap of an earlier prune.
func standsForEarlierTalk(message Placed) bool {
	return isSummary(message) || (message.isNote(Opening) && strings.Contains(message.Text, "\n"))
}

// headWithRecap is the first message: what the notes mean, and the recap of all that came before the newer messages.
func (p *pruner) headWithRecap(newer, left []Placed) Placed {
	first := slices.IndexFunc(newer, func(m Placed) bool { return isTalk(m) && len(m.Own) > 0 })
	var before *transcript.Row // nil stands for the end
	if first >= 0 {
		own := newer[first].Own
		before = own[slices.IndexFunc(own, func(row *transcript.Row) bool { return row.Kind != transcript.Context })]
	}
	stays := map[string]bool{}
	for _, row := range (Outcome{Messages: left}).Left() {
		stays[row.ID] = true
	}
	const tenthsOfCharactersPerToken = 33
	recap := p.Recap(before, stays, p.recapRoom*tenthsOfCharactersPerToken/10)
	if recap == "" {
		return note(legend)
	}
	return note(legend + "\n\n" + recap)
}
