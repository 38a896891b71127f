package cli

import (
	"strings"

	"clamp/compactgen/session"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/plain"
)

func setupForget(f *flags) func(*env, []string) error {
	yes := f.yes()
	return func(e *env, names []string) error {
		w, err := e.workspace()
		if err != nil {
			return err
		}
		var forgotten, remaining []string
		err = w.Forget(names, func(ids []string) error {
			forgotten = ids
			for _, id := range ids {
				file, found := transcript.FileOf(w.Dirs.Claude, id)
				e.print(strings.TrimSpace(plain.Line(id) + "  " + file.Glance().Title))
				if found && !transcript.IsKept(file.Path) {
					remaining = append(remaining, file.Path)
				}
			}
			return e.confirm("Delete the recap, tags, pins and snapshots of "+plain.Count(len(ids), "session")+"?", *yes)
		})
		if err != nil {
			return err
		}
		e.print("Forgot " + plain.Count(len(forgotten), "session") + ". Project pins stay; `clamp pins list --project` shows them.")
		for _, path := range remaining {
			e.warn("search still finds the transcript, which is " + transcript.ClientOf(path).Title + "'s to delete, or yours: " + path)
		}
		return nil
	}
}

// keepingInShort is keepingSummary in one line.
func (e *env) keepingInShort() string {
	dirs, _ := home.Find(e.getenv) // the install has found them already
	days := session.DaysKept(dirs)
	if days == 0 {
		return ""
	}
	return "\nA recap of each session stays on this machine for " + plain.Count(days, "day") + "."
}

// keepingSummary tells, before an install, what will be kept of each session. It is empty if nothing will be.
func (e *env) keepingSummary() string {
	short := e.keepingInShort()
	if short == "" {
		return ""
	}
	return strings.TrimSuffix(short, ".") + ", also once its\n" +
		"transcript is deleted: what was said and done, with secrets masked.\n" +
		"keep_days in config.json sets that time, and clamp forget deletes a session.\n"
}
