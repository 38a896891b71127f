package history

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/tagset"
	"clamp/compactgen/internal/workspace"
	"clamp/tags/snapshot"
	"clamp/transcript"
)

// While a forgotten session's transcript is there, an empty file keeps it from being kept anew.
// Its name is a digest, so it does not even tell the session's id.
func forgottenMark(w *workspace.Workspace, id string) string {
	return w.Dirs.File("history", "forgotten", transcript.NewID(id, 0))
}

func isForgotten(w *workspace.Workspace, id string) bool {
	_, err := os.Stat(forgottenMark(w, id))
	return err == nil
}

// Forget deletes all that clamp has stored of a session: its recap, ledger, tags and
// snapshots, and the copies of its words in the sessions that have taken them over.
// The project's pins are not the session's, and the transcript is the client's.
func Forget(w *workspace.Workspace, id string) error {
	var err error
	if file, found := transcript.FileOf(w.Dirs.Claude, id); found && !transcript.IsKept(file.Path) {
		err = setMark(forgottenMark(w, id))
	}
	// The copies go first, since only the session's own files tell which they are.
	if err := errors.Join(err, removeCopies(w, id)); err != nil {
		return err
	}
	for _, path := range keptFiles(w, id) {
		err = errors.Join(err, remove(path))
	}
	return errors.Join(err, remove(openMark(w, id)), removeSnapshots(w, id), w.Store.Erase(id), ledger.Erase(w.Dirs, id))
}

// ownRows is the ids of the rows that were written in a session itself.
func ownRows(w *workspace.Workspace, id string) map[string]bool {
	journals := make([]recap.Journal, 2)
	journals[0], _ = Stored(w, id).Load()
	if path, found := w.FileOf(id); found {
		journals[1], _ = Read(w, id, path) // if it cannot be read, the stored one still counts
	}
	rows := map[string]bool{}
	for _, journal := range journals {
		for _, entry := range journal.Entries {
			if !entry.IsInherited() {
				rows[entry.ID] = true
			}
		}
	}
	return rows
}

// removeCopies takes a session's entries out of the journals and recaps that have inherited them.
func removeCopies(w *workspace.Workspace, id string) (err error) {
	rows := ownRows(w, id)
	if len(rows) == 0 {
		return nil
	}
	// hadCopies removes them, and reports whether there were any.
	hadCopies := func(journal *recap.Journal) bool {
		before := len(journal.Entries)
		journal.Entries = slices.DeleteFunc(journal.Entries, func(e recap.Entry) bool { return e.IsInherited() && rows[e.ID] })
		return len(journal.Entries) < before
	}
	holders := []string{id}
	for _, other := range ledger.Sessions(w.Dirs) {
		if journal, _ := Stored(w, other).Load(); hadCopies(&journal) {
			holders = append(holders, other)
			err = errors.Join(err, removeGiven(w, other), Stored(w, other).Save(journal))
		}
	}
	err = errors.Join(err, removeCarried(w, holders))
	for _, path := range keptFiles(w, "") {
		info, missing := os.Stat(path)
		heading, journal, unreadable := recap.ReadKept(path)
		if missing != nil || unreadable != nil || !hadCopies(&journal) {
			continue
		}
		data, failure := journal.Kept(heading)
		if failure == nil {
			failure = writeKept(path, data, info.ModTime())
		}
		err = errors.Join(err, failure)
	}
	return err
}

// removeCarried removes what was given to the sessions that carried one of some others, directly or through a third.
func removeCarried(w *workspace.Workspace, holders []string) (err error) {
	carriers := map[string][]string{}
	for _, other := range ledger.Sessions(w.Dirs) {
		sources, failure := tagset.Unread(w, other, "").Sources()
		err = errors.Join(err, failure)
		for _, source := range sources {
			carriers[source.Session] = append(carriers[source.Session], other)
		}
	}
	for i := 0; i < len(holders); i++ {
		for _, carrier := range carriers[holders[i]] {
			if !slices.Contains(holders, carrier) {
				holders = append(holders, carrier)
				err = errors.Join(err, removeGiven(w, carrier))
			}
		}
	}
	return err
}

func removeSnapshots(w *workspace.Workspace, id string) (err error) {
	shelves, _ := os.ReadDir(w.Dirs.File("snapshots")) // there may be none
	for _, entry := range shelves {
		shelf := snapshot.Shelf{Dir: w.Dirs.File("snapshots", entry.Name())}
		all, _ := shelf.List() // a broken file does not say whose it is
		for _, snap := range all {
			if snap.Session == id {
				err = errors.Join(err, remove(filepath.Join(shelf.Dir, snap.Name)))
			}
		}
	}
	return err
}

// finishForgetting is for the forgotten sessions whose transcripts have gone since. One that was
// resumed meanwhile has had a journal again, for its compactions.
func finishForgetting(w *workspace.Workspace) (err error) {
	marks, _ := os.ReadDir(w.Dirs.File("history", "forgotten")) // there may be none
	if len(marks) == 0 {
		return nil
	}
	present := map[string]bool{}
	for _, file := range transcript.Files(w.Dirs.Claude) {
		present[forgottenMark(w, file.ID())] = true
	}
	for _, id := range ledger.Sessions(w.Dirs) {
		if isForgotten(w, id) && !present[forgottenMark(w, id)] {
			err = errors.Join(err, removeTexts(w, id))
		}
	}
	for _, mark := range marks {
		if path := w.Dirs.File("history", "forgotten", mark.Name()); !present[path] {
			err = errors.Join(err, remove(path))
		}
	}
	return err
}
