package compactgen

import (
	"clamp/compactgen/internal/prose"
	"clamp/tags"
)

// Sentences splits a text as gists and suggestions do. Each is given word for word.
func Sentences(text string) []string { return prose.Sentences(text) }

// Gist is a short text whole, and else the passages that carry its point, in
// their order and on one line.
func Gist(text string, kind tags.Kind) string { return prose.Gist(text, kind) }

// RefersBack reports whether a prompt, such as "Go with option B", says nothing without the reply before it.
func RefersBack(prompt string) bool { return prose.RefersBack(prompt) }

// FindRules returns the sentences of a prompt that state a standing rule, a
// correction, a decision or a preference, one a line, and which of those the
// first is. It would rather miss one than flag a task. It knows only English.
func FindRules(prompt string) (excerpt, reason string) { return prose.FindRules(prompt) }

// FindConclusion suggests a tag for a reply of Claude's that names a root cause
// (BUG) or makes a decision (ARCH). The caller fills in the row. It knows only English.
func FindConclusion(reply string) (Suggestion, bool) {
	found, ok := prose.FindConclusion(reply)
	return Suggestion{Kind: found.Kind, Excerpt: found.Excerpt, Reason: found.Reason}, ok
}
