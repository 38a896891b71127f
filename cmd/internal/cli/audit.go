package cli

import (
	"cmp"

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
		tally := compactgen.Tally(findings)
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
		e.print(last.Describe(), ofMessages)
		if tally != "" {
			e.print("Tagged rows: " + tally)
		}
		e.printFindings(s, compactgen.Receipt(findings))
		return nil
	})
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
	e.print("")
	for _, found := range findings {
		e.row("%s  %-4s %-10s  %s", found.Tag.ID, cmp.Or(found.Tag.Kind.Word(), "You"), found.Outcome, describeRow(s, found.Tag.Row()).Label)
		if remark := found.Remark(); remark != "" {
			e.printf("%27s%s", "", remark)
		}
		if found.Sentence != "" && found.Outcome != compactgen.Restored {
			e.printf("%27sthe summary: %s", "", plain.Line(found.Sentence))
		}
	}
	e.print("", compactgen.AuditCaveat)
}
