package tui

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript"
)

const glancesAtOnce = 32

func (p *picker) unread() (files []transcript.File) {
	for _, file := range p.files {
		if _, read := p.glances[file.Path]; !read && (len(files) < glancesAtOnce || file.ID() == p.wanted) {
			files = append(files, file)
		}
	}
	return files
}

func (p *picker) load() tea.Cmd {
	files := p.unread()
	switch {
	case p.loading:
		return nil
	case len(files) == 0:
		return p.loadTitles()
	}
	p.loading = true
	return func() tea.Msg {
		glances := make([]transcript.Glance, len(files))
		for i, file := range files {
			glances[i] = file.Glance()
		}
		return step(just(func() {
			for i, file := range files {
				p.glances[file.Path] = glances[i]
			}
			p.loading = false
			p.sift()
		}))
	}
}

// loadTitles comes last, since it reads far more than a glance.
func (p *picker) loadTitles() tea.Cmd {
	files := p.files[p.titled:min(len(p.files), p.titled+glancesAtOnce)]
	if p.project == "" || len(files) == 0 {
		return nil
	}
	p.loading = true
	return func() tea.Msg {
		titles := make([]string, len(files))
		for i, file := range files {
			titles[i] = file.GivenTitle()
		}
		return step(just(func() {
			for i, file := range files {
				glance := p.glances[file.Path]
				glance.Title = cmp.Or(titles[i], glance.Title)
				p.glances[file.Path] = glance
			}
			p.titled, p.loading = p.titled+len(files), false
			p.sift()
		}))
	}
}
