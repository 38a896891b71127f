package history

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/workspace"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/client"
)

const day = 24 * time.Hour

// usualCleanupDays is after how long Claude Code deletes a transcript, unless it is told otherwise.
const usualCleanupDays = 30

// Lifetime is how long a recap outlasts its session's last use. A user who has the client delete
// transcripts sooner than usual does not want them kept for longer by clamp. Project may be "".
//
// It reads the settings itself: neither the defaults that stand in for a broken
// file, nor the zero Config of a caller, may be a reason to delete anything.
func Lifetime(dirs home.Dirs, project string) (time.Duration, error) {
	config, err := dirs.Config()
	days := config.KeepDays
	if cleanup := client.ReadSettings(client.SettingsFiles(dirs.Claude, project)...).CleanupDays; cleanup != nil && *cleanup < usualCleanupDays {
		days = min(days, max(0, *cleanup))
	}
	return time.Duration(days) * day, err
}

// isWanted reports whether a session that was last used at some time is to be kept.
func isWanted(w *workspace.Workspace, project string, lastUse time.Time) bool {
	own, err := Lifetime(w.Dirs, project)
	// A project's settings can shorten the time, but Expire goes by the user's.
	usual, _ := Lifetime(w.Dirs, "")
	return err == nil && w.Config.KeepWords && own >= usual && usual > 0 && w.Now().Sub(lastUse) < usual
}

// Expire removes what is kept of the sessions whose time is up.
func Expire(w *workspace.Workspace) error {
	lifetime, err := Lifetime(w.Dirs, "")
	if err != nil {
		return err
	}
	for _, path := range keptFiles(w, "") {
		if info, missing := os.Stat(path); missing == nil && w.Now().Sub(info.ModTime()) >= lifetime {
			err = errors.Join(err, remove(path))
		}
	}
	// A session in use needs its journal for the next compaction, however short the time is.
	cutoff := w.Now().Add(-max(lifetime, day))
	running := client.Running(w.Dirs.Claude)
	for _, id := range ledger.Sessions(w.Dirs) {
		info, missing := os.Stat(Stored(w, id).Path())
		if missing != nil || info.ModTime().After(cutoff) || workspace.IsRunning(running, id) {
			continue
		}
		if file, _ := transcript.FileOf(w.Dirs.Claude, id); file.Modified.Before(cutoff) {
			err = errors.Join(err, removeTexts(w, id))
		}
	}
	return errors.Join(err, finishForgetting(w))
}

// ExpireDaily is Expire for a moment at which the user waits. Some clients run no hook when a session ends.
func ExpireDaily(w *workspace.Workspace) error {
	mark := w.Dirs.File("history", "expired")
	info, err := os.Stat(mark)
	if err == nil && w.Now().Sub(info.ModTime()).Abs() < day {
		return nil
	}
	if _, err := os.Stat(filepath.Dir(mark)); err != nil {
		return nil // nothing is kept yet
	}
	return errors.Join(setMark(mark), os.Chtimes(mark, w.Now(), w.Now()), Expire(w))
}

// removeTexts takes the conversation out of a session's ledger.
func removeTexts(w *workspace.Workspace, id string) error {
	return errors.Join(Stored(w, id).Remove(), removeGiven(w, id))
}

// removeGiven removes a ledger's copies of what the model was given. The transcript answers for those.
func removeGiven(w *workspace.Workspace, id string) (err error) {
	book := ledger.Of(w.Dirs, id)
	for _, d := range book.Deliveries() {
		err = errors.Join(err, book.RemoveDelivery(d))
	}
	return errors.Join(err, book.Rewrite().Remove(), book.Rewind().Remove())
}
