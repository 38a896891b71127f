// Package catalog tells which sessions there are, which project each belongs to, and which is a fork of which.
package catalog

import (
	"path/filepath"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/row"
)

// listAll prepares a listing of every client's sessions, newest first.
func listAll(claudeDir string) func(row.Scope) []index.File {
	var listings []row.Listing
	for _, client := range clients.All {
		listings = append(listings, client.Sessions(claudeDir))
	}
	return func(scope row.Scope) []index.File {
		var entries []disk.Entry
		for _, list := range listings {
			entries = append(entries, list(scope)...)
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
	return index.File{}, false
}

// ProjectAt returns the nearest folder at or above dir that has sessions, and
// those sessions, newest first. It does not leave dir's repository, and does not take
// the home folder for a folder below it. Failing that, it returns all of the repository's.
func ProjectAt(claudeDir, dir string) (project string, files []index.File) {
	list := listAll(claudeDir)
	dir = disk.Resolved(dir)
	tree, _ := repositoryAt(dir)
	for _, project := range disk.Ancestors(dir) {
		if project != dir && isHome(project) {
			break
		}
		isProject := func(dir string) bool { return dir == project || disk.Resolved(dir) == project }
		if files := list(row.Scope{Dirs: []string{project}, Has: isProject}); len(files) > 0 {
			return project, files
		}
		if project != tree {
			continue
		}
		if files := ProjectFiles(claudeDir, ProjectKey(tree)); len(files) > 0 {
			return tree, files
		}
		break
	}
	return "", nil
}

// ProjectFiles lists the sessions of the project with a key, from all its
// worktrees and subfolders, newest first.
func ProjectFiles(claudeDir, key string) []index.File {
	if key == "" {
		return nil
	}
	keys := map[string]string{} // by directory, as far as they have been needed
	belongs := func(dir string) bool {
		if _, known := keys[dir]; !known {
			keys[dir] = ProjectKey(dir)
		}
		return keys[dir] == key
	}
	return listAll(claudeDir)(row.Scope{Dirs: worktreesOf(key), Nested: true, Has: belongs})
}
