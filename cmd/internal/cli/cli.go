// Package cli is clamp's command line: a table of commands, one file for each family.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript/plain"
)

// command is one line of the table. Its setup declares the flags, and returns what to run.
type command struct {
	group, name, args, summary string
	setup                      func(*flags) func(*env, []string) error
	fewest, most               int // arguments; many for no limit
	words                      []string
}

const many = -1

const byClient = "Called by Claude Code"

// heapHeadroom is in percent. The heap is mostly an index that stays, which Go's default would double.
const heapHeadroom = 60

func commands() []command {
	return []command{
		{"Look", "sessions", "", "list sessions, newest first", setupSessions, 0, 0, nil},
		{"Look", "status", "", "show how full each active session is", setupStatus, 0, 0, nil},
		{"Look", "turns", "", "list the rows in context", setupTurns, 0, 0, nil},
		{"Look", "show", "ID", "print a row whole", setupShow, 1, 1, nil},
		{"Look", "suggest", "", "suggest what to pin and drop", setupSuggest, 0, 0, nil},
		{"Look", "audit", "", "show what the last compaction kept and lost", setupAudit, 0, 0, nil},
		{"Tag", "tag", "pin|drop|arch|bug|task|api|none ID...", "tag rows, or clear their tags", setupTag, 2, many, strings.Fields("pin drop arch bug task api none")},
		{"Tag", "pin", "TEXT", "pin a statement of your own", setupPin, 1, many, nil},
		{"Tag", "pins", "list|clear", "list or clear the pins", setupPins, 0, 1, []string{"list", "clear"}},
		{"Tag", "repack", "ID...", "send rows again with the next prompt", setupRepack, 1, many, nil},
		{"Compact", "compact", "", "print, copy or send the /compact", setupCompact, 0, 0, nil},
		{"Hand off", "save", "JSON|-", "save a snapshot for after /clear", setupSave, 0, 1, nil},
		{"Hand off", "load", "", "print the latest snapshot", setupLoad, 0, 0, nil},
		{"Hand off", "list", "[N]", "list recent snapshots", setupList, 0, 1, nil},
		{"Set up", "install", "", "add the hooks to Claude Code", setupInstall, 0, 0, nil},
		{"Set up", "init", "", "the same as install", setupInstall, 0, 0, nil},
		{"Set up", "uninstall", "", "remove the hooks, and keep your tags", setupUninstall, 0, 0, nil},
		{"Set up", "doctor", "", "check the set-up", setupDoctor, 0, 0, nil},
		{"Set up", "demo", "", "watch a made-up session", setupDemo, 0, 0, nil},
		{"Set up", "completion", "bash|zsh|fish", "print shell completions", setupCompletion, 1, 1, []string{"bash", "zsh", "fish"}},
		{byClient, "hook", "[snapshot]", "answer the hook event on stdin", setupHook, 0, many, nil},
		{byClient, "statusline", "", "draw the status line", setupStatusLine, 0, many, nil},
	}
}

func app() command { return command{summary: "open the app", setup: setupApp} }

// usageError is a mistake in the command line, which exits 2.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported exits 1 for a failure that has been printed already.
var errReported = errors.New("reported")

// Main runs the process's command line, and returns its exit status.
func Main() int {
	dir, _ := os.Getwd() // a command that needs it then finds no project
	e := &env{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv, now: time.Now, dir: dir}
	defer e.close()

	c, err := e.run(os.Args[1:])
	var ambiguous session.Ambiguous
	switch {
	case err == nil && e.outErr == nil, c.group == byClient:
		return 0
	case errors.Is(err, errReported):
		return 1
	case errors.As(err, new(usageError)):
		e.warn(fmt.Sprintf("%v\nSee `%s --help`.", err, strings.TrimSpace("clamp "+c.name)))
		return 2
	}
	e.warn(errors.Join(err, e.outErr).Error())
	if errors.As(err, &ambiguous) {
		e.stdout = e.stderr
		e.printSessions(e.describe(ambiguous.Files[:min(len(ambiguous.Files), 20)]))
	}
	return 1
}

func (e *env) run(args []string) (command, error) {
	c, args, err := pick(args)
	if err != nil {
		return c, err
	}
	f, action := c.flags()
	if err := f.Parse(args); err != nil {
		return c, usageError{err}
	}
	switch {
	case *f.help:
		e.print(c.help(f))
		return c, nil
	case f.NArg() < c.fewest:
		return c, usage("usage: clamp %s %s", c.name, c.args)
	case f.NArg() > c.most && c.most != many:
		return c, usage("unexpected argument %q", f.Arg(c.most))
	case f.Changed("session") && *f.sessionName == "":
		return c, usage("--session needs a file or an id")
	}
	if c.group != byClient {
		debug.SetGCPercent(heapHeadroom)
	}
	if f.sessionName != nil {
		e.sessionName = *f.sessionName
	}
	return c, action(e, f.Args())
}

// pick finds the command's name, which may stand after flags, and returns the other arguments.
func pick(args []string) (command, []string, error) {
	f, _ := app().flags()
	f.SetInterspersed(false)
	if err := f.Parse(args); err != nil || f.NArg() == 0 {
		return app(), args, nil
	}
	at := len(args) - f.NArg()
	name, rest := args[at], slices.Delete(slices.Clone(args), at, at+1)
	switch name {
	case "help":
		return pick(append(rest, "--help"))
	case "version":
		return app(), []string{"--version"}, nil
	}
	if i := slices.IndexFunc(commands(), func(c command) bool { return c.name == name }); i >= 0 {
		return commands()[i], rest, nil
	}
	return app(), nil, usage("unknown command %q%s", plain.Line(name), didYouMean(name))
}
