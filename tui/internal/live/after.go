package live

import (
	"clamp/compactgen"
	"clamp/transcript"
)

// What a summary and the files that the client reads again add to the fixed overhead, in real sessions.
const usualSummaryTokens = 10_000

// SizeAfterSummary estimates the context's size after a compaction by summary. It is 0 if that is not known.
func (s *Session) SizeAfterSummary() int {
	index := s.Index
	if index.Context == 0 || len(index.Trail) == 0 || index.Partial {
		return 0
	}
	size := index.Trail[0].Tokens + usualSummaryTokens + transcript.Estimate(compactgen.KeepList(s.Pins()).Text)
	for _, earlier := range index.Compactions {
		if earlier.Summary != nil && earlier.After > 0 {
			size = earlier.After // the session's own last result is the better guide
		}
	}
	return size
}
