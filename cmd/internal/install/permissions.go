package install

import (
	"path/filepath"
	"slices"

	"clamp/tags/home"
)

// grant is a text in one of the lists by which the settings allow something.
type grant struct {
	list []string // the path of the list
	text string
}

var allow = []string{"permissions", "allow"}

// powerShellGrants are for the tool that the model may have on Windows, beside Bash or in its place.
var powerShellGrants = []grant{
	{list: allow, text: "PowerShell(clamp show:*)"},
	{list: allow, text: "PowerShell(clamp search:*)"},
	{list: allow, text: "PowerShell(clamp load)"},
}

func (s Scope) grants() []grant {
	if s.Machine.System == "windows" {
		return append(grantsFor(s.Dirs), powerShellGrants...)
	}
	return grantsFor(s.Dirs)
}

// grantsFor is what the model needs to run the commands that clamp tells it of.
// Inside a session, show and search refuse to reach another project; load is
// allowed only with no arguments.
func grantsFor(dirs home.Dirs) []grant {
	return []grant{
		{list: allow, text: "Bash(clamp show:*)"},
		{list: allow, text: "Bash(clamp search:*)"},
		{list: allow, text: "Bash(clamp load)"},
		// Also while the sandbox is off, since any project can turn it on.
		{list: []string{"sandbox", "filesystem", "allowWrite"}, text: fromHome(dirs.File(), dirs.User)},
	}
}

// fromHome writes a path with "~" where it can, for settings that are shared between machines.
func fromHome(path, user string) string {
	if below, err := filepath.Rel(user, path); err == nil && filepath.IsLocal(below) {
		return "~/" + filepath.ToSlash(below)
	}
	return filepath.ToSlash(path)
}

func (g grant) is(it item) bool { return textOf(it.value) == g.text }

func (d *document) has(g grant) bool {
	return slices.ContainsFunc(itemsOf(d.at(g.list...).value), g.is)
}

func (d *document) addGrants(grants []grant) error {
	for _, g := range grants {
		list, err := d.requireArray(g.list...)
		if err != nil {
			return err
		}
		if !d.has(g) {
			d.add(list, "", quoted(g.text))
		}
	}
	return nil
}

// removeGrants leaves those that the user had given before clamp was installed.
func (d *document) removeGrants(grants []grant, original *document) {
	for _, g := range grants {
		if !original.has(g) {
			d.removeFrom(original, g.list, g.is)
		}
	}
}
