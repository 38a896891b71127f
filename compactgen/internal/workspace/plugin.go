package workspace

import (
	"fmt"
	"os"
	"path/filepath"

	"clamp/compactgen/internal/ledger"
	"clamp/transcript"
	"clamp/transcript/client"
)

// firstKeepingPrunes is the first client known to keep a prune through a resume.
const firstKeepingPrunes = "2.1.358"

// Plugin is what clamp's plugin can do for a session.
type Plugin struct {
	Loaded bool
	Sends  bool // it runs a /compact for clamp, with no tmux
	Drops  bool // it takes dropped rows out before a summary
	Prunes bool
	WhyNot string // what stands in the way of a prune
}

// PluginIsInstalled reports whether the plugin's files are there.
func (w *Workspace) PluginIsInstalled() bool {
	_, err := os.Stat(filepath.Join(w.Dirs.Plugin(), "hooks", "mod.js"))
	return err == nil
}

// Plugin tells by what the plugin has done in the session, since nothing else shows that it works.
func (w *Workspace) Plugin(session string) Plugin {
	if !w.PluginIsInstalled() {
		return Plugin{WhyNot: "the plugin is not installed; `clamp install --prune` adds it"}
	}
	seen, loaded := ledger.Of(w.Dirs, session).LoadedPlugin()
	if !loaded {
		return Plugin{WhyNot: "the plugin has not loaded in this session; restart Claude Code, or see `clamp doctor`"}
	}
	plugin := Plugin{Loaded: true, Sends: IsRunning(client.Running(w.Dirs.Claude), session)}
	if seen.Skipped {
		plugin.WhyNot = "the last compaction ran without the plugin; see `clamp doctor`"
		return plugin
	}
	plugin.Drops = true
	plugin.WhyNot = WhyNoPruneIn(seen.Version)
	plugin.Prunes = plugin.WhyNot == ""
	return plugin
}

// WhyNoPruneIn is empty if a version of the client can be pruned.
func WhyNoPruneIn(version string) string {
	if !transcript.Older(version, firstKeepingPrunes) {
		return ""
	}
	return fmt.Sprintf("Claude Code %s may undo a prune on resume; it takes %s or newer", version, firstKeepingPrunes)
}
