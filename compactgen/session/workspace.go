// Package session joins a transcript with its tags. It holds every rule that the
// app, the commands and the hooks share.
package session

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/internal/ledger"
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

// retention is how long a session's tags and ledger outlast its last use.
const retention = 90 * 24 * time.Hour

// trim forgets the sessions that have long been unused, other than the one named.
func (w *Workspace) trim(current string) error {
	cutoff := w.Now().Add(-retention)
	inUse := func(id string) bool {
		_, file := w.fileOf(id)
		writtenTo := file != nil && file.ModTime().After(cutoff)
		return id == current || writtenTo || IsRunning(client.Running(w.Dirs.Claude), id)
	}
	ledger.Trim(w.Dirs, cutoff, inUse)
	return w.Store.Trim(w.Now(), inUse)
}

// fileOf finds a session's transcript in whichever project's folder it is now.
// Of several files with its id, the largest is the conversation and the rest are stubs.
func (w *Workspace) fileOf(id string) (path string, file fs.FileInfo) {
	projects := transcript.ProjectsDir(w.Dirs.Claude)
	folders, _ := os.ReadDir(projects) // no folder means no sessions
	for _, folder := range folders {
		candidate := filepath.Join(projects, folder.Name(), filepath.Base(id)+".jsonl")
		info, err := os.Stat(candidate)
		if err == nil && (file == nil || info.Size() > file.Size()) {
			path = candidate
			file = info
		}
	}
	return path, file
}

// isClients reports whether a transcript is where Claude Code keeps them, and so is no copy.
func (w *Workspace) isClients(path string) bool {
	return filepath.Dir(filepath.Dir(path)) == transcript.ProjectsDir(w.Dirs.Claude)
}

// whereNow is the path of a transcript that Claude Code may have moved.
func (w *Workspace) whereNow(path string) string {
	if _, err := os.Stat(path); err == nil || !w.isClients(path) {
		return path
	}
	moved, _ := w.fileOf(transcript.IDOf(path))
	return cmp.Or(moved, path)
}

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
func (w *Workspace) Inside() string { return w.Getenv("CLAUDE_CODE_SESSION_ID") }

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

// IsRunning reports whether one of the clients runs a session.
func IsRunning(running []client.Process, id string) bool {
	return slices.ContainsFunc(running, func(p client.Process) bool { return p.Session == id })
}

// Active lists the sessions of all projects that are running, or were written to in the last hour, newest first.
func (w *Workspace) Active(running []client.Process) []transcript.File {
	cutoff := w.Now().Add(-time.Hour)
	return slices.DeleteFunc(transcript.Files(w.Dirs.Claude), func(f transcript.File) bool {
		return f.Modified.Before(cutoff) && !IsRunning(running, f.ID())
	})
}

// Limit works out when a session will compact.
func (w *Workspace) Limit(clues client.Clues, project string, peak int) client.Limit {
	return client.Facts{
		Clues:    clues,
		Settings: client.ReadSettings(client.SettingsFiles(w.Dirs.Claude, project)...),
		Own:      client.ReadVariables(w.Getenv),
		Peak:     peak,
		Override: w.Config.Window,
	}.Limit()
}
