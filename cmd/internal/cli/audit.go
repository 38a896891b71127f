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
	withReplies := f.Bool("replies", false, "also list each of the agent's conclusions")
	return withSession(f, func(e *env, s *session.Session, _ []string) error {
		findings, err := s.Audit()
		if err != nil {
			return err
		}
		messages, ofMessages, err := s.AuditWords()
		if err != nil {
			return err
		}
		replies, ofReplies, err := s.AuditReplies()
		if err != nil {
			return err
		}
		tally := describeTags(findings)
		switch {
		case *withReplies:
			findings = append(findings, replies...)
		case !*asJSON:
			lost := slices.DeleteFunc(replies, func(f compactgen.Finding) bool { return !isLostPoint(f) })
			findings = append(lost, findings...)
		}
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
		if ofReplies != "" {
			e.paragraph("", ofReplies)
		}
		if len(messages) > 0 && !*withWords && !*withReplies {
			e.paragraph("", "`clamp audit --words` and `--replies` list each of them.")
		}
		if tally != "" {
			e.paragraph("", tally)
		}
		e.printFindings(s, compactgen.Receipt(findings))
		return nil
	})
}

// isLostPoint finds a root cause or a decision that the model no longer has.
func isLostPoint(found compactgen.Finding) bool {
	return found.Outcome == compactgen.Missing && found.Tag.Excerpt != ""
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
	whose := func(found compactgen.Finding) string { return cmp.Or(found.Tag.Kind.Word(), found.Tag.Source) }
	width := len("TASK")
	for _, found := range findings {
		width = max(width, len(whose(found)))
	}
	margin := strings.Repeat(" ", 23+width) // as far as the labels
	e.print("")
	for _, found := range findings {
		e.row("%s  %-*s %-10s  %s", found.Tag.ID, width, whose(found), found.Word(), describeRow(s, found.Tag.Row()).Label)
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
