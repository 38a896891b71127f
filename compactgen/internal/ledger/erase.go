package ledger

import (
	"errors"
	"os"

	"github.com/rogpeppe/go-internal/robustio"

	"clamp/tags/home"
)

// Sessions lists the ids of the sessions that have a ledger.
func Sessions(dirs home.Dirs) (ids []string) {
	entries, _ := os.ReadDir(dirs.File("sessions")) // there may be none yet
	for _, entry := range entries {
		ids = append(ids, entry.Name())
	}
	return ids
}

// Erase removes a session's ledger, and the entries that name it as the last of a client or a project.
func Erase(dirs home.Dirs, session string) error {
	if session == "" {
		return errors.New("no session is named")
	}
	err := robustio.RemoveAll(Of(dirs, session).dir)
	for _, folder := range []string{"clients", "projects"} {
		files, _ := os.ReadDir(dirs.File(folder)) // there may be none yet
		for _, file := range files {
			entry := Entry[Last]{path: dirs.File(folder, file.Name())}
			if last, _ := entry.Load(); last.Session == session {
				err = errors.Join(err, entry.Remove())
			}
		}
	}
	return err
}
