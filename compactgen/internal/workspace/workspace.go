// Package workspace is one user's files: the client's transcripts, and what clamp stores beside them.
package workspace

import (
	"cmp"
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

// Trim forgets the sessions that have long been unused, other than the one named.
func (w *Workspace) Trim(current string) error {
	cutoff := w.Now().Add(-retention)
	inUse := func(id string) bool {
		file, _ := transcript.FileOf(w.Dirs.Claude, id)
		writtenTo := file.Modified.After(cutoff)
		// A recap that is still kept needs its DROPs.
		return id == current || writtenTo || transcript.IsKept(file.Path) || IsRunning(client.Running(w.Dirs.Claude), id)
	}
	ledger.Trim(w.Dirs, cutoff, inUse)
	return w.Store.Trim(w.Now(), inUse)
}

// FileOf finds a session's transcript in whichever project's folder it is now.
func (w *Workspace) FileOf(id string) (path string, found bool) {
	file, found := transcript.FileOf(w.Dirs.Claude, id)
	return file.Path, found
}

// IsClients reports whether a transcript is where its client keeps them, and so is no copy.
func (w *Workspace) IsClients(path string) bool {
	inCodex := w.Dirs.Codex != "" && strings.HasPrefix(path, w.Dirs.Codex+string(filepath.Separator))
	return inCodex || filepath.Dir(filepath.Dir(path)) == transcript.ProjectsDir(w.Dirs.Claude)
}

// WhereNow is the path of a transcript that Claude Code may have moved.
func (w *Workspace) WhereNow(path string) string {
	if _, err := os.Stat(path); err == nil || !w.IsClients(path) {
		return path
	}
	moved, _ := w.FileOf(transcript.IDOf(path))
	return cmp.Or(moved, path)
}

// IsRunning reports whether one of the clients runs a session.
func IsRunning(running []client.Process, id string) bool {
	return slices.ContainsFunc(running, func(p client.Process) bool { return p.Session == id })
}

// writeLag is several times the tenth of a second for which Claude Code holds a record back.
const writeLag = 400 * time.Millisecond

// AwaitTranscript gives a running client the time to write what it has just done. It writes in
// batches, so clamp can start before the record of the task or the call that started it is on disk.
func (w *Workspace) AwaitTranscript(session string) {
	if session != "" && IsRunning(client.Running(w.Dirs.Claude), session) {
		time.Sleep(writeLag)
	}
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

// lockPatience is how long a hook waits for the tag database.
const lockPatience = time.Second

// WithStore is the workspace with its store open. Done closes the store if this has opened it.
func (w *Workspace) WithStore() (opened *Workspace, done func(), err error) {
	if w.Store != nil {
		return w, func() {}, nil
	}
	own := *w
	own.Store, err = tags.Open(w.Dirs.File("tags.db"), lockPatience)
	return &own, func() { _ = own.Store.Close() }, err
}

// WithVariables adds the client's variables, which only a process that the client has started can see.
func (w *Workspace) WithVariables(clues client.Clues) client.Clues {
	variables := client.ReadVariables(w.Getenv)
	clues.Variables = &variables
	return clues
}
