// Package ledger keeps what the hooks know of each session, as small files in a
// folder of the session's own. They are not in the tag database, because a
// hook must be able to note what it owes while that is locked or damaged.
package ledger

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/rogpeppe/go-internal/robustio"

	"clamp/tags/home"
	"clamp/transcript"
)

// Ledger is one session's folder.
type Ledger struct{ dir string }

// Of locates a session's ledger. It need not exist.
func Of(dirs home.Dirs, session string) Ledger {
	return Ledger{dir: dirs.File("sessions", transcript.FolderName(session))}
}

// Touch notes that a hook has run, which doctor and Trim go by.
func (l Ledger) Touch(now time.Time) error {
	if err := os.MkdirAll(l.dir, home.DirMode); err != nil {
		return err
	}
	return os.Chtimes(l.dir, now, now)
}

// Lock waits until no other hook of the session is delivering. Without a
// writable disk there is no lock, and delivering matters more.
func (l Ledger) Lock() (unlock func()) { return lock(filepath.Join(l.dir, "lock")) }

func lock(path string) (unlock func()) {
	file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, home.FileMode)
	if err != nil {
		return func() {}
	}
	return func() { _ = file.Close() }
}

// Entry is one file that holds a value of type T.
type Entry[T any] struct{ path string }

// In is the entry of a name in a ledger.
func In[T any](l Ledger, name string) Entry[T] {
	return Entry[T]{path: filepath.Join(l.dir, name+".json")}
}

// Lock waits until no other process that has called it is at work on the entry.
func (e Entry[T]) Lock() (unlock func()) { return lock(e.path + ".lock") }

// Load reports false for an entry that is absent or cannot be read. All in a
// ledger can be done without, at the cost of some reading or a second delivery.
func (e Entry[T]) Load() (value T, found bool) {
	data, err := robustio.ReadFile(e.path)
	if err != nil || json.Unmarshal(data, &value) != nil {
		return *new(T), false
	}
	return value, true
}

// Save replaces the entry whole. It does not wait for the disk, which would double a hook's time.
func (e Entry[T]) Save(value T) error {
	data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(e.path), home.DirMode); err != nil {
		return err
	}
	temp := e.path + "." + randomName()
	err = os.WriteFile(temp, data, home.FileMode)
	if err == nil {
		err = robustio.Rename(temp, e.path) // Windows refuses while another hook reads the entry
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

// Remove deletes the entry, if it is there.
func (e Entry[T]) Remove() error {
	return robustio.RemoveAll(e.path)
}

func randomName() string { return strings.ToLower(rand.Text()[:8]) }

// Trim removes the ledgers that no hook has used since a time, apart from those for which inUse is true.
func Trim(dirs home.Dirs, before time.Time, inUse func(session string) bool) {
	for _, folder := range []string{"sessions", "clients", "projects"} {
		entries, _ := os.ReadDir(dirs.File(folder)) // there may be none yet
		for _, entry := range entries {
			info, err := entry.Info()
			if err == nil && info.ModTime().Before(before) && !inUse(entry.Name()) {
				_ = os.RemoveAll(dirs.File(folder, entry.Name())) // the next trim tries again
			}
		}
	}
}
