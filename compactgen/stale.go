package compactgen

import (
	"crypto/sha256"
	"slices"

	"clamp/tags"
	"clamp/transcript"
)

// Suggestion is a tag that the user may want.
type Suggestion struct {
	Row     *transcript.Row
	Kind    tags.Kind
	Excerpt string
	Reason  string
}

// FindStale suggests a DROP for each live row that a later one has made
// useless. Output gives a tool row's result.
func FindStale(live []*transcript.Row, output func(*transcript.Row) string) (stale []Suggestion) {
	const worthDropping = 200 // bytes; "ok" repeats too, and costs nothing
	replaced := map[string]string{}
	passed := map[string]bool{}
	printed := map[[sha256.Size]byte]bool{}
	for _, row := range slices.Backward(live) {
		if row.Kind != transcript.Tool || row.Cleared {
			continue
		}
		reason := ""
		switch category := row.Category(); {
		case category == transcript.Edits:
			if !row.Failed {
				replaced[row.Label] = "the file was edited later"
			}
			continue
		case category == transcript.Reads && !row.Failed:
			reason = replaced[row.Label]
			if !row.Partial {
				replaced[row.Label] = "the file was read again later"
			}
		case category == transcript.Shell && !row.Failed:
			passed[row.Label] = true
		case category == transcript.Shell && passed[row.Label]:
			reason = "it failed, and passed later"
		}
		if text := output(row); len(text) >= worthDropping {
			sum := sha256.Sum256([]byte(text))
			if printed[sum] && reason == "" {
				reason = "the same output comes again later"
			}
			printed[sum] = true
		}
		if reason != "" {
			stale = append(stale, Suggestion{Row: row, Kind: tags.Drop, Reason: reason})
		}
	}
	slices.Reverse(stale)
	return stale
}
