package session

import (
	"slices"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
)

// Undecided leaves out the suggestions for rows that the user has tagged or dismissed.
func (s *Session) Undecided(all []compactgen.Suggestion) ([]compactgen.Suggestion, error) {
	dismissed, err := s.w.Store.Subjects(s.ID, tags.Dismissed)
	return slices.DeleteFunc(slices.Clone(all), func(one compactgen.Suggestion) bool {
		return s.Tag(one.Row.ID).Kind != tags.None || slices.Contains(dismissed, one.Row.ID)
	}), err
}

// Accept tags a row as suggested.
func (s *Session) Accept(one compactgen.Suggestion) error {
	return s.Mark(Edit{Kind: one.Kind, Excerpt: &one.Excerpt}, one.Row)
}

// Dismiss keeps a row from being suggested again.
func (s *Session) Dismiss(row *transcript.Row) error { return s.set.Dismiss(row) }
