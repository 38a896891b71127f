package install

import (
	"clamp/tags/home"
	"clamp/transcript"
)

// ActiveIn is Active for the sessions of any client.
func ActiveIn(c transcript.Client, dirs home.Dirs, project string) bool {
	if c == transcript.Clients()[0] {
		return Active(dirs, project)
	}
	restores := func(s Scope) bool { return s.Answers("SessionStart", "") }
	return restores(Scope{Dirs: dirs, Client: Codex}) || restores(Scope{Dirs: dirs, Client: Codex, Project: project})
}
