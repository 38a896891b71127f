package history

import (
	"cmp"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/secret"
	"clamp/compactgen/internal/workspace"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/client"
)

// Keep writes a session's recap where it outlasts the transcript, unless that is up to date.
func Keep(w *workspace.Workspace, file transcript.File) error {
	id := file.ID()
	if transcript.IsKept(file.Path) || isForgotten(w, id) {
		return nil
	}
	folder := file.Project()
	path := transcript.KeptPath(w.Dirs.Claude, file.Path, folder)
	if info, err := os.Stat(path); err == nil && info.ModTime().Equal(file.Modified) {
		return nil
	}
	if folder == "" || !isWanted(w, folder, file.Modified) {
		return nil
	}
	journal, err := Update(w, id, file.Path)
	if err != nil || len(journal.Entries) == 0 {
		return err
	}
	glance := file.Glance()
	data, err := journal.Kept(recap.Heading{Folder: folder, Title: secret.MaskLabel(cmp.Or(file.GivenTitle(), glance.Title)), Branch: glance.Branch})
	if err != nil {
		return err
	}
	if err := writeKept(path, data, file.Modified); err != nil {
		return err
	}
	// The session may have been kept before it moved to this folder.
	for _, other := range keptFiles(w, id) {
		if other != path {
			err = errors.Join(err, os.Remove(other))
		}
	}
	return err
}

// writeKept dates a recap by its session's last use, which orders the sessions and ends its life.
func writeKept(path string, data []byte, lastUse time.Time) error {
	if err := home.WriteFile(path, data, home.FileMode); err != nil {
		return err
	}
	return os.Chtimes(path, lastUse, lastUse)
}

// keptFiles lists the recaps of a session, or of all if id is "".
func keptFiles(w *workspace.Workspace, id string) (paths []string) {
	// Globbing below the folder keeps any pattern in its own path from counting.
	top := w.Dirs.File("history")
	folders, _ := fs.Glob(os.DirFS(top), "*/*") // the pattern is sound
	for _, folder := range folders {
		names, _ := os.ReadDir(filepath.Join(top, folder)) // the marks beside the clients' folders are files
		for _, name := range names {
			path := filepath.Join(top, folder, name.Name())
			if filepath.Ext(path) == ".jsonl" && (id == "" || transcript.IDOf(path) == id) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// A session is open from a prompt until its recap is kept and it has gone quiet.
// A client that is killed runs no last hook, so a later session must find it this way.
func openMark(w *workspace.Workspace, id string) string {
	return w.Dirs.File("history", "open", filepath.Base(id))
}

// MarkOpen notes that a session has something to keep.
func MarkOpen(w *workspace.Workspace, id string) error { return setMark(openMark(w, id)) }

func setMark(path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), home.DirMode); err != nil {
		return err
	}
	return os.WriteFile(path, nil, home.FileMode)
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Close keeps the recap of a session that has ended. It stays open, since the client may yet write its last lines.
func Close(w *workspace.Workspace, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil // nothing was said in it
	}
	return Keep(w, transcript.File{Path: path, Modified: info.ModTime(), Size: info.Size()})
}

// Effort is how much a hook may spend on other sessions than its own.
type Effort struct {
	Time    time.Duration // after which it starts on no further one
	Largest int64         // transcript, in bytes
}

// KeepOpen keeps the recaps of the sessions that were cleared or killed, as far as an effort allows.
func KeepOpen(w *workspace.Workspace, effort Effort) (err error) {
	const quietAfter = time.Hour
	deadline := time.Now().Add(effort.Time)
	marks, _ := os.ReadDir(w.Dirs.File("history", "open")) // there may be none
	running := sync.OnceValue(func() []client.Process { return client.Running(w.Dirs.Claude) })
	// A random order keeps a session that always fails from holding up the same others.
	rand.Shuffle(len(marks), func(i, j int) { marks[i], marks[j] = marks[j], marks[i] })
	for _, mark := range marks {
		if time.Now().After(deadline) {
			break
		}
		id := mark.Name()
		if workspace.IsRunning(running(), id) {
			continue
		}
		file, found := transcript.FileOf(w.Dirs.Claude, id)
		if file.Size > effort.Largest {
			continue
		}
		var failure error
		if found {
			failure = Keep(w, file)
		} else if info, err := mark.Info(); err == nil {
			file.Modified = info.ModTime()
		}
		if failure == nil && w.Now().Sub(file.Modified) > quietAfter {
			failure = remove(openMark(w, id))
		}
		err = errors.Join(err, failure)
	}
	return err
}

// KeepOld keeps the recaps of a project's sessions that no hook has seen, such as those
// from before clamp was installed. It starts with the one that its client will delete first.
func KeepOld(w *workspace.Workspace, project string, effort Effort) (err error) {
	const oldAfter = 7 * 24 * time.Hour
	deadline := time.Now().Add(effort.Time)
	for _, file := range slices.Backward(transcript.ProjectFiles(w.Dirs.Claude, project)) {
		if time.Now().After(deadline) || w.Now().Sub(file.Modified) < oldAfter {
			break
		}
		if file.Size <= effort.Largest {
			err = errors.Join(err, Keep(w, file))
		}
	}
	return err
}
