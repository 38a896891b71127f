package session

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"clamp/compactgen/internal/history"
	"clamp/compactgen/internal/ledger"
	"clamp/tags/home"
	"clamp/transcript"
)

// Forget deletes all that clamp keeps of some sessions, which are named as for Named. It first
// shows agree their ids, and deletes nothing if that returns an error or any name is wrong.
func (w *Workspace) Forget(names []string, agree func(ids []string) error) error {
	if w.refuseModel() != nil {
		return errors.New("only the user can make clamp forget a session, and this command was run by the model")
	}
	var ids []string
	for _, name := range names {
		id, err := w.storedAs(name)
		if err != nil {
			return err
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	if err := agree(ids); err != nil {
		return err
	}
	var err error
	for _, id := range ids {
		err = errors.Join(err, history.Forget(w.core(), id))
	}
	return err
}

// storedAs is the id of a session. One that has neither a transcript nor a recap may still have tags or a ledger.
func (w *Workspace) storedAs(name string) (string, error) {
	if name == "" {
		return "", errors.New("a session's name is empty")
	}
	path, notFound := w.Named(name)
	if notFound == nil {
		return transcript.IDOf(path), nil
	}
	tagged, err := w.Store.Counts()
	if err != nil {
		return "", err
	}
	known := slices.AppendSeq(ledger.Sessions(w.Dirs), maps.Keys(tagged))
	if slices.Contains(known, name) {
		return name, nil
	}
	known = slices.DeleteFunc(known, func(id string) bool { return !strings.HasPrefix(id, name) })
	slices.Sort(known)
	if known = slices.Compact(known); len(known) != 1 || errors.As(notFound, new(Ambiguous)) {
		return "", notFound
	}
	return known[0], nil
}

// DaysKept is for how long after its last use a session's recap is kept. It is 0 if none is.
func DaysKept(dirs home.Dirs) int {
	config, _ := dirs.Config()
	lifetime, _ := history.Lifetime(dirs, "") // with a mistake in the file, this is the default
	if !config.KeepWords {
		return 0
	}
	return int(lifetime.Hours() / 24)
}
