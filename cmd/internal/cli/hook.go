package cli

import (
	"cmp"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"clamp/cmd/internal/hook"
	"clamp/cmd/internal/install"
	"clamp/tags/home"
)

// forClient prepares a process that a client has started.
func (e *env) forClient() hook.Env {
	// A fatal runtime error exits 2, which would block the user's prompt; an abort does not.
	debug.SetTraceback("crash")
	signal.Ignore(syscall.SIGPIPE)
	// Most hooks then end before their first collection.
	const headroomPercent = 400
	debug.SetGCPercent(headroomPercent)
	return hook.Env{Stdin: e.stdin, Stdout: e.stdout, Getenv: e.getenv, Now: e.now}
}

func setupHook(f *flags) func(*env, []string) error {
	project := f.Bool("project", false, "a project's entry: stand down if the user's own will answer")
	return func(e *env, args []string) error {
		if isTerminal(e.stdin) {
			e.warn("Claude Code or Codex runs this command, with an event on stdin; see `clamp install`")
			return nil
		}
		entry := hook.Entry{Outdated: install.Scope.Outdated}
		for _, part := range install.Parts() {
			if slices.Contains(args, part) {
				entry.Part = part
			}
		}
		if *project {
			entry.Superseded = func(own install.Scope, event string) bool { return own.Answers(event, entry.Part) }
		}
		hook.Run(e.forClient(), entry)
		return nil
	}
}

func setupPlugin(*flags) func(*env, []string) error {
	return func(e *env, _ []string) error {
		if isTerminal(e.stdin) {
			e.warn("clamp's plugin runs this command, with an event on stdin; see `clamp install --plugin`")
			return nil
		}
		hook.Plugin(e.forClient(), func() bool {
			dirs, _ := home.Find(e.getenv)
			state, _ := install.Scope{Dirs: dirs}.Inspect() // settings that cannot be read permit nothing
			return state.Permitted
		})
		return nil
	}
}

func setupStatusLine(f *flags) func(*env, []string) error {
	wrapped := f.String("wrap", "", "print the output of this shell `COMMAND` instead")
	return func(e *env, _ []string) error {
		theirs := cmp.Or(*wrapped, e.getenv(install.WrapVariable))
		_ = os.Unsetenv(install.WrapVariable) // it is not for a clamp that their command runs
		hook.StatusLine(e.forClient(), theirs)
		return nil
	}
}
