package cli

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
)

// version is set when a release is built.
var version string

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

const helpOpening = `clamp: compact a Claude Code or Codex session without losing the conversation

Usage: clamp                    open the app
       clamp COMMAND [--help]
`

// everyday are the commands that a person types, in the order in which a new user meets them.
var everyday = []string{"demo", "install", "pin", "compact", "audit", "search", "recap", "carry", "doctor"}

func (c command) help(f *flags) string {
	if c.name != "" {
		usage := strings.TrimSpace("clamp " + c.name + " " + c.args)
		return fmt.Sprintf("clamp %s: %s\n\nUsage: %s [flags]\n\n%s", c.name, c.summary, usage, f.usages())
	}
	text := helpOpening + "\n"
	for _, name := range everyday {
		for _, listed := range commands() {
			if listed.name == name {
				text += listed.helpLine()
			}
		}
	}
	return text + "\n`clamp help --all` lists the others, such as uninstall, and the app's flags.\n"
}

func (c command) helpLine() string { return fmt.Sprintf("  %-12s%s\n", c.name, c.summary) }

// asksForAll knows `clamp help --all` and `clamp --help --all`, in either order.
func asksForAll(args []string) bool {
	isHelp := func(arg string) bool { return arg == "help" || arg == "--help" || arg == "-h" }
	return len(args) == 2 && slices.Contains(args, "--all") && slices.ContainsFunc(args, isHelp)
}

func setupFullHelp(*flags) func(*env, []string) error {
	return func(e *env, _ []string) error {
		text := helpOpening
		group := ""
		for _, c := range commands() {
			if c.group != group {
				group = c.group
				text += "\n" + group + "\n"
			}
			if c.formerly != "" {
				c.summary += " (or: " + c.formerly + ")"
			}
			text += c.helpLine()
		}
		f, _ := app().flags()
		e.write(text + "\nFlags of the app\n" + f.usages())
		return nil
	}
}

func didYouMean(typed string) string {
	const tooFar = 3
	best := ""
	distance := tooFar
	for _, c := range commands() {
		d := editDistance(strings.ToLower(typed), c.name)
		if len(typed) >= tooFar && strings.HasPrefix(c.name, typed) {
			d = min(d, 1)
		}
		if d < distance {
			best = c.name
			distance = d
		}
	}
	switch {
	case strings.HasSuffix(typed, ".jsonl"):
		return "; to open a file, use --session"
	case best != "":
		return "; did you mean `clamp " + best + "`?"
	}
	return ""
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
