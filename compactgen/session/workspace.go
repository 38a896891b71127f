// Package session is a session as the app and the commands use it: a whole
// transcript with its tags. It also passes the hooks' events on to their rules.
package session

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/workspace"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/client"
)

// Workspace is one user's Claude Code folder, with clamp's files in it.
type Workspace struct {
	Dirs   home.Dirs
	Config home.Config
	Store  *tags.Store
	Getenv func(string) string
	Now    func() time.Time
}

// core is the same workspace, as the packages below this one know it.
func (w *Workspace) core() *workspace.Workspace { return (*workspace.Workspace)(w) }

// Ambiguous is the error for a name or folder that fits several sessions.
type Ambiguous struct{ Files []transcript.File }

func (a Ambiguous) Error() string {
	return fmt.Sprintf("%d sessions fit; choose one with --session", len(a.Files))
}

// Named finds a session by its file, its id or a prefix of its id.
func (w *Workspace) Named(name string) (string, error) {
	_, err := os.Stat(name)
	isPath := strings.ContainsAny(name, `/\`) || filepath.Ext(name) != ""
	if isPath && err != nil {
		return "", fmt.Errorf("cannot open %s: %w", name, errors.Unwrap(err))
	}
	// A subagent with a session of its own is in no listing.
	if file, found := transcript.FileOf(w.Dirs.Claude, name); found && !isPath {
		return file.Path, nil
	}
	if !isPath {
		files := slices.DeleteFunc(transcript.Files(w.Dirs.Claude), func(f transcript.File) bool { return !strings.HasPrefix(f.ID(), name) })
		if i := slices.IndexFunc(files, func(f transcript.File) bool { return f.ID() == name }); i >= 0 {
			return files[i].Path, nil
		}
		switch {
		case len(files) == 1:
			return files[0].Path, nil
		case len(files) > 1:
			return "", Ambiguous{Files: files}
		case err != nil:
			return "", fmt.Errorf("no session %q in %s; `clamp sessions` lists them", name, transcript.ProjectsDir(w.Dirs.Claude))
		}
	}
	return filepath.Abs(name)
}

// Inside is the id of the session whose shell clamp runs in, or "".
func (w *Workspace) Inside() string {
	for _, client := range transcript.Clients() {
		if id := w.Getenv(client.SessionVariable); id != "" {
			return id
		}
	}
	return ""
}

// Choose finds the session that a command concerns: the one named, else the one
// it runs inside, else the only or only running one of dir's project.
func (w *Workspace) Choose(name, dir string) (string, error) {
	if name != "" {
		return w.Named(name)
	}
	if w.Inside() != "" {
		return w.Named(w.Inside())
	}
	_, files := transcript.ProjectAt(w.Dirs.Claude, dir)
	if len(files) == 0 {
		return "", fmt.Errorf("no session for %s in %s; name one with --session, or try `clamp demo`", dir, transcript.ProjectsDir(w.Dirs.Claude))
	}
	running := client.Running(w.Dirs.Claude)
	alive := slices.DeleteFunc(slices.Clone(files), func(f transcript.File) bool { return !IsRunning(running, f.ID()) })
	if len(alive) > 0 {
		files = alive
	}
	if len(files) > 1 {
		return "", Ambiguous{Files: files}
	}
	return files[0].Path, nil
}

// Active lists the sessions of all projects that are running, or were written to in the last hour, newest first.
// One that the hooks have seen ended by /clear is left out, unless it has been resumed since.
func (w *Workspace) Active(running []client.Process) []transcript.File {
	cutoff := w.Now().Add(-time.Hour)
	files := slices.DeleteFunc(transcript.Files(w.Dirs.Claude), func(f transcript.File) bool {
		return f.Modified.Before(cutoff) && !IsRunning(running, f.ID())
	})
	cleared := map[string]bool{}
	for _, f := range files {
		if origin, _ := ledger.Of(w.Dirs, f.ID()).Origin().Load(); origin.Source == ledger.Clear && origin.From != "" {
			resumed, _ := ledger.Of(w.Dirs, origin.From).Launched().Load()
			cleared[origin.From] = !resumed.After(origin.At)
		}
	}
	return slices.DeleteFunc(files, func(f transcript.File) bool { return cleared[f.ID()] && !IsRunning(running, f.ID()) })
}

// IsRunning reports whether one of the clients runs a session.
func IsRunning(running []client.Process, id string) bool { return workspace.IsRunning(running, id) }

// Limit works out when a session will compact.
func (w *Workspace) Limit(clues client.Clues, project string, peak int) client.Limit {
	return w.core().Limit(clues, project, peak)
}
