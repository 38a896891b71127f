package tui

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// short writes the user's home folder as ~.
func (a *app) short(path string) string {
	if rest, inside := strings.CutPrefix(path, a.w.Dirs.User+string(filepath.Separator)); inside && a.w.Dirs.User != "" {
		path = filepath.Join("~", rest)
	}
	return a.unlessBare(plain.Line(path), "project")
}

func (p *picker) draw() []string {
	a := p.a
	title, noun := " "+a.In(render.Bold, "Projects"), "project"
	if p.project != "" {
		title, noun = " "+a.In(render.Bold, "Sessions")+" in "+render.FitEnd(a.short(p.project), a.width-14), "session"
	}
	count := plain.Count(p.count, noun)
	if p.loading {
		count += " · reading"
	}
	footer := []string{a.hints(a.width, p.keys())}
	if a.notice.text != "" {
		footer = a.wrapped(a.notice.ink, a.notice.text, a.width)
	}
	header := []string{title, a.In(render.Faint, " Type to filter: ") + p.filter.draw(a, a.width-18), a.Rule(a.In(render.Faint, count), a.width)}
	height := a.height - len(header) - len(footer)
	return slices.Concat(header, render.Height(p.list.draw(height, p.item), height), footer)
}

func (p *picker) item(i int) []string {
	a, c := p.a, p.choices[i]
	mark, ink := " ", render.Plain
	if i == p.cursor {
		mark, ink = a.In(render.Cyan, "▌"), render.Selected
	}
	size := "size unknown"
	if c.Context > 0 {
		size = plain.Tokens(c.Context) + " tokens"
	}
	name := render.Fit(a.unlessBare(cmp.Or(c.Title, plain.Line(c.file.ID())), "session"), a.width-2)
	facts := []string{plain.Age(a.now().Sub(c.file.Modified)), size, plain.Count(c.tags, "tag")}
	if p.project == "" {
		name = render.FitEnd(a.short(c.Project), a.width-2)
		if c.sessions > 1 {
			facts = append(facts, plain.Count(c.sessions, "session"))
		}
		facts = append(facts, a.unlessBare(c.Title, "…"))
	}
	second := a.In(render.Faint, strings.Join(facts, " · "))
	if c.running {
		second = a.In(render.Green, "running") + a.In(render.Faint, " · ") + second
	}
	return []string{mark + a.In(ink, name), mark + "  " + second}
}
