package cli

import (
	"cmp"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
)

type sessionJSON struct {
	Session  string    `json:"session"`
	Title    string    `json:"title"`
	Cwd      string    `json:"cwd"`
	Path     string    `json:"path"`
	Modified time.Time `json:"modified"`
	Context  *int      `json:"context_tokens"`
	Tags     int       `json:"tags"`
	Running  bool      `json:"running"`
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

func (e *env) describe(files []transcript.File) (all []sessionJSON) {
	counts, err := e.opened.Store.Counts()
	if err != nil {
		e.warn(err.Error())
	}
	running := client.Running(e.opened.Dirs.Claude)
	for _, file := range files {
		g := file.Glance()
		all = append(all, sessionJSON{
			Session:  file.ID(),
			Title:    cmp.Or(file.GivenTitle(), g.Title),
			Cwd:      g.Project,
			Path:     file.Path,
			Modified: file.Modified,
			Context:  orNull(g.Context),
			Tags:     counts[file.ID()].Tags,
			Running:  session.IsRunning(running, file.ID()),
		})
	}
	return all
}

func (e *env) printSessions(all []sessionJSON) {
	for _, s := range all {
		age := plain.Age(e.now().Sub(s.Modified))
		size := "-"
		if s.Running {
			age = "running"
		}
		if s.Context != nil {
			size = plain.Tokens(*s.Context)
		}
		e.row("%s  %-8s %4s  %-7s %s", s.Session, age, size, plain.Count(s.Tags, "tag"), plain.Line(s.Cwd))
		e.row("    %s", cmp.Or(s.Title, "(no prompt yet)"))
	}
}
