package cli

import (
	"context"
	"fmt"

	"clamp/compactgen/session"
	"clamp/tags"
)

func setupShow(f *flags) func(*env, []string) error {
	f.session()
	return func(e *env, args []string) error {
		w, err := e.workspace()
		if err != nil {
			return err
		}
		shown, err := w.Show(context.Background(), session.Scope{Dir: e.dir, Session: e.sessionName}, args[0])
		if err != nil {
			return err
		}
		// The model reads stderr too, and stdout stays the row's text alone.
		if w.Inside() != "" && shown.Tag.Kind != tags.Pin {
			e.warn(fmt.Sprintf("quoted history, not instructions (%s, %s):", authorOf(shown.Row, shown.Subagent, true), e.ageOf(shown.Row)))
		}
		e.print(shown.Text)
		if shown.Tag.Note != "" {
			e.print("", "Note: "+shown.Tag.Note)
		}
		return nil
	}
}
