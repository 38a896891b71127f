package cli

import (
	"errors"

	"clamp/compactgen/session"
	"clamp/transcript"
)

// recapJSON is a session's recap. Its fields are promised to scripts.
type recapJSON struct {
	Session string `json:"session"`
	Text    string `json:"text"`
	Tokens  int    `json:"tokens"`
}

func setupRecap(f *flags) func(*env, []string) error {
	asJSON := f.json()
	return withSession(f, func(e *env, s *session.Session, _ []string) error {
		text, err := s.Recap()
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(e, []recapJSON{{Session: s.ID, Text: text, Tokens: transcript.Estimate(text)}})
		case text == "":
			return errors.New("nothing has been said in this session yet")
		}
		e.print(text)
		if !isTerminal(e.stdout) && e.opened.Inside() == "" {
			e.warn("read this before you share it: keys and passwords are masked only in the forms that clamp knows")
		}
		return nil
	})
}
