package cli

import (
	"fmt"
	"strings"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// messageJSON is one of the user's messages. Its fields are promised to scripts.
type messageJSON struct {
	ID       string    `json:"id"`
	Said     string    `json:"said"`
	Question string    `json:"question"`
	Time     time.Time `json:"time"`
	Fit      string    `json:"fit"`
}

func setupWords(f *flags) func(*env, []string) error {
	asJSON := f.json()
	printWords := withSession(f, func(e *env, s *session.Session, _ []string) error {
		plan, err := s.Plan()
		if err != nil {
			e.warn(err.Error())
		}
		history := plan.Part("words")
		text := strings.TrimSpace(history.Text + "\n\n" + plan.Part("recap").Text)
		switch {
		case !e.opened.Config.KeepWords:
			e.warn("keep_words is off in " + e.opened.Dirs.File("config.json") + ", so nothing would be restored")
		case history.Text == "":
			e.warn("nothing would be restored: you have said nothing yet that is not pinned or dropped")
		case !*asJSON:
			e.print(text)
			e.warn(fmt.Sprintf("%s: about %s tokens", history.Describe(), plain.Tokens(transcript.Estimate(text))))
		}
		if !*asJSON {
			return nil
		}
		var messages []messageJSON
		for _, item := range history.Items {
			messages = append(messages, messageJSON{ID: item.ID, Said: item.Text, Question: item.Question, Time: item.Time, Fit: string(item.Fit)})
		}
		return printJSON(e, messages)
	})
	return func(e *env, args []string) error {
		w, err := e.workspace()
		if err != nil {
			return err
		}
		w.Config.KeepReplies = false // `clamp recap` has those
		return printWords(e, args)
	}
}
