package install

import (
	"os"
	"os/exec"
	"slices"
	"time"

	"clamp/tags/home"
	"clamp/transcript/client"
)

// State is what a scope has installed.
type State struct {
	Missing   []string  // the events that lack a hook which every release has installed
	Outdated  bool      // there are hooks, but not all of those that were added since
	Binary    string    // what the hooks run; empty if there are none
	Command   []string  // the program and arguments for SessionStart
	ExecForm  bool      // that hook runs with no shell
	Permitted bool      // the permissions that Install offers are there
	Since     time.Time // the hooks have been there since then, or longer
}

// Inspect reads the scope's settings.
func (s Scope) Inspect() (State, error) {
	if s.file() == "" {
		return State{}, nil // with no home, Codex has no folder
	}
	_, d, err := s.open()
	if err != nil {
		return State{}, err
	}
	var state State
	hooks := d.hooks()
	for _, e := range s.layout().entries {
		hook, found := findHook(hooks, e.event, e.args)
		switch {
		case found:
			state.Binary = hook.binary()
		case e.addedLater:
			state.Outdated = len(hooks) > 0
		default:
			state.Missing = slices.Compact(append(state.Missing, e.event))
		}
	}
	if hook, found := findHook(hooks, "SessionStart", mainArgs); found {
		state.Command = hook.command(s.Client)
		state.ExecForm = hook.execForm
	}
	state.Permitted = !slices.ContainsFunc(grantsFor(s.Dirs), func(g grant) bool { return !d.has(g) })
	// Claude Code rewrites the settings too, so the copy from the first install tells best.
	for _, path := range []string{s.Path(), s.originalPath()} {
		if info, err := os.Stat(path); err == nil {
			state.Since = info.ModTime()
		}
	}
	return state, nil
}

// hooks are the scope's hooks. Claude Code runs none from a file that it cannot read.
func (s Scope) hooks() []installed {
	_, d, err := s.open()
	if err != nil {
		return nil
	}
	return d.hooks()
}

// Answers reports whether the scope has the hook for a part of an event, and
// its binary is there. The part is "", "snapshot", "words" or "focus".
func (s Scope) Answers(event, part string) bool {
	args := mainArgs
	if part != "" {
		args += " " + part
	}
	return runs(s.hooks(), event, args)
}

func runs(hooks []installed, event, args string) bool {
	hook, found := findHook(hooks, event, args)
	if !found {
		return false
	}
	_, err := exec.LookPath(hook.binary())
	return err == nil
}

// Active reports whether clamp's hooks steer and restore in a project.
func Active(dirs home.Dirs, project string) bool {
	if client.ReadSettings(client.SettingsFiles(dirs.Claude, project)...).DisableAllHooks {
		return false
	}
	works := func(s Scope) bool {
		hooks := s.hooks()
		return runs(hooks, "PreCompact", mainArgs) && runs(hooks, "SessionStart", mainArgs)
	}
	return works(Scope{Dirs: dirs}) || works(Scope{Dirs: dirs, Project: project})
}

// Outdated reports whether hooks are installed for the scope's project, but one that
// `clamp install` would add is in neither the user's settings nor the project's.
func (s Scope) Outdated() bool {
	hooks := slices.Concat(Scope{Dirs: s.Dirs, Client: s.Client}.hooks(), s.hooks())
	absent := func(e entry) bool {
		_, found := findHook(hooks, e.event, e.args)
		return !found
	}
	return len(hooks) > 0 && slices.ContainsFunc(s.layout().entries, absent)
}
