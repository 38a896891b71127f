package session

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestForgettingReachesASessionThatCarriedItThroughAnother(t *testing.T) {
	m := newMachine(t)
	first := m.launch("shop")
	first.solve()
	second := m.launch("shop")
	second.say("carry: " + first.id)
	third := m.launch("shop")
	third.once(third.say("carry: "+second.id), finding)
	must(t, m.workspace("shop").Forget([]string{first.id}, func([]string) error { return nil }))
	must(t, filepath.WalkDir(m.dirs.File(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(path)
			m.never(string(data), finding)
		}
		return err
	}))
}
