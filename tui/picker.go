package tui

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/deliver"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
)

// picker lists the projects, or one project's sessions. It opens before the
// files have been read, and fills in from the newest.
type picker struct {
	list
	a       *app
	project string // empty when it lists projects
	files   []transcript.File
	glances map[string]transcript.Glance // by path
	counts  map[string]tags.Count
	wanted  string // the session to put the cursor on, until the user moves it
	filter  field
	choices []choice
	loading bool
	titled  int // how many of the files have been searched for a title
	moved   bool
}

// choice is a session, or a project with its newest session.
type choice struct {
	file transcript.File
	transcript.Glance
	sessions, tags  int
	running, wanted bool
}

// pickFirst chooses for a start with no session named.
func (a *app) pickFirst() {
	project, files := transcript.ProjectAt(a.w.Dirs.Claude, a.Dir)
	if len(files) == 1 && !a.AlwaysPick {
		a.Path = files[0].Path
	} else {
		a.pick(project, files, deliver.Beside(a.server, a.running), nil)
	}
}

// pickAround goes back from a tab to its project's sessions.
func (a *app) pickAround(t *tab) {
	project, files := transcript.ProjectAt(a.w.Dirs.Claude, t.project)
	if project != t.project {
		project = ""
	}
	a.pick(project, files, t.ID, nil)
}

func (a *app) pick(project string, files []transcript.File, wanted string, known map[string]transcript.Glance) {
	if project == "" {
		files = transcript.Files(a.w.Dirs.Claude)
	}
	if known == nil {
		known = map[string]transcript.Glance{}
	}
	p := &picker{a: a, project: project, files: files, glances: known, wanted: wanted, filter: newField("")}
	var err error
	p.counts, err = a.w.Store.Counts()
	a.failed(err)
	for _, file := range p.unread() {
		known[file.Path] = file.Glance()
	}
	p.sift()
	a.picker = p
}

func (p *picker) sift() {
	words := strings.Fields(transcript.Fold(p.filter.Value()))
	places := map[string]int{}
	p.choices = nil
	for _, file := range p.files {
		glance, read := p.glances[file.Path]
		c := choice{file, glance, 1, p.counts[file.ID()].Tags, session.IsRunning(p.a.running, file.ID()), file.ID() == p.wanted}
		text := c.Title + " " + file.ID()
		if p.project == "" {
			c.Project = cmp.Or(c.Project, filepath.Dir(file.Path))
			text = c.Project + " " + c.Title
		}
		text = transcript.Fold(text)
		if p.project == "" && !read || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		if i, listed := places[c.Project]; listed && p.project == "" {
			first := &p.choices[i]
			first.sessions, first.tags = first.sessions+1, first.tags+c.tags
			first.running, first.wanted = first.running || c.running, first.wanted || c.wanted
			continue
		}
		places[c.Project], p.choices = len(p.choices), append(p.choices, c)
	}
	p.resize(len(p.choices))
	if i := slices.IndexFunc(p.choices, func(c choice) bool { return c.wanted }); i >= 0 && !p.moved {
		p.moveTo(i)
	}
}

func (p *picker) keys() []binding {
	back := "projects"
	if p.project == "" {
		back = ""
	}
	return append(moveKeys(p),
		binding{show: "↑↓", hint: "move"},
		binding{on("enter"), "Enter", "", "open", just(p.choose)},
		binding{on("esc"), "Esc", "", back, just(p.back)},
		binding{show: "Ctrl-C", hint: "quit"},
	)
}

func (p *picker) press(key tea.KeyMsg) tea.Cmd {
	bound := slices.ContainsFunc(p.keys(), func(b binding) bool { return slices.Contains(b.keys, key.String()) })
	if p.moved = true; bound && key.Type != tea.KeyRunes && key.Type != tea.KeyCtrlU {
		return dispatch(key, p.keys())
	}
	p.filter.press(key)
	p.cursor = 0
	p.sift()
	return nil
}

func (p *picker) mouse(y, wheel int) {
	const headerLines = 3
	before := p.cursor
	if p.moved = true; wheel != 0 {
		p.by(wheel)
	} else if p.click(y-headerLines) && p.cursor == before {
		p.choose()
	}
}

func (p *picker) back() {
	switch {
	case p.filter.Value() != "":
		p.filter.Reset()
		p.sift()
	case p.project != "" && len(p.files) > 0:
		p.a.pick("", nil, p.files[0].ID(), p.glances)
	}
}

func (p *picker) choose() {
	if p.count == 0 {
		return
	}
	chosen := p.choices[p.cursor]
	files := slices.DeleteFunc(slices.Clone(p.files), func(f transcript.File) bool {
		glance, read := p.glances[f.Path]
		return filepath.Dir(f.Path) != filepath.Dir(chosen.file.Path) || read && glance.Project != p.glances[chosen.file.Path].Project
	})
	if p.project != "" || len(files) == 1 && !p.a.AlwaysPick {
		p.a.failed(p.a.show(chosen.file.Path))
	} else {
		p.a.pick(chosen.Project, files, p.wanted, p.glances)
	}
}
