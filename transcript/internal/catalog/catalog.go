// Package catalog tells which sessions there are, which project each belongs to, and which is a fork of which.
package catalog

import (
	"cmp"
	"path/filepath"
	"slices"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/kept"
	"clamp/transcript/internal/row"
)

// listAll prepares a listing of every client's sessions, newest first. A session
// whose transcript is gone is listed by its recap, if one was kept.
func listAll(claudeDir string) func(row.Scope) []index.File {
	var listings []row.Listing
	for _, client := range clients.All {
		listings = append(listings, client.Sessions(claudeDir))
	}
	return func(scope row.Scope) []index.File {
		var entries []disk.Entry
		scope.Listed = map[string]bool{}
		for i, client := range clients.All {
			for _, entry := range listings[i](scope) {
				entries = append(entries, entry)
				scope.Listed[client.SessionID(entry.Path)] = true
			}
			if scope.Any && len(entries) > 0 {
				break
			}
			entries = append(entries, kept.Client{Of: client}.Sessions(claudeDir)(scope)...)
		}
		return filesOf(disk.NewestFirst(entries))
	}
}

func filesOf(entries []disk.Entry) (files []index.File) {
	for _, entry := range entries {
		files = append(files, index.File(entry))
	}
	return files
}

// Files lists the sessions of every project, newest first.
func Files(claudeDir string) []index.File { return listAll(claudeDir)(row.Scope{}) }

// HasSessions reports whether there is any session, without listing them all.
func HasSessions(claudeDir string) bool { return len(listAll(claudeDir)(row.Scope{Any: true})) > 0 }

// FileOf finds the file that Files would list for a session, without listing the others.
func FileOf(claudeDir, id string) (index.File, bool) {
	if id == "" || id != filepath.Base(id) {
		return index.File{}, false
	}
	for _, client := range clients.All {
		if entry, found := client.Session(claudeDir, id); found {
			return index.File(entry), true
		}
	}
	for _, client := range clients.All {
		if entry, found := (kept.Client{Of: client}).Session(claudeDir, id); found {
			return index.File(entry), true
		}
	}
	return index.File{}, false
}

// ProjectAt returns the nearest folder at or above dir that has sessions, and those sessions,
// newest first. It does not leave dir's repository, and does not take the home folder for a folder
// below it. Failing that, it returns those of the whole project, with its worktrees and earlier paths.
func ProjectAt(claudeDir, dir string) (project string, files []index.File) {
	list := listAll(claudeDir)
	known, _ := readRegistry(claudeDir) // without it, a project goes by its path
	dir = disk.Resolved(dir)
	known.settle(dir)
	tree, _ := repositoryAt(dir)
	for _, project := range disk.Ancestors(dir) {
		if project != dir && isHome(project) {
			break
		}
		isProject := func(dir string) bool { return filepath.FromSlash(dir) == project || disk.Resolved(dir) == project }
		files := slices.DeleteFunc(list(row.Scope{Dirs: []string{project}, Has: isProject}), func(f index.File) bool {
			return clients.IsKept(f.Path) || (occupantOf(project).exists && known.formerOwner(project, f.Modified) != nil)
		})
		if len(files) > 0 {
			return project, files
		}
		if project == tree {
			break
		}
	}
	project = cmp.Or(tree, dir)
	if files := ProjectFiles(claudeDir, ProjectKey(project)); len(files) > 0 {
		return project, files
	}
	return "", nil
}

// ProjectFiles lists the sessions of the project with a key, from all its
// worktrees, subfolders and earlier paths, newest first.
func ProjectFiles(claudeDir, key string) []index.File {
	if key == "" {
		return nil
	}
	known, _ := readRegistry(claudeDir) // without it, a project goes by its path
	known.settle(key)
	own := cmp.Or(known.at(key), &project{})
	dirs := worktreesOf(key)
	for _, t := range own.Trees {
		dirs = append(dirs, t.Dir)
	}
	keys := map[string]string{} // by directory, as far as they have been needed
	isThereNow := func(dir string) bool {
		if _, found := keys[dir]; !found {
			keys[dir] = ProjectKey(dir)
		}
		return keys[dir] == key
	}
	mayBelong := func(dir string) bool {
		return isThereNow(dir) || slices.ContainsFunc(own.Trees, func(t tree) bool { return t.holds(disk.Resolved(dir)) })
	}
	files := listAll(claudeDir)(row.Scope{Dirs: dirs, Nested: true, Has: mayBelong})
	if !known.isContested(own, dirs) {
		return files
	}
	return slices.DeleteFunc(files, func(f index.File) bool {
		dir := f.Project()
		if former := known.formerOwner(dir, f.Modified); former != nil {
			return former != own
		}
		return !isThereNow(dir)
	})
}
