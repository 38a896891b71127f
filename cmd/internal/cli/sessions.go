package cli

import (
	"cmp"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/parallel"
	"clamp/transcript/plain"
)

type sessionJSON struct {
	Session  string        `json:"session"`
	Client   string        `json:"client"`
	Title    string        `json:"title"`
	Cwd      string        `json:"cwd"`
	Branch   string        `json:"branch"`
	Path     string        `json:"path"`
	Modified time.Time     `json:"modified"`
	Context  *int          `json:"context_tokens"`
	Tags     int           `json:"tags"`
	Running  bool          `json:"running"`
	State    *client.State `json:"state"` // null unless it is running
	Kept     bool          `json:"kept"`  // the transcript is gone, and Path is clamp's recap of it
}

func setupSessions(f *flags) func(*env, []string) error {
	here := f.Bool("here", false, "only this project, with its worktrees")
	asJSON := f.json()
	return func(e *env, _ []string) error {
		w, err := e.workspace()
		if err != nil {
			return err
		}
		var files []transcript.File
		if *here {
			files = w.ProjectSessions(e.dir)
		} else {
			files = transcript.Files(w.Dirs.Claude)
		}
		if *asJSON {
			return printJSON(e, e.describe(files))
		}
		if len(files) == 0 {
			e.warn(noSessions(w))
		}
		e.printSessions(e.describe(files))
		return nil
	}
}

func noSessions(w *session.Workspace) string {
	return "no Claude Code sessions in " + transcript.ProjectsDir(w.Dirs.Claude) + "\n`clamp demo` plays a made-up one."
}

func (e *env) describe(files []transcript.File) []sessionJSON {
	counts, err := e.opened.Store.Counts()
	if err != nil {
		e.warn(err.Error())
	}
	states := client.States(client.Running(e.opened.Dirs.Claude))
	all := make([]sessionJSON, len(files))
	parallel.Each(len(files), func(i int) {
		id := files[i].ID()
		all[i] = describeSession(files[i])
		all[i].Tags = counts[id].Tags
		if state, running := states[id]; running {
			all[i].Running = true
			all[i].State = &state
		}
	})
	return all
}

func describeSession(file transcript.File) sessionJSON {
	g := file.Glance()
	return sessionJSON{
		Session:  file.ID(),
		Client:   transcript.ClientOf(file.Path).Name,
		Title:    cmp.Or(file.GivenTitle(), g.Title),
		Cwd:      g.Project,
		Branch:   g.Branch,
		Path:     file.Path,
		Modified: file.Modified,
		Context:  orNull(g.Context),
		Kept:     transcript.IsKept(file.Path),
	}
}

// clientMark goes before the title of a session that is not the first client's.
func clientMark(name string) string {
	for _, other := range transcript.Clients()[1:] {
		if other.Name == name {
			return "(" + other.Title + ") "
		}
	}
	return ""
}

func (e *env) printSessions(all []sessionJSON) {
	for _, s := range all {
		age := plain.Age(e.now().Sub(s.Modified))
		size := "-"
		if s.State != nil {
			age = string(*s.State)
		}
		if s.Kept {
			size = "kept"
		}
		if s.Context != nil {
			size = plain.Tokens(*s.Context)
		}
		e.row("%s  %-9s %4s  %-7s %s", s.Session, age, size, plain.Count(s.Tags, "tag"), plain.Line(s.Cwd))
		e.row("    %s%s", clientMark(s.Client), cmp.Or(s.Title, "(no prompt yet)"))
	}
}
