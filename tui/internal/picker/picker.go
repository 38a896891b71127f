// Package picker is the screen that lists the projects, or one project's sessions.
package picker

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

// The lines above the list.
const headerLines = 3

// Env is all that a picker is given.
type Env struct {
	Theme      *widget.Theme
	Workspace  *session.Workspace
	Running    []client.Process
	AlwaysPick bool // list a project's sessions even if it has only one
}

// Picker opens before the files have been read, and fills in from the newest.
type Picker struct {
	widget.List
	catalogue
	env     Env
	project string // empty when it lists projects
	counts  map[string]tags.Count
	filter  widget.Field
	choices []choice
	moved   bool // the cursor is the user's, and no longer seeks the wanted session
}

// choice is a session, or a project with its newest session.
type choice struct {
	transcript.Glance
	file     transcript.File
	sessions int
	tags     int
	running  bool
	wanted   bool
}

// Show asks the app to show a picker.
type Show struct {
	action.Marker
	Picker *Picker
}

// Chosen is a picker's result: the transcript to open.
type Chosen struct {
	action.Marker
	Path string
}

// Open lists a project's files, or all projects if project is empty, with the cursor on the wanted session.
func Open(env Env, project string, files []transcript.File, wanted string) action.Action {
	return open(env, project, catalogue{files: files, wanted: wanted, glances: map[string]transcript.Glance{}})
}

func open(env Env, project string, known catalogue) action.Action {
	if project == "" {
		known.files = transcript.Files(env.Workspace.Dirs.Claude)
	}
	counts, err := env.Workspace.Store.Counts()
	p := &Picker{catalogue: known, env: env, project: project, counts: counts, filter: widget.NewField("")}
	for _, file := range p.unread() {
		p.glances[file.Path] = file.Glance()
	}
	p.listChoices()
	return action.Batch{Show{Picker: p}, action.Fail(err)}
}

// Sync reads more of the files, if any are left.
func (p *Picker) Sync() action.Action {
	if p.loading {
		return nil
	}
	work := p.loadGlances(p.listChoices)
	if work == nil && p.project != "" {
		return p.loadTitles(p.listChoices)
	}
	return work
}

func (p *Picker) choiceOf(file transcript.File) choice {
	c := choice{
		Glance:   p.glances[file.Path],
		file:     file,
		sessions: 1,
		tags:     p.counts[file.ID()].Tags,
		running:  session.IsRunning(p.env.Running, file.ID()),
		wanted:   file.ID() == p.wanted,
	}
	if p.project == "" {
		c.Project = cmp.Or(c.Project, filepath.Dir(file.Path))
	}
	return c
}

// matches reports whether a choice has all the words of the filter.
func (p *Picker) matches(c choice, words []string) bool {
	text := c.Title + " " + c.file.ID()
	if p.project == "" {
		text = c.Project + " " + c.Title
	}
	text = transcript.Fold(text)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

func (p *Picker) listChoices() {
	words := strings.Fields(transcript.Fold(p.filter.Value()))
	places := map[string]int{} // of the projects among the choices
	p.choices = nil
	for _, file := range p.files {
		_, read := p.glances[file.Path]
		c := p.choiceOf(file)
		place, listed := places[c.Project]
		switch {
		case p.project == "" && !read, !p.matches(c, words):
		case p.project == "" && listed:
			newest := &p.choices[place]
			newest.sessions++
			newest.tags += c.tags
			newest.running = newest.running || c.running
			newest.wanted = newest.wanted || c.wanted
		default:
			places[c.Project] = len(p.choices)
			p.choices = append(p.choices, c)
		}
	}
	p.Resize(len(p.choices))
	if i := slices.IndexFunc(p.choices, func(c choice) bool { return c.wanted }); i >= 0 && !p.moved {
		p.MoveTo(i)
	}
}

// Keys are those that do not go to the filter.
func (p *Picker) Keys() widget.KeyMap {
	back := widget.Binding{Keys: "esc", Label: "Esc", Do: p.back}
	if p.project != "" {
		back.Hint = "projects"
	}
	return append(widget.MoveKeys(p), widget.KeyMap{
		{Label: "↑↓", Hint: "move"},
		{Keys: "enter", Label: "Enter", Hint: "open", Do: p.choose},
		back,
		{Label: "Ctrl-C", Hint: "quit"},
	}...)
}

// Press moves, chooses, or types into the filter.
func (p *Picker) Press(key tea.KeyMsg) action.Action {
	p.moved = true
	edits := key.Type == tea.KeyRunes || key.Type == tea.KeyCtrlU
	if keys := p.Keys(); !edits && keys.Has(key) {
		return keys.Press(key)
	}
	p.filter.Press(key)
	p.Cursor = 0
	p.listChoices()
	return nil
}

// Mouse moves the cursor. A click on its item chooses that.
func (p *Picker) Mouse(m widget.Mouse) action.Action {
	p.moved = true
	if m.Wheel != 0 {
		p.MoveBy(m.Wheel)
		return nil
	}
	before := p.Cursor
	hit := p.Click(m.Y - headerLines)
	if hit && p.Cursor == before {
		return p.choose()
	}
	return nil
}

func (p *Picker) back() action.Action {
	switch {
	case p.filter.Value() != "":
		p.filter.Reset()
		p.listChoices()
	case p.project != "" && len(p.files) > 0:
		return open(p.env, "", catalogue{wanted: p.files[0].ID(), glances: p.glances})
	}
	return nil
}

func (p *Picker) choose() action.Action {
	if p.Count == 0 {
		return nil
	}
	chosen := p.choices[p.Cursor]
	files := p.filesBeside(chosen.file)
	noChoice := len(files) == 1 && !p.env.AlwaysPick
	if p.project != "" || noChoice {
		return Chosen{Path: chosen.file.Path}
	}
	return open(p.env, chosen.Project, catalogue{files: files, wanted: p.wanted, glances: p.glances})
}

// filesBeside is the sessions of a file's project. Two projects can share a folder.
func (p *Picker) filesBeside(one transcript.File) []transcript.File {
	return slices.DeleteFunc(slices.Clone(p.files), func(file transcript.File) bool {
		glance, read := p.glances[file.Path]
		otherProject := read && glance.Project != p.glances[one.Path].Project
		return otherProject || filepath.Dir(file.Path) != filepath.Dir(one.Path)
	})
}
