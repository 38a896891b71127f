package cli

import (
	"cmp"
	"strconv"
	"strings"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
)

type statusJSON struct {
	Session      string        `json:"session"`
	Client       string        `json:"client"`
	Title        string        `json:"title"`
	Cwd          string        `json:"cwd"`
	Context      *int          `json:"context_tokens"`
	Window       int           `json:"window"`
	CompactsAt   *int          `json:"compacts_at"`
	WindowSource client.Source `json:"window_source"`
	Compactions  int           `json:"compactions"`
	Skipped      int           `json:"skipped_lines"`
	Pins         int           `json:"pins"`
	Heaviest     []rowJSON     `json:"heaviest"`

	limit client.Limit
}

func (f *flags) window() func(*session.Workspace) error {
	typed := f.String("window", "", "the auto-compact window in `TOKENS`, if clamp has it wrong")
	return func(w *session.Workspace) error {
		tokens, err := strconv.Atoi(strings.NewReplacer("k", "000", "m", "000000").Replace(strings.ToLower(*typed)))
		if f.Changed("window") && (err != nil || tokens < client.SmallestWindow) {
			return usage("--window is in tokens, such as 200000 or 200k, and must be at least %d", client.SmallestWindow)
		}
		w.Config.Window = cmp.Or(tokens, w.Config.Window)
		return nil
	}
}

func setupStatus(f *flags) func(*env, []string) error {
	f.session()
	setWindow := f.window()
	bare := f.bare()
	asJSON := f.json()
	return func(e *env, _ []string) error {
		w, err := e.workspace()
		if err != nil {
			return err
		}
		if err := setWindow(w); err != nil {
			return err
		}
		sessions, err := e.active(w)
		if err != nil {
			return err
		}
		var all []statusJSON
		for _, s := range sessions {
			all = append(all, describeStatus(s, *bare || w.Config.Bare))
		}
		if *asJSON {
			return printJSON(e, all)
		}
		if len(all) == 0 {
			e.warn("no session has been active in the last hour; name one with --session")
		}
		for i, status := range all {
			if i > 0 {
				e.print("")
			}
			e.printStatus(status)
		}
		return nil
	}
}

// active opens the session named, or else all that are running or recent.
func (e *env) active(w *session.Workspace) (sessions []*session.Session, err error) {
	if e.sessionName != "" {
		s, err := e.session()
		return []*session.Session{s}, err
	}
	for _, file := range w.Active(client.Running(w.Dirs.Claude)) {
		if s, err := e.open(file.Path); err != nil {
			e.warn(err.Error())
		} else {
			sessions = append(sessions, s)
		}
	}
	return sessions, nil
}

func describeStatus(s *session.Session, bare bool) statusJSON {
	const heaviest = 5
	status := statusJSON{
		Session:      s.ID,
		Client:       transcript.ClientOf(s.Index.Path).Name,
		Title:        s.Index.Title(),
		Cwd:          s.Project(),
		Context:      orNull(s.Index.Context),
		Window:       s.Limit.Window,
		CompactsAt:   orNull(s.Limit.CompactsAt),
		WindowSource: s.Limit.Source,
		Compactions:  len(s.Index.Compactions),
		Skipped:      s.Index.Skipped(),
		Pins:         s.Totals().Pins,
		limit:        s.Limit,
	}
	for _, row := range s.Index.Heaviest(heaviest) {
		r := describeRow(s, row)
		if bare {
			r.Label = ""
			r.title = ""
			r.Note = ""
			r.Excerpt = nil
			r.Said = ""
			r.source = row.BareName()
		}
		status.Heaviest = append(status.Heaviest, r)
	}
	if bare {
		status.Title = ""
		status.Cwd = ""
	}
	return status
}

func (e *env) printStatus(s statusJSON) {
	e.row("%s  %s%s  %s", transcript.ShortID(s.Session), clientMark(s.Client), s.Title, plain.Line(s.Cwd))
	if s.Context == nil {
		e.row("  size unknown until the next reply · %s at %s", s.limit.GoalName(), plain.Tokens(s.limit.Goal()))
	} else {
		e.row("  %d%% · %s of %s until %s", s.limit.Percent(*s.Context), plain.Tokens(*s.Context), plain.Tokens(s.limit.Goal()), s.limit.GoalName())
	}
	e.row("  %s · %s · window %s", plain.Count(s.Pins, "pin"), plain.Count(s.Compactions, "compaction"), plain.Tokens(s.Window))
	if s.Skipped > 0 {
		e.row("  %s skipped", plain.Count(s.Skipped, "damaged line"))
	}
	for _, r := range s.Heaviest {
		e.row("  %s  %-4s %5s  %-7s %s", r.ID, r.Tag.Word(), r.size, r.source, r.title)
	}
}
