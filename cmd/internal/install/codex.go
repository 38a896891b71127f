package install

import (
	"os"
	"os/exec"
	"slices"

	"github.com/tailscale/hujson"

	"clamp/transcript"

	"clamp/cmd/internal/shell"
)

// codexEntries are Claude Code's, but for two. Codex does not listen to PreCompact.
// And after a subagent's compaction, only its next tool call lets a hook speak to it.
var codexEntries = append(
	slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.event == "PreCompact" }),
	entry{event: "PostToolUse", args: mainArgs, addedLater: true},
)

// ClientOf is the client that writes the transcript at a path.
func ClientOf(path string) Client {
	if transcript.ClientOf(path).Name == "codex" {
		return Codex
	}
	return Claude
}

// HasFolder reports whether the scope's client has made its folder, and so has been used here.
func (s Scope) HasFolder() bool {
	info, err := os.Stat(s.file())
	return err == nil && info.IsDir()
}

// installCodexHooks adds the missing hooks, and makes all run the binary.
// Codex ignores "args", so each is a line for a shell.
func (d *document) installCodexHooks(binary string, language shell.Language) error {
	if err := d.addMissingHooks(codexEntries); err != nil {
		return err
	}
	for _, hook := range d.hooks() {
		if hook.execForm || !startsBinary(hook.line, binary) || !hook.line.runsIn(language) {
			setText(member(hook.handler.value, "command"), line{binary: binary, args: hook.line.args, language: language}.String())
			removeIf(hook.handler.value, func(it item) bool { return it.name() == "args" })
		}
	}
	return nil
}

// startsBinary also accepts another name for the same file, such as the plain "clamp"
// of a hook that Codex has imported. Changing a hook would undo the user's trust in it.
func startsBinary(l line, binary string) bool {
	if l.binary == binary {
		return true
	}
	found, err := exec.LookPath(l.binary)
	return err == nil && SameFile(found, binary)
}

// SameFile reports whether two paths lead to one file.
func SameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

const heldHookWarning = "a %s hook of clamp's stays in %s, since removing it would undo your trust in the hook behind it. Delete it yourself, and then trust that one again."

// removeCodexHooks takes clamp's hooks out without moving any other, because Codex trusts
// a hook by its position. A group that stands before another tool's stays, empty.
func (d *document) removeCodexHooks(original *document) {
	held := map[*hujson.Value]bool{}
	for _, event := range itemsOf(d.at("hooks").value) {
		groups := itemsOf(event.value)
		for i, group := range groups {
			handlers := member(group.value, "hooks")
			for _, handler := range beforeLastForeign(handlers) {
				held[handler.value] = true
			}
			if slices.ContainsFunc(groups[i+1:], hasForeignHandler) && !hasForeignHandler(group) {
				removeIf(handlers, isOurHandler)
			}
		}
	}
	d.removeHandlers(original, func(handler item) bool { return isOurHandler(handler) && !held[handler.value] })
}

func isForeignHandler(handler item) bool { return !isOurHandler(handler) }

func hasForeignHandler(group item) bool {
	return slices.ContainsFunc(itemsOf(member(group.value, "hooks")), isForeignHandler)
}

// beforeLastForeign are the handlers of a group that cannot go without moving another tool's.
func beforeLastForeign(handlers *hujson.Value) []item {
	all := itemsOf(handlers)
	for i, handler := range slices.Backward(all) {
		if isForeignHandler(handler) {
			return all[:i]
		}
	}
	return nil
}

// Command is what installs the hooks in the client.
func (c Client) Command() string {
	if c == Codex {
		return "clamp install --codex"
	}
	return "clamp install"
}
