package rewrite

import (
	"slices"
	"strings"

	"clamp/compactgen/internal/recap"
	"clamp/transcript"
)

// thinner takes the old calls out of a list, and whatever else is traffic and not talk.
type thinner struct {
	*pruner
	list      list
	run       run // the calls that went since the last mark
	after     []Placed
	outputs   map[string]string // by the call's id
	toCome    int               // how many calls are still to go
	shortened int
}

// thin also counts the messages that it has made shorter.
func (p *pruner) thin(messages []Placed) (thinned []Placed, shortened int) {
	t := &thinner{pruner: p, outputs: map[string]string{}, toCome: len(p.calls) - len(p.talk)}
	for _, message := range messages {
		for _, result := range message.Results {
			t.outputs[result.ID] = result.Text
		}
	}
	prompts := 0
	newestFrom := len(messages)
	for ; newestFrom > 0 && prompts < newestExchanges; newestFrom-- {
		if messages[newestFrom-1].isPrompt() {
			prompts++
		}
	}
	for i, message := range messages {
		ids := message.callIDs()
		switch {
		case len(ids) > 0 && !p.talk[ids[0]]:
			t.removeCalls(message)
		case t.isSpent(message):
			t.leaveOut(message)
		case message.isNote(keptOpening):
			t.keep(t.standing.fit(message, t.standing.notes[message.Text]))
		case t.isLongNotice(message) && slices.ContainsFunc(messages[i:], func(m Placed) bool { return m.Role == assistant }):
			t.keep(shortenedNote(longestOf(message.Own), t))
			t.shortened++
			t.detach(message)
		case t.carriesOldRecap(message), i < newestFrom && t.carriesWeight(message):
			t.shed(message)
		default:
			t.keep(message)
		}
	}
	t.endRun()
	return t.list.finish(), t.shortened
}

// isSpent is true for what an earlier compaction left, and this one replaces.
func (t *thinner) isSpent(message Placed) bool {
	isLeftover := func(row *transcript.Row) bool { return t.Traits(row).Use == transcript.Compacting }
	switch {
	case message.isNote(Opening), isSummary(message):
		return !t.isAnchored(message)
	case message.isNote(keptOpening):
		return t.standing.notes[message.Text] == nothing
	}
	return len(message.Own) > 0 && !message.isPrompt() && slices.ContainsFunc(message.Own, isLeftover)
}

func isSummary(message Placed) bool {
	return slices.ContainsFunc(message.Own, func(row *transcript.Row) bool { return row.Kind == transcript.Summary })
}

// isLongNotice is true for a long report, or the long output of a command that the user ran.
func (t *thinner) isLongNotice(message Placed) bool {
	const longest = 800 // tokens
	if len(message.Own) == 0 || len(message.Results) > 0 || message.isNote(noteOpening) || t.isAnchored(message) {
		return false
	}
	isMore := func(row *transcript.Row) bool { return row.Kind != transcript.Context || t.Traits(row).Keeps != "" }
	return !slices.ContainsFunc(message.Own, isMore) && transcript.Estimate(message.Text) > longest
}

func longestOf(rows []*transcript.Row) *transcript.Row {
	return slices.MaxFunc(rows, func(a, b *transcript.Row) int { return a.Tokens - b.Tokens })
}

// carriesOldRecap is true for a message on which a hook has restored, or carried over, the talk that the new recap tells.
func (p *pruner) carriesOldRecap(message Placed) bool {
	return p.Recap != nil && slices.ContainsFunc(message.Attached, func(row *transcript.Row) bool {
		return row.FromHook() && recap.IsRecap(p.Text(row))
	})
}

// carriesWeight is true for a message with large attachments that have served their turn, such as an @file.
func (t *thinner) carriesWeight(message Placed) bool {
	const heavy = 1500 // tokens
	weight := 0
	for _, row := range message.Attached {
		isClamps := row.FromHook() && strings.HasPrefix(row.Label, "clamp ") // pins, a snapshot, or rows that were sent back
		if !isClamps && !row.FromUser() && !t.standing.has(row) && t.Traits(row).Use != transcript.Roster {
			weight += row.Tokens
		}
	}
	return weight > heavy
}

// shed builds a message again without its attachments, if nothing else is lost by that.
func (t *thinner) shed(message Placed) {
	// A result's text does not show the tools that it loads.
	loads := func(result Result) bool { return t.Traits(t.calls[result.ID]).Use == transcript.Loader }
	hasMoreThanText := message.isBlank() || len(message.Calls) > 0 || slices.ContainsFunc(message.Results, loads) || hasPicture(message, t.calls, t)
	if hasMoreThanText || t.carriesTagged(message) {
		t.keep(message)
		return
	}
	t.keep(builtAgain(message.Message, message.Own))
	t.shortened++
	t.detach(message)
}

func (t *thinner) removeCalls(message Placed) {
	for _, call := range message.Calls {
		t.toCome--
		t.run.add(t.calls[call.ID], t.outputs[call.ID], t.toCome)
	}
	for _, row := range message.Own {
		if row.FromUser() {
			t.restate(row)
		}
	}
	t.leaveOut(message)
}

func (t *thinner) leaveOut(message Placed) {
	t.list.skip(message)
	t.detach(message)
}

// detach keeps what matters of a message's attachments.
func (t *thinner) detach(message Placed) {
	for _, row := range message.Attached {
		switch {
		case row.FromUser():
			t.restate(row)
		case t.standing.rows[row] != nothing:
		case row.Category() == transcript.Subagents:
			t.after = append(t.after, shortenedNote(row, t))
		case row.Category() == transcript.Reads:
			t.after = append(t.after, note("[clamp removed the attached file "+quoted(row.Label, pathUnits)+" (`clamp show "+row.ID+"`).]"))
		}
	}
	t.after = append(t.after, t.rescued(message)...)
}

func (t *thinner) restate(row *transcript.Row) {
	if said := t.Text(row); said != "" {
		t.after = append(t.after, rebuilt(user, said, row))
	}
	// Words that were typed in the middle of a run stand between its two halves.
	t.endRun()
}

func (t *thinner) keep(message Placed) {
	if t.list.isOpenBefore(message) {
		t.endRun()
	}
	t.list.add(message)
}

func (t *thinner) endRun() {
	if len(t.run.calls) > 0 {
		t.list.hold(note(t.run.mark(t, t.Root)))
	}
	t.list.hold(t.after...)
	t.run, t.after = run{}, nil
}
