package cli

import (
	"clamp/compactgen/session"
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
