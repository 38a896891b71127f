package home

import (
	"slices"

	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// projectItem is a project with those of its sessions that match, the newest first.
type projectItem struct {
	home    *Home
	entries []*entry
}

func (p *sessionPage) projects(words []string) (items []item) {
	byKey := map[string]*projectItem{}
	for _, e := range p.home.catalog.entries {
		if e.details == nil || !hasAll(e.details.projectWords, words) {
			continue
		}
		project := byKey[e.details.key]
		if project == nil {
			project = &projectItem{home: p.home}
			byKey[e.details.key] = project
			items = append(items, project)
		}
		project.entries = append(project.entries, e)
	}
	return items
}

func (p *projectItem) newest() sessionItem { return sessionItem{home: p.home, entry: p.entries[0]} }

func (p *projectItem) key() string { return p.newest().known().key }

func (p *projectItem) heading() string { return p.newest().heading() }

// state is the most pressing among the project's sessions.
func (p *projectItem) state() client.State {
	pressing := []client.State{client.Idle, client.Working, client.NeedsYou}
	var most client.State
	for id, state := range p.home.sessions.states {
		e := p.home.catalog.byID[id]
		if e != nil && e.known().key == p.key() && slices.Index(pressing, state) >= slices.Index(pressing, most) {
			most = state
		}
	}
	return most
}

func (p *projectItem) line(width int, at position) string {
	const widthForCount = 44
	h := p.home
	left := h.dot(p.state())
	right := h.stateOrTime(p.state(), h.sessions.calendar.within(p.newest().file.Modified))
	if width >= widthForCount {
		right = h.Theme.In(render.Faint, " "+plain.Count(len(p.entries), "session")) + right
	}
	room := width - render.Width(left+right)
	return left + h.name(render.FitEnd(h.shortPath(p.key()), room), room, at) + right
}

func (p *projectItem) prepare() action.Action { return p.newest().prepare() }

func (p *projectItem) preview(view viewport) widget.Panel { return p.newest().preview(view) }

func (p *projectItem) keys() widget.KeyMap {
	open := widget.Binding{Keys: "enter", Label: "Enter", Hint: "open", Do: p.open}
	return append(widget.KeyMap{open}, p.home.launchKeys(p.newest().file)...)
}

func (p *projectItem) open() action.Action {
	h := p.home
	files := p.files()
	if len(files) == 1 && !h.AlwaysPick {
		return Chosen{Path: files[0].Path}
	}
	return Show{Home: open(&Home{Env: h.Env, folder: p.key(), wanted: p.newest().id}, files, h.catalog.reading)}
}

// files is all the sessions of the project, also those that have not been read yet.
func (p *projectItem) files() (files []transcript.File) {
	catalog := &p.home.catalog
	belongs := map[string]bool{}
	if catalog.isFilling() {
		for _, file := range transcript.ProjectFiles(p.home.Workspace.Dirs.Claude, p.key()) {
			belongs[file.Path] = true
		}
	}
	for _, e := range catalog.entries {
		if e.details != nil {
			belongs[e.file.Path] = e.details.key == p.key()
		}
		if belongs[e.file.Path] {
			files = append(files, e.file)
		}
	}
	return files
}
