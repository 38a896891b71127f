package session

import (
	"cmp"
	"slices"

	"clamp/compactgen"
	"clamp/compactgen/internal/hooks"
	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/tagset"
	"clamp/tags"
	"clamp/transcript"
)

// summary is the text of the summaries that the model has.
func (s *Session) summary() (text string, err error) {
	for _, row := range s.Index.Live() {
		if row.Kind != transcript.Summary || row.IsEncrypted() {
			continue
		}
		body, err := s.Index.Body(row)
		if err != nil {
			return "", err
		}
		text += body.Text() + "\n"
	}
	return text, nil
}

// isSummaryHidden reports whether the client has encrypted the last summary.
func (s *Session) isSummaryHidden() bool {
	last := s.Index.LastCompaction()
	return last != nil && last.Summary != nil && last.Summary.IsEncrypted()
}

// markUnknown takes back the verdicts that rest on a summary which cannot be read.
func (s *Session) markUnknown(findings []compactgen.Finding) {
	for i, found := range findings {
		if s.isSummaryHidden() && (found.Outcome == compactgen.Missing || found.Outcome == compactgen.Dropped) {
			findings[i].Outcome = compactgen.Unknown
			findings[i].MissingTerms = nil
		}
	}
}

// Audit says what the last compaction did with each tagged row and project pin, the missing first. Before any, it is empty.
func (s *Session) Audit() ([]compactgen.Finding, error) {
	last := s.Index.LastCompaction()
	if last == nil {
		return nil, nil
	}
	summary, err := s.summary()
	if err != nil {
		return nil, err
	}
	context, err := hooks.InContext(s.set)
	if err != nil {
		return nil, err
	}
	var all []tags.Tag
	for _, tag := range slices.Concat(s.set.ProjectPins(), s.Tags()) {
		// A pin from elsewhere that is newer than the compaction was not there to be lost.
		if s.Index.Find(tag.ID) == nil && tag.Time.After(last.Time) && !keeplist.Mentions(context.Given, tag.ID) {
			continue
		}
		// The model has a row's text only if it has the row as it was tagged.
		if context.Live[tag.ID] {
			tag.State = transcript.Live
		} else if tag.State == transcript.Live {
			tag.State = transcript.Compacted
		}
		all = append(all, tagset.AsGiven(tag))
	}
	slices.SortStableFunc(all, func(a, b tags.Tag) int { return cmp.Compare(a.Offset, b.Offset) })
	findings := compactgen.Audit(all, summary, context.Given)
	s.markUnknown(findings)
	removed, _ := s.set.Ledger().Removed().Load()
	for i, found := range findings {
		row := s.Index.Find(found.Tag.ID)
		if found.Tag.Kind == tags.Drop && found.Outcome != compactgen.Kept && row != nil && row.State == transcript.Compacted {
			findings[i].Removed = slices.Contains(removed, row.ID)
			findings[i].Asked = !findings[i].Removed && transcript.ClientOf(s.Index.Path).Steerable
		}
		// A row stays when only some of its lines are cut.
		if found.Tag.Kind == tags.Drop && found.Tag.Excerpt != "" && found.Outcome == compactgen.Kept && last.Pruned() && slices.Contains(removed, found.Tag.ID) {
			findings[i].Outcome = compactgen.Dropped
			findings[i].Removed = true
		}
		findings[i].Newer = row != nil && last.Precedes(row)
	}
	// What is missing must not be buried under a long dead end that was rightly dropped.
	place := map[compactgen.Outcome]int{compactgen.Missing: -1, compactgen.Dropped: 1}
	slices.SortStableFunc(findings, func(a, b compactgen.Finding) int { return place[a.Outcome] - place[b.Outcome] })
	return findings, nil
}
