package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"clamp/cmd/internal/hook"
	"clamp/cmd/internal/install"
	"clamp/compactgen/session"
	"clamp/transcript"
)

// checkPlugin goes by what the plugin has done, since the client says nothing when it skips one.
func (d doctor) checkPlugin() (string, error) {
	binary, _ := d.binary() // checkBinary reports it
	state := install.InspectPlugin(d.dirs, binary)
	if !state.Installed {
		return "", fallsShort("not installed, so a DROP is only asked for and there is no prune. `clamp install --prune` adds it")
	}
	if file := install.ManagedSettings(install.PolicyDir()); file != "" {
		return "", fallsShort("with managed settings (%s), Claude Code leaves your plugin out of compactions. The hooks still work", file)
	}
	_, files := d.hookedSessions()
	x, _ := lastPrompt(files)
	if x == nil {
		return "", fallsShort("installed, but no session shows yet whether it loads. Start Claude Code, send a prompt, and run this again")
	}
	w := session.Workspace{Dirs: d.dirs}
	plugin := w.Plugin(x.SessionID())
	name := fmt.Sprintf("the latest session (%.8s)", x.SessionID())
	switch {
	case plugin.Drops && !plugin.Prunes:
		return "", fallsShort("loaded in %s, but it cannot prune: %s", name, plugin.WhyNot)
	case plugin.Drops && !state.Current && !state.Edited:
		return "", fallsShort("loaded in %s, but another clamp installed it. Run `clamp install`", name)
	case plugin.Drops:
		return "loaded in " + name, nil
	case plugin.Loaded:
		return "", fallsShort("loaded in %s, but left out of its last compaction. %s", name, d.whySkipped(state))
	}
	return "", fallsShort("did not load in %s. %s", name, d.whyNotLoaded(state, x.Version))
}

const editedMod = "Its mod.js has been edited: delete the file, and run `clamp install --plugin`"

func (d doctor) whySkipped(state install.PluginState) string {
	for _, failure := range slices.Backward(hook.Failures(d.dirs, d.now().Add(-24*time.Hour))) {
		if _, cause, found := strings.Cut(failure, " "+hook.PluginInLog+": "); found {
			return "clamp failed: " + cause
		}
	}
	if state.Edited {
		return editedMod
	}
	return "Claude Code does that on a Team or Enterprise plan, and under managed settings. The hooks still work"
}

func (d doctor) whyNotLoaded(state install.PluginState, version string) string {
	if err := install.Blocked(d.dirs, d.project(), install.PolicyDir()); err != nil {
		return err.Error()
	}
	switch {
	case transcript.Older(version, install.FirstWithPlugin):
		return fmt.Sprintf("That is Claude Code %s, and the plugin needs %s. Update it", version, install.FirstWithPlugin)
	case state.Edited:
		return editedMod
	case !state.Current:
		return "It calls another clamp, which may be gone. Run `clamp install`"
	}
	return "A plugin loads when Claude Code starts: restart it. If that does not help, see /plugin there"
}
