package cli

import (
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"clamp/cmd/internal/hook"
	"clamp/cmd/internal/install"
	"clamp/tags/home"
)

// forClient prepares a process that Claude Code has started.
func (e *env) forClient() hook.Env {
	// A fatal runtime error exits 2, which would block the user's prompt; an abort does not.
	debug.SetTraceback("crash")
	signal.Ignore(syscall.SIGPIPE)
	return hook.Env{Stdin: e.stdin, Stdout: e.stdout, Getenv: e.getenv, Now: e.now}
}

func setupHook(f *flags) func(*env, []string) error {
	project := f.Bool("project", false, "a project's entry: stand down if the user's own will answer")
	return func(e *env, args []string) error {
		if isTerminal(e.stdin) {
			e.warn("Claude Code runs this command, with an event on stdin; see `clamp install`")
			return nil
		}
		if slices.Contains(args, "words") || slices.Contains(args, "focus") {
			return nil
		}
		part := ""
		if slices.Contains(args, "snapshot") {
			part = "snapshot"
		}
		hook.Run(e.forClient(), part == "snapshot", func(event string) bool {
			dirs, err := home.Find(e.getenv)
			return *project && err == nil && install.Scope{Dirs: dirs}.Answers(event, part)
		})
		return nil
	}
}

func setupStatusLine(f *flags) func(*env, []string) error {
	wrapped := f.String("wrap", "", "print the output of this shell `COMMAND` instead")
	return func(e *env, _ []string) error {
		hook.StatusLine(e.forClient(), *wrapped)
		return nil
	}
}
