package project

import (
	"os/exec"
	"path/filepath"

	"clamp/compactgen/session"
	"clamp/transcript"
)

// Client is a coding client that can be started. Each takes a first prompt as its only argument.
type Client struct {
	Title string

	agent    string // who speaks in its sessions
	program  string
	resume   []string // the arguments before a session's id
	variable string   // moves the client's folder
}

var clients = []Client{
	{Title: "Claude Code", agent: "Claude", program: "claude", resume: []string{"--resume"}, variable: "CLAUDE_CONFIG_DIR"},
}

func clientOf(transcript.File) Client { return clients[0] }

// Clients lists those that a session could be carried into: its own, and then the others that are installed.
func Clients(w *session.Workspace, file transcript.File) []Client {
	own := clientOf(file)
	offered := []Client{own}
	for _, c := range clients {
		if c.program != own.program && c.find(w) != "" {
			offered = append(offered, c)
		}
	}
	return offered
}

// find is the program's path, or "". A relative folder on the PATH does not count, since the launch changes folder.
func (c Client) find(w *session.Workspace) string {
	for _, folder := range filepath.SplitList(w.Getenv("PATH")) {
		if path, err := exec.LookPath(filepath.Join(folder, c.program)); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

// launch passes the client's folder on, since a new window has the variables of tmux and not those of clamp.
func (c Client) launch(w *session.Workspace, folder string, arguments []string) Launch {
	l := Launch{Folder: folder, program: c.program, path: c.find(w), arguments: arguments}
	if value := w.Getenv(c.variable); value != "" {
		absolute, _ := filepath.Abs(value) // it fails only if clamp's own folder is gone
		l.variables = []string{c.variable + "=" + absolute}
	}
	return l
}
