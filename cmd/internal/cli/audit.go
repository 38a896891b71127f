package cli

import (
	"cmp"
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript/plain"
)

type findingJSON struct {
	ID           string             `json:"id"`
	Tag          tags.Kind          `json:"tag"`
	Label        string             `json:"label"`
	Outcome      compactgen.Outcome `json:"outcome"`
	MissingTerms []string           `json:"missing_terms"`
	Newer        bool               `json:"newer"`
	Shortened    bool               `json:"shortened"`
	Sentence     string             `json:"sentence"`
	Removed      bool               `json:"removed"`
}

func setupAudit(f *flags) func(*env, []string) error {
	asJSON := f.json()
	withWords := f.Bool("words", false, "also list each of your messages")
	return withSession(f, func(e *env, s *session.Session, _ []string) error {
		findings, err := s.Audit()
		if err != nil {
			return err
		}
		messages, ofMessages, err := s.AuditWords()
		if err != nil {
			return err
		}
		tally := describeTags(findings)
		if *withWords {
			findings = append(findings, messages...)
		}
		if *asJSON {
			return printJSON(e, describeFindings(s, findings))
		}
		last := s.Index.LastCompaction()
		if last == nil {
			e.print("This session has not been compacted yet.")
			return nil
		}
		e.print(last.Describe())
		e.paragraph("", ofMessages)
		if len(messages) > 0 && !*withWords {
			e.paragraph("", "`clamp audit --words` lists each of them.")
		}
		if tally != "" {
			e.paragraph("", tally)
		}
		e.printFindings(s, compactgen.Receipt(findings))
		return nil
	})
}

// describeTags is empty if nothing is tagged.
func describeTags(findings []compactgen.Finding) string {
	if len(findings) == 0 {
		return ""
	}
	text := "Tagged rows: " + compactgen.Tally(findings)
	if len(compactgen.Receipt(findings)) < len(findings) {
		text += " than this compaction" // the tally ends with those that are newer
	}
	return text
}

func describeFindings(s *session.Session, findings []compactgen.Finding) (all []findingJSON) {
	for _, found := range findings {
		all = append(all, findingJSON{
			ID:           found.Tag.ID,
			Tag:          found.Tag.Kind,
			Label:        describeRow(s, found.Tag.Row()).Label,
			Outcome:      found.Outcome,
			MissingTerms: found.MissingTerms,
			Newer:        found.Newer,
			Shortened:    found.Shortened,
			Sentence:     found.Sentence,
			Removed:      found.Removed,
		})
	}
	return all
}

func (e *env) printFindings(s *session.Session, findings []compactgen.Finding) {
	if len(findings) == 0 {
		return
	}
	margin := strings.Repeat(" ", 27) // as far as the labels
	e.print("")
	for _, found := range findings {
		e.row("%s  %-4s %-10s  %s", found.Tag.ID, cmp.Or(found.Tag.Kind.Word(), "You"), found.Word(), describeRow(s, found.Tag.Row()).Label)
		if remark := found.Remark(); remark != "" {
			e.paragraph(margin, remark)
		}
		if found.Sentence != "" && found.Outcome != compactgen.Restored {
			e.paragraph(margin, "the summary: "+plain.Line(found.Sentence))
		}
	}
	if slices.ContainsFunc(findings, restsOnTerms) {
		e.print("")
		e.paragraph("", compactgen.AuditCaveat)
	}
}

func restsOnTerms(found compactgen.Finding) bool {
	return found.Outcome == compactgen.Summarized || found.Outcome == compactgen.Missing
}
