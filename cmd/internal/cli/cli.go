// Package cli is clamp's command line: a table of commands, one file for each family.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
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
	formerly                   string // a released name, which keeps working
}

const many = -1

const byClient = "Called by the client"

// heapHeadroom is in percent. The heap is mostly an index that stays, which Go's default would double.
const heapHeadroom = 60

func commands() []command {
	return []command{
		{group: "Look", name: "sessions", summary: "list sessions, newest first", setup: setupSessions},
		{group: "Look", name: "status", summary: "show how full each active session is", setup: setupStatus},
		{group: "Look", name: "turns", summary: "list the rows in context", setup: setupTurns},
		{group: "Look", name: "search", args: "TEXT...", summary: "search every session of the project", setup: setupSearch, fewest: 1, most: many},
		{group: "Look", name: "show", args: "ID", summary: "print a row whole", setup: setupShow, fewest: 1, most: 1},
		{group: "Look", name: "recap", summary: "print the session as Markdown, to read or hand on", setup: setupRecap},
		{group: "Look", name: "words", summary: "print your own words, as they would be restored", setup: setupWords},
		{group: "Look", name: "suggest", summary: "suggest what to pin and drop", setup: setupSuggest},
		{group: "Look", name: "audit", summary: "print the receipt of the last compaction", setup: setupAudit},
		{group: "Tag", name: "tag", args: "pin|drop|arch|bug|task|api|none ID...", summary: "tag rows, or clear their tags", setup: setupTag, fewest: 2, most: many, words: strings.Fields("pin drop arch bug task api none")},
		{group: "Tag", name: "pin", args: "TEXT", summary: "pin a rule, so that no compaction loses it", setup: setupPin, fewest: 1, most: many},
		{group: "Tag", name: "pins", args: "list|clear|edit|remove|promote|share [ID...]", summary: "list, change or share the pins", setup: setupPins, most: many, words: strings.Fields("list clear edit remove promote share")},
		{group: "Tag", name: "send-back", formerly: "repack", args: "ID...", summary: "send rows back, with your next prompt", setup: setupRepack, fewest: 1, most: many},
		{group: "Compact", name: "compact", summary: "prune, or make the /compact from your tags", setup: setupCompact},
		{group: "Hand off", name: "save", args: "JSON|-", summary: "save a snapshot for after /clear", setup: setupSave, most: 1},
		{group: "Hand off", name: "load", summary: "print the latest snapshot", setup: setupLoad},
		{group: "Hand off", name: "list", args: "[N]", summary: "list recent snapshots", setup: setupList, most: 1},
		{group: "Hand off", name: "carry", args: "SESSION", summary: "bring another session's work into this one", setup: setupCarry, fewest: 1, most: 1},
		{group: "Hand off", name: "forget", args: "SESSION...", summary: "delete all that clamp keeps of these sessions", setup: setupForget, fewest: 1, most: many},
		{group: "Set up", name: "install", formerly: "init", summary: "add clamp to Claude Code and Codex", setup: setupInstall},
		{group: "Set up", name: "uninstall", summary: "take clamp out again, and keep your tags", setup: setupUninstall},
		{group: "Set up", name: "doctor", summary: "check the set-up", setup: setupDoctor},
		{group: "Set up", name: "demo", summary: "watch a made-up session", setup: setupDemo},
		{group: "Set up", name: "completion", args: "bash|zsh|fish", summary: "print shell completions", setup: setupCompletion, fewest: 1, most: 1, words: []string{"bash", "zsh", "fish"}},
		{group: byClient, name: "hook", args: "[snapshot|focus|words|recap]", summary: "answer the hook event on stdin", setup: setupHook, most: many},
		{group: byClient, name: "plugin", summary: "answer the plugin's event on stdin", setup: setupPlugin, most: many},
		{group: byClient, name: "statusline", summary: "draw the status line", setup: setupStatusLine, most: many},
	}
}

func (c command) isNamed(name string) bool {
	return name == c.name || (name != "" && name == c.formerly)
}

func app() command { return command{summary: "open the app", setup: setupApp} }

// usageError is a mistake in the command line, which exits 2.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{error: fmt.Errorf(format, args...)} }

// errReported exits 1 for a failure that has been printed already.
var errReported = errors.New("reported")

// Main runs the process's command line, and returns its exit status.
func Main() int {
	dir := workingDir()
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
		return c, usageError{error: err}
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
	if asksForAll(args) {
		return command{setup: setupFullHelp}, nil, nil
	}
	f, _ := app().flags()
	f.SetInterspersed(false)
	if err := f.Parse(args); err != nil || f.NArg() == 0 {
		return app(), args, nil
	}
	at := len(args) - f.NArg()
	name := args[at]
	rest := slices.Delete(slices.Clone(args), at, at+1)
	switch name {
	case "help":
		return pick(append(rest, "--help"))
	case "version":
		return app(), []string{"--version"}, nil
	}
	if i := slices.IndexFunc(commands(), func(c command) bool { return c.isNamed(name) }); i >= 0 {
		return commands()[i], rest, nil
	}
	return app(), nil, usage("unknown command %q%s", plain.Line(name), didYouMean(name))
}

// workingDir is empty if it is gone. A command that needs it then finds no project.
func workingDir() string {
	getwd := os.Getwd
	if runtime.GOOS == "darwin" {
		// os.Getwd trusts $PWD, which has the case that the user typed. Clients record the true one.
		getwd = syscall.Getwd
	}
	dir, _ := getwd()
	return dir
}
