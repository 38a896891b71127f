package rewrite

import (
	"slices"

	"clamp/transcript"
)

// SinceLastReply estimates the tokens of the messages that no request has counted yet.
func SinceLastReply(messages []Message) (tokens int) {
	for _, message := range slices.Backward(messages) {
		if message.Role == assistant {
			break
		}
		tokens += transcript.Estimate(message.Text)
		for _, result := range message.Results {
			tokens += transcript.Estimate(result.Text)
		}
	}
	return tokens
}

// IsWorthColdCache reports whether a prune that the context does not need yet frees
// enough. After it, one request is billed for all that is left.
func IsWorthColdCache(context, frees int) bool {
	const (
		leastTokens = 30_000
		leastShare  = 40 // per cent
	)
	return frees >= leastTokens && frees*100 >= context*leastShare
}

// Room is what decides between a prune and a summary when the context is full. All is in tokens.
type Room struct {
	Context    int
	CompactsAt int
	Frees      int
	// SincePrune is the context's size at each request since the last compaction, if that was a prune.
	SincePrune []int
	LastPruned bool
}

const (
	// A prune must leave this share of the way to the next compaction, in percent.
	leastRoom = 30
	// If the context is full again after fewer requests, the last prune must have left half of it free.
	// The client ends a turn in which it has to compact again and again.
	fewestRequests = 5
)

// IsEnough reports whether a prune leaves room for real further work.
//
// Prunes cannot loop. Frees is only an estimate, but the sizes since the last
// prune were measured, and a prune that left too little is followed by a summary.
func (r Room) IsEnough() bool {
	most := min(r.Context, r.CompactsAt) * (100 - leastRoom) / 100
	if r.LastPruned {
		// The slack is for the prompt that came with the first request.
		const slack = 15
		measuredMost := min(r.Context, r.CompactsAt) * (100 - leastRoom + slack) / 100
		if len(r.SincePrune) < fewestRequests {
			measuredMost = min(r.Context, r.CompactsAt) / 2
		}
		if len(r.SincePrune) == 0 || r.SincePrune[0] > measuredMost {
			return false
		}
	}
	return r.Context > 0 && r.Context-r.Frees <= most
}
