package transcript

import (
	"time"

	"clamp/transcript/internal/catalog"
	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/kept"
)

// File is a session's transcript, not yet read.
type File = index.File

// Glance is what a bounded read of both ends of a transcript tells.
type Glance = index.Glance

// Fork says which session another was copied from.
type Fork = catalog.Fork

// Files lists the sessions of every project, newest first.
func Files(claudeDir string) []File { return catalog.Files(claudeDir) }

// HasSessions reports whether there is any session, without listing them all.
func HasSessions(claudeDir string) bool { return catalog.HasSessions(claudeDir) }

// ProjectAt returns the nearest folder at or above dir that has sessions, and
// those sessions, newest first.
func ProjectAt(claudeDir, dir string) (project string, files []File) {
	return catalog.ProjectAt(claudeDir, dir)
}

// ProjectKey names the project that dir belongs to. In a git repository it is
// the real path of the main working tree, or of a bare repository itself.
// Elsewhere it is the real path of dir, which need not exist any more.
//
// A submodule is a project of its own. A home folder that is a repository, as
// for dotfiles, does not make one project of all the folders below it.
func ProjectKey(dir string) string { return catalog.ProjectKey(dir) }

// ProjectFiles lists the sessions of the project with a key, from all its
// worktrees and subfolders, newest first.
func ProjectFiles(claudeDir, key string) []File { return catalog.ProjectFiles(claudeDir, key) }

// FindFork looks for the session that the one at path is a fork of, in every
// project. Unless the fork names its parent or starts with a compaction, it
// gives up if the session has no relative for which matters is true.
func FindFork(path string, matters func(session string) bool) (Fork, bool) {
	return catalog.FindFork(path, matters)
}

// FileOf finds the file that Files would list for a session, without listing the others.
func FileOf(claudeDir, id string) (File, bool) { return catalog.FileOf(claudeDir, id) }

// IDOf is the id of the session that a transcript belongs to.
func IDOf(path string) string { return File{Path: path}.ID() }

// ProjectOf finds a transcript's project from its first working directory, which may lie below it.
func ProjectOf(path, cwd string) string {
	if cwd == "" {
		return ""
	}
	return clients.For(path).Project(path, cwd)
}

// Home is a project, wherever it has been moved to.
type Home = catalog.Home

// HomeOf finds the project of a session that worked in dir until some time. The zero time is now.
func HomeOf(claudeDir, dir string, at time.Time) Home { return catalog.HomeOf(claudeDir, dir, at) }

// RememberProject notes where dir's project is now, so that it is known again after a move.
func RememberProject(claudeDir, dir string) error { return catalog.RememberProject(claudeDir, dir) }

// IsKept reports whether a session's file is the recap that clamp has kept of it. Such a session
// is listed, read and searched like any other, but its client has deleted it and cannot resume it.
func IsKept(path string) bool { return clients.IsKept(path) }

// KeptPath is where the recap of a transcript belongs. Dir is the folder that the session works in.
func KeptPath(claudeDir, transcript, dir string) string {
	return kept.Client{Of: clients.For(transcript)}.Path(claudeDir, dir, IDOf(transcript))
}
