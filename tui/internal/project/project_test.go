package project

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/fake"
)

var noon = time.Date(2020, 3, 2, 12, 0, 0, 0, time.UTC)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWorkspace(t *testing.T) *session.Workspace {
	dirs := home.Dirs{Claude: t.TempDir()}
	store, err := tags.Open(dirs.File("tags.db"), time.Minute)
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return &session.Workspace{Dirs: dirs, Store: store, Getenv: func(string) string { return "" }, Now: func() time.Time { return noon }}
}

// write plays a session that works in a folder.
func write(t *testing.T, w *session.Workspace, folder, id string, play func(*fake.Session)) transcript.File {
	path := filepath.Join(transcript.ProjectsDir(w.Dirs.Claude), transcript.FolderName(folder), id+".jsonl")
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.Create(path)
	must(t, err)
	defer file.Close()
	s := fake.New(file, id, folder, noon)
	play(s)
	must(t, s.Err)
	info, err := file.Stat()
	must(t, err)
	return transcript.File{Path: path, Modified: info.ModTime(), Size: info.Size()}
}

func greeting(s *fake.Session) {
	s.Prompt("Hello.")
	s.Reply("Hello.")
}
