package transcript

import (
	"context"

	"clamp/transcript/internal/match"
	"clamp/transcript/internal/search"
)

// Query says what to search for.
type Query = search.Query

// Hit is a row that was found, in a session that need not be open.
type Hit = search.Hit

// Search finds the rows of the sessions, and of their subagents, that hold every term
// of a query, or else the nearest. It ignores case, accents, width and punctuation, and
// knows the forms of English words. The best comes first, and rows that say the same
// come once. It scans the files, and needs no index.
func Search(ctx context.Context, sessions []File, query Query) ([]Hit, error) {
	return search.Search(ctx, sessions, query)
}

// Locate finds the row with an id in any of the sessions or their subagents.
// The hit has no snippet.
func Locate(ctx context.Context, sessions []File, id string) (Hit, bool) {
	return search.Locate(ctx, sessions, id)
}

// Places lists where the words of a query are in a text, as Search finds them. Each is a
// start and an end in bytes. They are in order, and do not overlap.
func Places(query, text string) [][2]int { return match.PlacesIn(match.Parse(query), text) }

// Fold lowers the case of text without moving any character, so that a match
// in the result is a match at the same offset in the original.
func Fold(text string) string { return match.Fold(text) }
