package session

import (
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/compactgen/internal/hooks"
	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/restore"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// receipt is what the last compaction did with some of what was said before it.
type receipt struct {
	findings                          []compactgen.Finding
	total, summarized, restored, kept int
	isSummaryHidden                   bool // the client has encrypted it
	missing                           int
	lacksOldReplies                   bool // they are too old for the journal, and not counted
}

// AuditWords says what the last compaction did with each of the user's earlier
// messages, and sums that up in a sentence. The findings' tags are of kind None.
func (s *Session) AuditWords() (findings []compactgen.Finding, sentence string, err error) {
	last := s.Index.LastCompaction()
	if last == nil {
		return nil, "", nil
	}
	r, forgotten, err := s.receiptOf(func(entry recap.Entry) bool { return entry.Kind == recap.Message })
	r.total += forgotten
	whose := "your " + plain.Count(r.total, "message")
	switch {
	case err != nil:
		return nil, "", err
	case r.total == 0:
		return nil, "You had sent no message to restore.", nil
	case last.Pruned():
		return r.findings, s.describeRemovedCalls() + r.describePrune(whose), nil
	}
	if r.isSummaryHidden {
		return r.findings, r.describe(whose) + ". The summary is encrypted, so what it holds is unknown.", nil
	}
	return r.findings, r.describe(whose) + ".", nil
}

// AuditReplies is AuditWords for the agent's conclusions: its closing replies, and those that name
// a root cause or a decision. The latter come first if they are missing, and have the tag's Excerpt set.
func (s *Session) AuditReplies() (findings []compactgen.Finding, sentence string, err error) {
	last := s.Index.LastCompaction()
	if last == nil {
		return nil, "", nil
	}
	r, _, err := s.receiptOf(recap.Entry.IsConclusion)
	if err != nil || r.total == 0 {
		return nil, "", err
	}
	isLostPoint := func(f compactgen.Finding) bool { return f.Outcome == compactgen.Missing && f.Tag.Excerpt != "" }
	others := slices.DeleteFunc(slices.Clone(r.findings), isLostPoint)
	findings = append(slices.DeleteFunc(r.findings, func(f compactgen.Finding) bool { return !isLostPoint(f) }), others...)
	whose := s.agent() + "'s "
	if r.lacksOldReplies {
		whose += "last "
	}
	whose += plain.Count(r.total, "conclusion")
	if last.Pruned() {
		return findings, r.describePrune(whose), nil
	}
	sentence = r.describe(whose)
	if r.missing > 0 && !r.isSummaryHidden {
		sentence += fmt.Sprintf("; %d missing", r.missing)
	}
	return findings, sentence + ".", nil
}

// receiptOf also counts the messages that are too old for the journal.
func (s *Session) receiptOf(wanted func(recap.Entry) bool) (r receipt, forgotten int, err error) {
	summary, err := s.summary()
	if err != nil {
		return r, 0, err
	}
	context, err := hooks.InContext(s.set)
	if err != nil {
		return r, 0, err
	}
	journal, err := s.journal()
	if err != nil {
		return r, 0, err
	}
	var entries []recap.Entry
	var asTags []tags.Tag
	for _, entry := range journal.Without(tags.Only(tags.Drop, s.Tags())).Entries {
		row := s.Index.Find(entry.ID)
		isNewer := row != nil && s.Index.LastCompaction().Precedes(row)
		if wanted(entry) && !isNewer && !entry.IsDropped() {
			entries = append(entries, entry)
			asTags = append(asTags, s.tagOf(entry))
		}
	}
	r.findings = compactgen.Audit(asTags, summary, "")
	creditEachSentenceOnce(r.findings)
	s.markUnknown(r.findings)
	r.isSummaryHidden = s.isSummaryHidden()
	r.lacksOldReplies = journal.LacksOldReplies()
	copiesUsed := map[string]int{}
	for i, entry := range slices.Backward(entries) {
		r.add(&r.findings[i], entry, context, copiesUsed)
	}
	return r, journal.Forgotten, nil
}

// creditEachSentenceOnce keeps a text from counting as summarized on the evidence of another that reads almost the same.
func creditEachSentenceOnce(findings []compactgen.Finding) {
	fewestMissing := map[string]int{}
	for _, found := range findings {
		fewest, seen := fewestMissing[found.Sentence]
		if found.Outcome == compactgen.Summarized && (!seen || len(found.MissingTerms) < fewest) {
			fewestMissing[found.Sentence] = len(found.MissingTerms)
		}
	}
	for i, found := range findings {
		if found.Outcome == compactgen.Summarized && len(found.MissingTerms) > fewestMissing[found.Sentence] {
			findings[i].Outcome = compactgen.Missing
			findings[i].Sentence = ""
		}
	}
}

// add corrects a finding that went only by the summary, and counts it.
func (r *receipt) add(found *compactgen.Finding, entry recap.Entry, context restore.Context, copiesUsed map[string]int) {
	r.total++
	if found.Outcome == compactgen.Summarized {
		r.summarized++
	}
	fit := entry.Holds(context.Given)
	if fit == keeplist.Whole && entry.IsShortMessage() && !context.Live[entry.ID] {
		// One "yes" in the restore does not stand for another.
		copiesUsed[entry.Text]++
		if copiesUsed[entry.Text] > entry.CopiesIn(context.Given) {
			fit = keeplist.Omitted
		}
	}
	if fit == keeplist.Omitted && keeplist.Mentions(context.Given, entry.ID) {
		fit = keeplist.Whole
	}
	switch {
	case context.Live[entry.ID]:
		found.Outcome = compactgen.Kept
		found.MissingTerms = nil
		r.kept++
	case fit != keeplist.Omitted:
		found.Outcome = compactgen.Restored
		found.Shortened = fit == keeplist.Shortened
		found.MissingTerms = nil
		r.restored++
	case found.Outcome == compactgen.Missing:
		r.missing++
	}
}

// describeRemovedCalls says what the last compaction, a prune, has taken.
func (s *Session) describeRemovedCalls() string {
	calls := 0
	for row := range s.Index.All() {
		if row.Kind == transcript.Tool && row.State == transcript.Compacted && row.LeftAt == len(s.Index.Compactions) {
			calls++
		}
	}
	return "No summary was written, and " + plain.Count(calls, "tool call") + " went. "
}

// describePrune does not tell kept from restored: a prune only carries over what an earlier compaction restored.
func (r receipt) describePrune(whose string) string {
	return fmt.Sprintf("Of %s, %d stayed in the context.", whose, r.kept+r.restored)
}

func (r receipt) describe(whose string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Of %s, ", whose)
	if !r.isSummaryHidden {
		fmt.Fprintf(&text, "the summary held %d; ", r.summarized)
	}
	fmt.Fprintf(&text, "clamp restored %d", r.restored)
	if r.kept > 0 {
		fmt.Fprintf(&text, ", and %d stayed in the context", r.kept)
	}
	return text.String()
}
