// Package picker is the screen that lists the projects, or one project's sessions.
package picker

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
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
	project string // its key; empty when it lists projects
	wanted  string // the session to put the cursor on
	filter  widget.Field
	choices []choice
	moved   bool // the cursor is the user's, and no longer seeks the wanted session
}

// choice is a session, or a project with its newest session.
type choice struct {
	newest   *entry
	sessions int
	tags     int
	running  bool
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

// Open lists the sessions of a folder's project, from all its worktrees, or all
// projects if folder is empty. The files are the folder's own. The cursor goes to the wanted session.
func Open(env Env, folder string, files []transcript.File, wanted string) action.Action {
	if folder == "" {
		return openProjects(env, wanted, newReading())
	}
	key := transcript.ProjectKey(folder)
	if all := transcript.ProjectFiles(env.Workspace.Dirs.Claude, key); len(all) >= len(files) {
		files = all
	}
	return open(&Picker{env: env, project: key, wanted: wanted}, files, newReading())
}

func openProjects(env Env, wanted string, known reading) action.Action {
	return open(&Picker{env: env, wanted: wanted}, transcript.Files(env.Workspace.Dirs.Claude), known)
}

// open reads enough of the files for a first screen, the wanted session among them.
func open(p *Picker, files []transcript.File, known reading) action.Action {
	counts, err := p.env.Workspace.Store.Counts()
	p.reading = known
	p.filter = widget.NewField("")
	for _, file := range files {
		e := &entry{file: file, id: file.ID(), details: known.byPath[file.Path]}
		e.tags = counts[e.id].Tags
		e.running = session.IsRunning(p.env.Running, e.id)
		p.entries = append(p.entries, e)
		switch {
		case e.details != nil:
		case e.id == p.wanted:
			p.unread = slices.Insert(p.unread, 0, e)
		default:
			p.unread = append(p.unread, e)
		}
	}
	takeIn := p.glanceAtNext(firstBatch)()
	takeIn()
	p.listChoices()
	return action.Batch{Show{Picker: p}, action.Fail(err)}
}

// Sync reads more of the files, if any are left.
func (p *Picker) Sync() action.Action { return p.load(p.project != "", p.listAround) }

// matches reports whether an entry has all the words of the filter.
func (p *Picker) matches(e *entry, words []string) bool {
	text := e.id
	switch {
	case p.project == "" && e.details == nil:
		return false // its project is not known yet
	case p.project == "":
		text = e.details.projectWords
	case e.details != nil:
		text = e.details.sessionWords
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// groupOf is the same for the entries that make one choice.
func (p *Picker) groupOf(e *entry) string {
	if p.project == "" {
		return e.details.key
	}
	return e.file.Path
}

func (p *Picker) listChoices() {
	words := strings.Fields(transcript.Fold(p.filter.Value()))
	places := map[string]int{} // of the projects among the choices
	p.choices = p.choices[:0]
	for _, e := range p.entries {
		if !p.matches(e, words) {
			continue
		}
		place, listed := places[p.groupOf(e)]
		if !listed {
			place = len(p.choices)
			p.choices = append(p.choices, choice{newest: e})
		}
		if !listed && p.project == "" {
			places[p.groupOf(e)] = place
		}
		c := &p.choices[place]
		c.sessions++
		c.tags += e.tags
		c.running = c.running || e.running
		if e.id == p.wanted && !p.moved {
			p.Cursor = place
		}
	}
	p.Resize(len(p.choices))
}

// listAround is listChoices with the cursor kept on its choice, so that no other slips under Enter.
func (p *Picker) listAround() {
	if p.Cursor == 0 {
		p.listChoices()
		return
	}
	was := p.groupOf(p.choices[p.Cursor].newest)
	p.listChoices()
	if i := slices.IndexFunc(p.choices, func(c choice) bool { return p.groupOf(c.newest) == was }); i >= 0 {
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
	case p.project != "" && len(p.entries) > 0:
		return openProjects(p.env, p.entries[0].id, p.reading)
	}
	return nil
}

func (p *Picker) choose() action.Action {
	if p.Count == 0 {
		return nil
	}
	chosen := p.choices[p.Cursor].newest
	if p.project != "" {
		return Chosen{Path: chosen.file.Path}
	}
	key := chosen.details.key
	files := p.filesOf(key)
	if len(files) == 1 && !p.env.AlwaysPick {
		return Chosen{Path: files[0].Path}
	}
	return open(&Picker{env: p.env, project: key, wanted: p.wanted}, files, p.reading)
}

// filesOf is the sessions of a project, also those that have not been read yet.
func (p *Picker) filesOf(key string) (files []transcript.File) {
	belongs := map[string]bool{}
	if len(p.unread) > 0 {
		for _, file := range transcript.ProjectFiles(p.env.Workspace.Dirs.Claude, key) {
			belongs[file.Path] = true
		}
	}
	for _, e := range p.entries {
		if e.details != nil {
			belongs[e.file.Path] = e.details.key == key
		}
		if belongs[e.file.Path] {
			files = append(files, e.file)
		}
	}
	return files
}
