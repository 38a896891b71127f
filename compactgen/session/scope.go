package session

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clamp/transcript"
	"clamp/transcript/client"
)

// Scope says which sessions a search covers.
//
// The model may search with no permission dialog. So inside a session the
// project is that session's, whatever Dir is, and no other can be reached.
type Scope struct {
	Dir         string // a folder of the project
	Session     string // if not "", only this one, named as for Named
	AllProjects bool
}

var errOtherProject = errors.New("inside a Claude Code session, clamp reads only that session's project; run this in a terminal of your own")

// readable is the sessions of a scope that the caller may read.
type readable struct {
	files     []transcript.File
	key       string // of the only project that may be read; "" outside a session
	claudeDir string
}

func (w *Workspace) readableIn(scope Scope) (r readable, err error) {
	if w.Inside() != "" {
		if scope.AllProjects {
			return r, errOtherProject
		}
		r, err = w.ownProject()
		if err != nil {
			return r, err
		}
	}
	switch {
	case scope.Session != "":
		file, err := w.namedFile(scope.Session)
		if err != nil {
			return r, err
		}
		listed := slices.ContainsFunc(r.files, func(f transcript.File) bool { return f.Path == file.Path })
		if r.key != "" && (!listed || r.excludes(file, file.Project())) {
			return r, errOtherProject
		}
		r.files = []transcript.File{file}
	case scope.AllProjects:
		r.files = transcript.Files(w.Dirs.Claude)
	case r.key == "":
		r.files = w.ProjectSessions(scope.Dir)
	}
	return r, nil
}

func (w *Workspace) namedFile(name string) (transcript.File, error) {
	path, err := w.Named(name)
	if err != nil {
		return transcript.File{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return transcript.File{}, err
	}
	return transcript.File{Path: path, Modified: info.ModTime(), Size: info.Size()}, nil
}

// ownProject is the project of the session that clamp runs inside.
func (w *Workspace) ownProject() (readable, error) {
	own, err := w.namedFile(w.Inside())
	dir := own.Project()
	if dir == "" {
		// The session is too new to have a transcript, or keeps none.
		running := client.Running(w.Dirs.Claude)
		if i := slices.IndexFunc(running, func(p client.Process) bool { return p.Session == w.Inside() }); i >= 0 {
			dir = running[i].Cwd
		}
	}
	if dir == "" && err != nil {
		return readable{}, fmt.Errorf("cannot tell which project this session belongs to: %w", err)
	}
	r := readable{key: transcript.ProjectKey(dir), claudeDir: w.Dirs.Claude}
	r.files = transcript.ProjectFiles(w.Dirs.Claude, r.key)
	if err == nil {
		others := slices.DeleteFunc(r.files, func(f transcript.File) bool { return f.ID() == own.ID() })
		r.files = append([]transcript.File{own}, others...)
	}
	if r.key == "" {
		r.key = own.Path // no record names a folder, so the session is a project by itself
	}
	return r, nil
}

// excludes checks one session for certain. ProjectFiles judges a large folder by
// a sample, and two projects whose paths differ only in punctuation share a folder.
func (r readable) excludes(file transcript.File, project string) bool {
	filedByProject := strings.EqualFold(transcript.FolderName(project), filepath.Base(filepath.Dir(file.Path)))
	if r.key == "" || !filedByProject || transcript.ProjectKey(project) == r.key {
		return false
	}
	// It may be from a worktree that has been removed, or from before the project was moved.
	return transcript.HomeOf(r.claudeDir, project, file.Modified).Key != transcript.HomeOf(r.claudeDir, r.key, time.Time{}).Key
}
