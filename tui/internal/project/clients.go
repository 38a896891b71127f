package project

import (
	"os/exec"
	"path/filepath"

	"clamp/compactgen/session"
	"clamp/transcript"
)

// Clients lists those that a session could be carried into: its own, and then the others that are installed.
func Clients(w *session.Workspace, file transcript.File) []transcript.Client {
	own := transcript.ClientOf(file.Path)
	offered := []transcript.Client{own}
	for _, c := range transcript.Clients() {
		if c.Name != own.Name && findProgram(w, c.Name) != "" {
			offered = append(offered, c)
		}
	}
	return offered
}

// findProgram is a program's path, or "". A relative folder on the PATH does not count, since a launch changes folder.
func findProgram(w *session.Workspace, program string) string {
	for _, folder := range filepath.SplitList(w.Getenv("PATH")) {
		if !filepath.IsAbs(folder) {
			continue
		}
		if path, err := exec.LookPath(filepath.Join(folder, program)); err == nil {
			return path
		}
	}
	return ""
}

// newLaunch passes on where each client's folder is, since a new window has the variables of
// tmux and not those of clamp. The hooks of one client need the other's folder too.
func newLaunch(w *session.Workspace, c transcript.Client, folder string, arguments ...string) Launch {
	l := Launch{Folder: folder, program: c.Name, path: findProgram(w, c.Name), arguments: arguments}
	for _, each := range transcript.Clients() {
		if value := w.Getenv(each.FolderVariable); value != "" {
			absolute, _ := filepath.Abs(value) // it fails only if clamp's own folder is gone
			l.variables = append(l.variables, each.FolderVariable+"="+absolute)
		}
	}
	return l
}
