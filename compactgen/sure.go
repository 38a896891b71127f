package compactgen

import (
	"clamp/compactgen/internal/prose"
	"clamp/tags"
)

// A DROP that frees fewer tokens is not worth the user's attention.
const leastSureDrop = 1000

// Sure reports whether a suggestion is safe to show without being asked for.
func (s Suggestion) Sure() bool {
	switch s.Kind {
	case tags.Drop:
		// After an edit, most of what was read still holds.
		return s.Reason != editedLater && s.Row.Tokens >= leastSureDrop
	case tags.Bug:
		return prose.NamesCause(s.Excerpt)
	}
	return prose.SaysItLasts(s.Excerpt)
}
