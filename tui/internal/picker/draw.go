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
	if p.Count == 0 {
		return append(header, theme.Paragraph(render.Faint, p.whyEmpty(), width)...)
	}
	return append(header, p.DrawItems(height-headerLines, func(i int) []string { return p.item(i, width) })...)
}

func (p *Picker) whyEmpty() string {
	switch {
	case p.loading:
		return "Reading…"
	case p.filter.Value() != "":
		return "Nothing has those words. Esc clears the filter."
	}
	return "No sessions yet. Start Claude Code in a project, or try `clamp demo`."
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
	d := cmp.Or(c.newest.details, &details{})
	name := render.Fit(theme.UnlessBare(cmp.Or(d.Title, plain.Line(c.newest.id)), "session"), width-2)
	if p.project == "" {
		name = render.FitEnd(p.shortPath(d.key), width-2)
	}
	second := theme.In(render.Faint, strings.Join(p.facts(c, d), " · "))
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

// facts are the second line of a choice, the most telling first, since a narrow screen cuts the rest.
func (p *Picker) facts(c choice, d *details) []string {
	const longestName = 24
	theme := p.env.Theme
	facts := []string{plain.Age(p.env.Workspace.Now().Sub(c.newest.file.Modified))}
	if c.sessions > 1 {
		facts = append(facts, plain.Count(c.sessions, "session"))
	}
	if d.Branch != "" {
		facts = append(facts, theme.UnlessBare(render.Cut(d.Branch, longestName), "branch"))
	}
	if place := d.place(); place != "" && p.project != "" {
		facts = append(facts, "in "+theme.UnlessBare(render.Cut(plain.Line(place), longestName), "a folder"))
	}
	if d.Context > 0 && p.project != "" {
		facts = append(facts, plain.Tokens(d.Context)+" tokens")
	}
	if c.tags > 0 {
		facts = append(facts, plain.Count(c.tags, "tag"))
	}
	if d.Title != "" && p.project == "" {
		facts = append(facts, theme.UnlessBare(d.Title, "…"))
	}
	return facts
}
