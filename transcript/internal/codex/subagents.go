package codex

import (
	"slices"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/row"
)

// IsSubagent implements row.Extras.
func (Client) IsSubagent(path string) bool { return headOf(path).isSubagent }

// Task implements row.Extras.
func (Client) Task(path string) (task string, finished bool) { return metaOf(path).task, false }

// Subagents implements row.Extras. It opens no rollout from before the session's first day.
func (c Client) Subagents(path string) []disk.Entry {
	session := c.SessionID(path)
	all := rolloutsNear(path, naming(session))
	own, _ := nameOf(path)
	began := own.began
	for _, r := range all {
		if r.session == session {
			began = min(began, r.began)
		}
	}
	// Only the day counts, since the names are in local time, and the clock can be put back.
	day := began[:min(len(began), len("2006-01-02"))]
	later := slices.DeleteFunc(all, func(r *rollout) bool { return r.began < day })
	return entriesAt(later.subagents()[session]...)
}

// subagents lists their paths by the session that they work for.
func (l listing) subagents() map[string][]string {
	paths := map[string][]string{}
	l.readHeads(func(r *rollout) {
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
	subagents := rolloutsNear(sessions[0].Path, anyFolder).subagents()
	for _, session := range sessions {
		parts = append(parts, row.Part{Entry: session, Session: session})
		for _, file := range entriesAt(subagents[c.SessionID(session.Path)]...) {
			parts = append(parts, row.Part{Entry: file, Session: session})
		}
	}
	return parts
}
