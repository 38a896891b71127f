package view

import (
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
)

// likeliestSentence is the first that holds a folded query, or else the first that the row's gist would keep.
func likeliestSentence(sentences []string, text, query string) int {
	matching := slices.IndexFunc(sentences, func(s string) bool { return strings.Contains(transcript.Fold(s), query) })
	if query != "" && matching >= 0 {
		return matching
	}
	point, _ := compactgen.FindRules(text)
	if point == "" {
		point = compactgen.Gist(text, tags.Pin)
	}
	return max(0, slices.IndexFunc(sentences, func(s string) bool { return strings.Contains(point, s) }))
}

// withSentence is the excerpt of a tag once a sentence is pinned. The sentences that were pinned before stay.
func withSentence(tag tags.Tag, sentence string) string {
	switch {
	case tag.Kind != tags.Pin || tag.Excerpt == "":
		return sentence
	case strings.Contains(tag.Excerpt, sentence):
		return tag.Excerpt
	}
	return tag.Excerpt + "\n" + sentence
}
