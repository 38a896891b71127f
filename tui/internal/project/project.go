// Package project answers questions about all the sessions of one project:
// which pins they hold, what fills their contexts, and how to pick one up again.
package project

import (
	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/client"
)

// Limit works out when a session will compact, from a glance at its file and what the hooks have noted.
func Limit(w *session.Workspace, file transcript.File, glance transcript.Glance) client.Limit {
	stored, _ := w.Store.Find(file.ID()) // clues are only ever hints
	return w.Limit(client.WithGlance(stored.Clues, glance), glance.Project, glance.Context)
}
