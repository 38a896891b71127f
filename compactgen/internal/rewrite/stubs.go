package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
)

const (
	// The work in hand needs the results of the last calls, unless the talk has moved on since.
	recentCalls     = 5
	recentExchanges = 2

	// stubTokens is about what a stub takes. A result must be well over that to be worth one.
	stubTokens         = 45
	leastWorthStubbing = 3 * stubTokens
)

// Results that are part of the talk, or that the client reads to know which tools are loaded.
var neverStubbed = []string{"AskUserQuestion", "ExitPlanMode", "ToolSearch"}

// Stubs picks the calls whose results a prune replaces. Spared says which rows must stay as they are.
func Stubs(live []*transcript.Row, spared func(*transcript.Row) bool) (stubs []*transcript.Row) {
	var calls, prompts int
	carries := false // the result that comes next, going back, has something attached that matters
	for _, row := range slices.Backward(live) {
		if row.Kind != transcript.Tool {
			if row.FromUser() {
				prompts++
			}
			carries = isAttachment(row) && (carries || isWorthKeeping(row))
			continue
		}
		calls++
		isRecent := calls <= recentCalls && prompts < recentExchanges
		isSmall := row.Cleared || row.ResultTokens() < leastWorthStubbing
		if !isRecent && !isSmall && !carries && !spared(row) && !slices.Contains(neverStubbed, row.Source) {
			stubs = append(stubs, row)
		}
		carries = false
	}
	slices.Reverse(stubs)
	return stubs
}

// Frees is about how many tokens go with a call's result.
func Frees(stub *transcript.Row) int { return stub.ResultTokens() - stubTokens }

// passingNotices start the labels of the attachments that the client repeats, or that are soon outdated.
var passingNotices = []string{
	"todo reminder", "task reminder", "total tokens", "token usage", "output token", "budget",
	"diagnostics", "edited text file", "date change", "batching reminder", "silent turn",
}

// isWorthKeeping is false for an attachment that can go with the result that carries it.
func isWorthKeeping(row *transcript.Row) bool {
	if row.FromHook() {
		return strings.HasPrefix(row.Label, "clamp ") // other tools' hooks may speak after every call
	}
	return row.FromUser() || !slices.ContainsFunc(passingNotices, func(start string) bool { return strings.HasPrefix(row.Label, start) })
}

// stubText leaves the call itself to say what the result was of.
func stubText(row *transcript.Row) string {
	const labelUnits = 60
	what := strings.TrimSpace(row.Source + " " + plain.Clip(row.Label, labelUnits))
	return fmt.Sprintf("[clamp removed this result of %s (%s tokens). `clamp show %s` prints it whole.]",
		what, plain.Tokens(row.ResultTokens()), row.ID)
}
