package session

import (
	"cmp"
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
)

// Audit says what the last compaction did with each tagged row, the missing first. Before any, it is empty.
func (s *Session) Audit() ([]compactgen.Finding, error) {
	last := s.Index.LastCompaction()
	if last == nil {
		return nil, nil
	}
	var summary, delivered strings.Builder
	for _, row := range s.Index.Live() {
		into := &summary
		if row.FromHook() {
			into = &delivered
		} else if row.Kind != transcript.Summary {
			continue
		}
		body, err := s.Index.Body(row)
		if err != nil {
			return nil, err
		}
		into.WriteString(body.Text() + "\n")
	}
	// A free-text pin that is newer than the compaction was not there to be lost.
	all := slices.DeleteFunc(s.Tags(), func(t tags.Tag) bool { return t.IsFreeText() && t.Time.After(last.Time) })
	slices.SortStableFunc(all, func(a, b tags.Tag) int { return cmp.Compare(a.Offset, b.Offset) })
	findings := compactgen.Audit(all, summary.String(), delivered.String())
	for i, found := range findings {
		row := s.Index.Find(found.Tag.ID)
		findings[i].Newer = row != nil && last.Precedes(row)
	}
	// What is missing must not be buried under a long dead end that was rightly dropped.
	place := map[compactgen.Outcome]int{compactgen.Missing: -1, compactgen.Dropped: 1}
	slices.SortStableFunc(findings, func(a, b compactgen.Finding) int { return place[a.Outcome] - place[b.Outcome] })
	return findings, nil
}

// Undecided leaves out the suggestions for rows that the user has tagged or dismissed.
func (s *Session) Undecided(all []compactgen.Suggestion) ([]compactgen.Suggestion, error) {
	dismissed, err := s.w.Store.Subjects(s.ID, tags.Dismissed)
	return slices.DeleteFunc(slices.Clone(all), func(one compactgen.Suggestion) bool {
		return s.tags[one.Row.ID].Kind != tags.None || slices.Contains(dismissed, one.Row.ID)
	}), err
}

// Accept tags a row as suggested.
func (s *Session) Accept(one compactgen.Suggestion) error {
	return s.Mark(Edit{Kind: one.Kind, Excerpt: &one.Excerpt}, one.Row)
}

// Dismiss keeps a row from being suggested again.
func (s *Session) Dismiss(row *transcript.Row) error {
	_, err := s.w.Store.Learn(s.ID, tags.Dismissed, row.ID)
	if err == nil {
		s.history = append(s.history, reversal{dismissed: row.ID})
	}
	return err
}
