package cli

import (
	"cmp"
	"strconv"
	"strings"

	"clamp/cmd/internal/install"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// rowsNamed fails on any unknown id, so that a command does all of its work or none.
func rowsNamed(s *session.Session, ids []string) (rows []*transcript.Row, err error) {
	for _, id := range ids {
		row, err := s.Row(id)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func setupTag(f *flags) func(*env, []string) error {
	note := f.String("note", "", "a `TEXT` on why it matters; on a DROP, the lesson to keep")
	lines := f.String("lines", "", "keep, or with drop remove, only the lines `A-B` of what clamp show prints")
	f.session()
	return func(e *env, args []string) error {
		kind, err := tags.ParseKind(args[0])
		switch {
		case err != nil:
			return usageError{error: err}
		case f.Changed("lines") && len(args) > 2:
			return usage("--lines takes one row")
		case kind == tags.None && (f.Changed("lines") || f.Changed("note")):
			return usage("a note or an excerpt needs a tag")
		}
		s, err := e.session()
		if err != nil {
			return err
		}
		rows, err := rowsNamed(s, args[1:])
		if err != nil {
			return err
		}
		edit := session.Edit{Kind: kind}
		if f.Changed("note") {
			edit.Note = note
		}
		if f.Changed("lines") {
			edit.Excerpt, err = excerpt(s, rows[0], *lines)
			if err != nil {
				return err
			}
			first, _, _ := strings.Cut(*lines, "-")
			edit.Line, _ = strconv.Atoi(strings.TrimSpace(first)) // 0 if no lines are named
		}
		if err := s.Mark(edit, rows...); err != nil {
			return err
		}
		e.printf("%s: %s", cmp.Or(kind.Word(), "Cleared"), plain.Count(len(rows), "row"))
		if kind == tags.Pin {
			e.warnOfPins(s)
		}
		return nil
	}
}

// excerpt cuts lines out of a row. No lines means no excerpt.
func excerpt(s *session.Session, row *transcript.Row, lines string) (*string, error) {
	if lines == "" {
		return new(""), nil
	}
	text, err := s.WholeText(row)
	if err != nil {
		return nil, err
	}
	text, err = session.Lines(text, lines)
	if err != nil {
		return nil, usageError{error: err}
	}
	return &text, nil
}

func (e *env) warnOfPins(s *session.Session) {
	if warning := s.BudgetWarning(); warning != "" {
		e.warn(warning + " Pin an excerpt with --lines, or unpin something.")
	}
	e.warnWithoutHooks(s)
}

func (e *env) warnWithoutHooks(s *session.Session) {
	if !install.ActiveIn(transcript.ClientOf(s.Index.Path), e.opened.Dirs, s.Project()) {
		e.warn("the hooks are not installed, so nothing is put back yet: run `" + install.ClientOf(s.Index.Path).Command() + "`")
	}
}

func setupRepack(f *flags) func(*env, []string) error {
	cancel := f.Bool("cancel", false, "do not send them back after all")
	return withSession(f, func(e *env, s *session.Session, args []string) error {
		rows, err := rowsNamed(s, args)
		if err != nil {
			return err
		}
		change := s.Repack
		if *cancel {
			change = s.Unqueue
		}
		if err := change(rows...); err != nil {
			return err
		}
		e.print(s.DescribeQueue())
		e.warnWithoutHooks(s)
		return nil
	})
}
