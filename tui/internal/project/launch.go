package project

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"clamp/compactgen/session"
	"clamp/tmux"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Launch is a client's command line, with the folder that it runs in.
type Launch struct {
	Folder string

	program   string // as the user would type it
	path      string // of the program; empty if it is not on the PATH
	arguments []string
	variables []string // NAME=value
}

// Resume is the launch that continues a session itself. Top is where its project is now.
func Resume(w *session.Workspace, top string, file transcript.File) (Launch, error) {
	const instead = "so it can only be carried into a new session"
	c := transcript.ClientOf(file.Path)
	folder := folderOf(file, top)
	switch {
	case transcript.IsKept(file.Path):
		return Launch{}, fmt.Errorf("only a recap is left of this session, %s", instead)
	case strings.HasPrefix(file.ID(), "-"):
		return Launch{}, fmt.Errorf("the client would take the session's id, %s, for an option", file.ID())
	case folder == "":
		return Launch{}, fmt.Errorf("the session's folder, %s, is gone from this project, %s", file.Project(), instead)
	}
	return newLaunch(w, c, folder, c.ResumeArgument, file.ID()), nil
}

// Carry is the launch of a new session that starts with another's recap and pins. It starts where
// that one worked, or at the top of the project if that has moved or the worktree has been removed.
func Carry(w *session.Workspace, top string, file transcript.File, into transcript.Client) (Launch, error) {
	folder := cmp.Or(folderOf(file, top), top)
	if !isFolder(folder) {
		return Launch{}, fmt.Errorf("the project's folder, %s, is gone", top)
	}
	return newLaunch(w, into, folder, "carry: "+file.ID()), nil
}

// folderOf is where a session worked. It is empty if that is gone, or has become another project's.
func folderOf(file transcript.File, top string) string {
	folder := file.Project()
	if !isFolder(folder) || transcript.ProjectKey(folder) != top {
		return ""
	}
	return folder
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Installed reports whether the client is on the PATH. If it is an alias, only the user's shell can start it.
func (l Launch) Installed() bool { return l.path != "" }

// Open starts the client in a new tmux window. No shell is involved.
func (l Launch) Open(server *tmux.Server) error {
	return server.NewWindow(l.Folder, l.variables, append([]string{l.path}, l.arguments...))
}

// Command is the launch as one line for the user's shell.
func (l Launch) Command() (string, error) {
	command := l.forUnix()
	if runtime.GOOS == "windows" {
		command = l.forPowerShell()
	}
	// A terminal acts on a control character in a paste, whatever quotes are around it.
	if plain.Text(command) != command || strings.ContainsAny(command, "\n\t") {
		return "", errors.New("the session's folder or id holds a control character, so no command for it is safe to paste")
	}
	return command, nil
}

func (l Launch) forUnix() string {
	words := []string{"cd", quoteForUnix(l.Folder), "&&"}
	for _, variable := range l.variables {
		name, value, _ := strings.Cut(variable, "=")
		words = append(words, name+"="+quoteForUnix(value))
	}
	words = append(words, l.program)
	for _, argument := range l.arguments {
		words = append(words, quoteForUnix(argument))
	}
	return strings.Join(words, " ")
}

// quoteForUnix keeps backslashes out of single quotes, where fish would take them for escapes.
func quoteForUnix(text string) string {
	parts := strings.Split(text, `\`)
	for i, part := range parts {
		parts[i] = shellescape.Quote(part)
	}
	return strings.Join(parts, `\\`)
}

// powerShellQuotes doubles each character that ends a string in single quotes.
var powerShellQuotes = strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")

func (l Launch) forPowerShell() string {
	quote := func(text string) string { return "'" + powerShellQuotes.Replace(text) + "'" }
	steps := []string{"cd -LiteralPath " + quote(l.Folder) + " -ErrorAction Stop"}
	for _, variable := range l.variables {
		name, value, _ := strings.Cut(variable, "=")
		steps = append(steps, "$env:"+name+" = "+quote(value))
	}
	start := l.program
	for _, argument := range l.arguments {
		start += " " + quote(argument)
	}
	return strings.Join(append(steps, start), "; ")
}
