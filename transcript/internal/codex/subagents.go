package codex

import (
	"slices"
	"strings"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/row"
)

// IsSubagent implements row.Extras.
func (Client) IsSubagent(path string) bool { return headOf(path).isSubagent }

// Task implements row.Extras.
func (Client) Task(path string) (task string, finished bool) { return metaOf(path).task, false }

// Subagents implements row.Extras.
func (c Client) Subagents(path string) []disk.Entry {
	return entriesAt(subagentsNear(path, naming(c.SessionID(path)))[c.SessionID(path)]...)
}

// subagentsNear lists the subagents of the session at path, and of all later ones, by their session.
func subagentsNear(path string, wanted filter) map[string][]string {
	all := rolloutsNear(path, wanted)
	own, _ := nameOf(path)
	began := own.began
	for _, r := range all {
		if r.session == own.session {
			began = min(began, r.began)
		}
	}
	// Only the day counts, since the names are in local time, and the clock can be put back.
	day := began[:min(len(began), len("2006-01-02"))]
	later := slices.DeleteFunc(all, func(r *rollout) bool { return r.began < day })
	paths := map[string][]string{}
	later.readHeads(func(r *rollout) {
		if r.isSubagent {
			paths[r.parent] = append(paths[r.parent], r.path())
		}
	})
	return paths
}

// Parts implements row.Extras.
func (c Client) Parts(sessions []disk.Entry) (parts []row.Part) {
	if len(sessions) == 0 {
		return nil
	}
	oldest := slices.MinFunc(sessions, func(a, b disk.Entry) int { return compareAges(a.Path, b.Path) })
	subagents := subagentsNear(oldest.Path, anyFolder)
	for _, session := range sessions {
		parts = append(parts, row.Part{Entry: session, Session: session})
		for _, file := range entriesAt(subagents[c.SessionID(session.Path)]...) {
			parts = append(parts, row.Part{Entry: file, Session: session})
		}
	}
	return parts
}

// compareAges goes by the sessions' ids, which sort by time.
func compareAges(a, b string) int {
	first, _ := nameOf(a)
	second, _ := nameOf(b)
	return strings.Compare(first.session, second.session)
}
