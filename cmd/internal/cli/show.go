package cli

import "clamp/compactgen/session"

func setupShow(f *flags) func(*env, []string) error {
	return withSession(f, func(e *env, s *session.Session, args []string) error {
		row, err := s.Row(args[0])
		if err != nil {
			return err
		}
		text, err := s.WholeText(row)
		if err != nil {
			return err
		}
		e.print(text)
		if note := s.Tag(row.ID).Note; note != "" {
			e.print("", "Note: "+note)
		}
		return nil
	})
}
