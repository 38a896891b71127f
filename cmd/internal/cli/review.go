package cli

import (
	"cmp"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
)

func setupSuggest(f *flags) func(*env, []string) error {
	asJSON := f.json()
	return withSession(f, func(e *env, s *session.Session, _ []string) error {
		found, err := session.Suggest(s.Index)
		if err != nil {
			return err
		}
		found, err = s.Undecided(found)
		if err != nil {
			return err
		}
		var rows []rowJSON
		for _, one := range found {
			r := describeRow(s, one.Row)
			r.Suggested = one.Kind
			r.Excerpt = new(one.Excerpt)
			r.Reason = one.Reason
			rows = append(rows, r)
		}
		return e.printRows(rows, *asJSON, "nothing to suggest")
	})
}

type findingJSON struct {
	ID           string             `json:"id"`
	Tag          tags.Kind          `json:"tag"`
	Label        string             `json:"label"`
	Outcome      compactgen.Outcome `json:"outcome"`
	MissingTerms []string           `json:"missing_terms"`
	Newer        bool               `json:"newer"`
	Shortened    bool               `json:"shortened"`
}

func setupAudit(f *flags) func(*env, []string) error {
	asJSON := f.json()
	return withSession(f, func(e *env, s *session.Session, _ []string) error {
		findings, err := s.Audit()
		if err != nil {
			return err
		}
		if *asJSON {
			var all []findingJSON
			for _, found := range findings {
				label := describeRow(s, found.Tag.Row()).Label
				all = append(all, findingJSON{
					ID:           found.Tag.ID,
					Tag:          found.Tag.Kind,
					Label:        label,
					Outcome:      found.Outcome,
					MissingTerms: found.MissingTerms,
					Newer:        found.Newer,
					Shortened:    found.Shortened,
				})
			}
			return printJSON(e, all)
		}
		last := s.Index.LastCompaction()
		if last == nil {
			e.print("This session has not been compacted yet.")
			return nil
		}
		e.print(last.Describe(), cmp.Or(compactgen.Tally(findings), "Nothing was tagged."), "")
		for _, found := range compactgen.Receipt(findings) {
			e.row("%s  %-4s %-10s  %s", found.Tag.ID, found.Tag.Kind.Word(), found.Outcome, describeRow(s, found.Tag.Row()).Label)
			if remark := found.Remark(); remark != "" {
				e.printf("%27s%s", "", remark)
			}
		}
		e.print("", compactgen.AuditCaveat)
		return nil
	})
}
