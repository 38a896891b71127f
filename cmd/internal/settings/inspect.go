package settings

import (
	"cmp"
	"os/exec"
	"slices"

	"clamp/tags/home"
	"clamp/transcript/client"
)

// State is what a scope has installed.
type State struct {
	Missing []string // the events that lack a hook
	Binary  string   // what the hooks run; empty if there are none
	Command string   // the shell command for SessionStart
}

// Inspect reads the scope's settings.
func (s Scope) Inspect() (State, error) {
	_, d, err := s.open()
	if err != nil {
		return State{}, err
	}
	var state State
	hooks := d.hooks()
	for _, e := range entries {
		i := slices.IndexFunc(hooks, func(hook installed) bool { return hook.entry == e })
		if i < 0 {
			state.Missing = slices.Compact(append(state.Missing, e.event))
			continue
		}
		state.Binary = cmp.Or(hooks[i].line.binary, "clamp")
		if e == (entry{event: "SessionStart", args: mainArgs}) {
			state.Command = textOf(hooks[i].command)
		}
	}
	return state, nil
}

// Answers reports whether the scope has a hook for an event, and its binary is there.
func (s Scope) Answers(event string) bool {
	state, err := s.Inspect()
	if err != nil || slices.Contains(state.Missing, event) {
		return false
	}
	_, err = exec.LookPath(state.Binary)
	return err == nil
}

// Active reports whether clamp's hooks steer and restore in a project.
func Active(dirs home.Dirs, project string) bool {
	works := func(s Scope) bool { return s.Answers("PreCompact") && s.Answers("SessionStart") }
	disabled := client.ReadSettings(client.SettingsFiles(dirs.Claude, project)...).DisableAllHooks
	return !disabled && (works(Scope{Dirs: dirs}) || works(Scope{Dirs: dirs, Project: project}))
}
