package install

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"clamp/cmd/internal/shell"
)

// entry is one hook that clamp installs.
type entry struct {
	event      string
	matcher    string
	args       string
	addedLater bool // the first release did not install it
}

const (
	mainArgs     = "hook"
	snapshotArgs = "hook snapshot"
	wordsArgs    = "hook words"
	recapArgs    = "hook recap"
	focusArgs    = "hook focus"
)

// Claude Code limits the output of each hook, so each part of a restore has its own.
var entries = []entry{
	{event: "PreCompact", args: mainArgs},
	{event: "PostCompact", args: mainArgs},
	{event: "SessionStart", args: mainArgs},
	{event: "SessionStart", args: snapshotArgs},
	{event: "SessionStart", matcher: "compact", args: wordsArgs, addedLater: true},
	{event: "SessionStart", matcher: "compact", args: focusArgs, addedLater: true},
	{event: "SessionStart", matcher: "compact|clear", args: recapArgs, addedLater: true},
	{event: "SubagentStart", args: mainArgs, addedLater: true},
	{event: "UserPromptSubmit", args: mainArgs},
	{event: "SessionEnd", args: mainArgs},
}

// Parts are the words that can follow "clamp hook", such as "snapshot".
func Parts() (parts []string) {
	for _, e := range entries {
		if part, found := strings.CutPrefix(e.args, mainArgs+" "); found {
			parts = append(parts, part)
		}
	}
	return parts
}

// The text that Claude Code shows while a hook runs also marks a binary that the user has given another name.
const (
	markField = "statusMessage"
	markText  = "clamp"
)

// installed is one of clamp's hooks in a document.
type installed struct {
	event    string
	matcher  string
	group    int // its group's position among those of the event
	index    int // its position in that group
	line     line
	execForm bool // it has "args", and so runs with no shell
	handler  place
}

// readHandler recognises clamp's own hooks, in either form, and no other tool's.
func readHandler(handler place) (hook installed, ours bool) {
	hook.handler = handler
	command := textOf(member(handler.value, "command"))
	args := member(handler.value, "args")
	if args == nil {
		hook.line, ours = parseLine(command)
		return hook, ours
	}
	var words []string
	for _, arg := range itemsOf(args) {
		words = append(words, textOf(arg.value))
	}
	hook.execForm = true
	hook.line = line{binary: command, args: strings.Join(words, " ")}
	knownArgs := slices.ContainsFunc(entries, func(e entry) bool { return e.args == hook.line.args })
	marked := textOf(member(handler.value, markField)) == markText
	knownBinary := namedClamp(command) || marked
	return hook, knownArgs && knownBinary
}

func (h installed) binary() string { return cmp.Or(h.line.binary, "clamp") }

// command is the program and arguments that a client runs.
func (h installed) command(client Client) []string {
	if h.execForm {
		return append([]string{h.line.binary}, strings.Fields(h.line.args)...)
	}
	text := textOf(member(h.handler.value, "command"))
	if client == Codex && runtime.GOOS == "windows" {
		return shell.Shell{Program: "powershell", Language: shell.PowerShell}.Command(text)
	}
	return shell.Here().Command(text)
}

func (d *document) hooks() (found []installed) {
	events := d.at("hooks")
	for _, event := range itemsOf(events.value) {
		for position, group := range itemsOf(event.value) {
			handlers := events.child(event).child(group).at("hooks")
			for index, handler := range itemsOf(handlers.value) {
				if hook, ours := readHandler(handlers.child(handler)); ours {
					hook.event = event.name()
					hook.matcher = textOf(member(group.value, "matcher"))
					hook.group = position
					hook.index = index
					found = append(found, hook)
				}
			}
		}
	}
	return found
}

func findHook(hooks []installed, event, args string) (hook installed, found bool) {
	i := slices.IndexFunc(hooks, func(h installed) bool { return h.event == event && h.line.args == args })
	if i < 0 {
		return hook, false
	}
	return hooks[i], true
}

// installHooks adds the missing hooks, and makes all run the binary.
func (d *document) installHooks(binary string, language shell.Language) error {
	if err := d.addMissingHooks(entries); err != nil {
		return err
	}
	for _, hook := range d.hooks() {
		d.point(hook, binary, language)
	}
	return nil
}

// addMissingHooks puts each behind the hooks that are there, as a project's line.
func (d *document) addMissingHooks(wanted []entry) error {
	present := d.hooks()
	for _, e := range wanted {
		if _, found := findHook(present, e.event, e.args); found {
			continue
		}
		groups, err := d.requireArray("hooks", e.event)
		if err != nil {
			return err
		}
		group := `"hooks":[` + commandObject(line{args: e.args}) + `]`
		if e.matcher != "" {
			group = `"matcher":` + quoted(e.matcher) + "," + group
		}
		d.add(groups, "", "{"+group+"}")
	}
	return nil
}

// point makes a hook run a binary, and keeps what the user has added to it, such as a timeout.
func (d *document) point(hook installed, binary string, language shell.Language) {
	// A project's hooks need a shell, to do nothing for a teammate who has no clamp.
	execForm := binary != ""
	if hook.line.binary == binary && hook.execForm == execForm && (execForm || hook.line.runsIn(language)) {
		return
	}
	handler := hook.handler.value
	if !execForm {
		setText(member(handler, "command"), line{args: hook.line.args, language: language}.String())
		removeIf(handler, func(it item) bool { return it.name() == "args" })
		return
	}
	setText(member(handler, "command"), binary)
	if !hook.execForm {
		d.add(hook.handler, "args", "[]")
		// Kept on one line, which makes the diff a third shorter.
		list, _ := hujson.Parse([]byte(`["` + strings.ReplaceAll(hook.line.args, " ", `", "`) + `"]`))
		member(handler, "args").Value = list.Value
	}
	if !namedClamp(binary) {
		removeIf(handler, func(it item) bool { return it.name() == markField })
		d.add(hook.handler, markField, quoted(markText))
	}
}

func isOurHandler(handler item) bool {
	_, ours := readHandler(place{value: handler.value})
	return ours
}

func (d *document) removeHandlers(original *document, unwanted func(item) bool) {
	originalEvents := map[string]*hujson.Value{}
	for _, event := range itemsOf(original.at("hooks").value) {
		originalEvents[event.name()] = event.value
	}
	// Each level goes only if removing clamp's hooks has emptied it.
	d.removeFrom(original, []string{"hooks"}, func(event item) bool {
		emptied := removeIf(event.value, func(group item) bool {
			return removeIf(member(group.value, "hooks"), unwanted)
		})
		if !emptied {
			return false
		}
		return !restoreEmpty(event.value, originalEvents[event.name()])
	})
}
