package picker

import (
	"cmp"
	"path/filepath"
	"strings"

	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// Draw fills all of the screen but its footer.
func (p *Picker) Draw(width, height int) []string {
	theme := p.env.Theme
	title := " " + theme.In(render.Bold, "Projects")
	count := plain.Count(p.Count, "project")
	if p.project != "" {
		title = " " + theme.In(render.Bold, "Sessions") + " in " + render.FitEnd(p.shortPath(p.project), width-14)
		count = plain.Count(p.Count, "session")
	}
	if p.loading {
		count += " · reading"
	}
	header := []string{
		title,
		theme.In(render.Faint, " Type to filter: ") + p.filter.Draw(theme, width-18),
		theme.Rule(theme.In(render.Faint, count), width),
	}
	return append(header, p.DrawItems(height-headerLines, func(i int) []string { return p.item(i, width) })...)
}

// shortPath writes the user's home folder as ~.
func (p *Picker) shortPath(path string) string {
	home := p.env.Workspace.Dirs.User
	if rest, inside := strings.CutPrefix(path, home+string(filepath.Separator)); inside && home != "" {
		path = filepath.Join("~", rest)
	}
	return p.env.Theme.UnlessBare(plain.Line(path), "project")
}

func (p *Picker) item(i, width int) []string {
	theme := p.env.Theme
	c := p.choices[i]
	size := "size unknown"
	if c.Context > 0 {
		size = plain.Tokens(c.Context) + " tokens"
	}
	name := render.Fit(theme.UnlessBare(cmp.Or(c.Title, plain.Line(c.file.ID())), "session"), width-2)
	facts := []string{plain.Age(p.env.Workspace.Now().Sub(c.file.Modified)), size, plain.Count(c.tags, "tag")}
	if p.project == "" {
		name = render.FitEnd(p.shortPath(c.Project), width-2)
		if c.sessions > 1 {
			facts = append(facts, plain.Count(c.sessions, "session"))
		}
		facts = append(facts, theme.UnlessBare(c.Title, "…"))
	}
	second := theme.In(render.Faint, strings.Join(facts, " · "))
	if c.running {
		second = theme.In(render.Green, "running") + theme.In(render.Faint, " · ") + second
	}
	ink := render.Plain
	if i == p.Cursor {
		ink = render.Selected
	}
	mark := theme.CursorMark(i == p.Cursor)
	return []string{mark + theme.In(ink, name), mark + "  " + second}
}
