package session

import (
	"fmt"
	"os"
	"path/filepath"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/rewrite"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
)

// PluginEvent is what clamp's plugin tells it. Installed plugins send these
// fields and read those of PluginAnswer, so each must keep its meaning.
type PluginEvent struct {
	Name    string `json:"event"` // start, load, measure, request or compact
	Session string `json:"session"`
	Version string `json:"version"` // of the client

	Threshold    int               `json:"threshold"` // of measure; 0 if there is none
	Rewind       bool              `json:"rewind"`    // of load
	Trigger      string            `json:"trigger"`
	Instructions string            `json:"instructions"`
	Messages     []rewrite.Message `json:"messages"`
}

// PluginAnswer is what the plugin is to do. The zero value is nothing.
type PluginAnswer struct {
	Mailbox string `json:"mailbox,omitempty"` // the file to watch for a request
	Tools   bool   `json:"tools,omitzero"`    // offer show and search to the model

	Compact      bool              `json:"compact,omitzero"` // run /compact
	Instructions string            `json:"instructions,omitempty"`
	Messages     []rewrite.Message `json:"messages,omitempty"` // one with a handle stands for the client's own
	Prune        bool              `json:"prune,omitzero"`     // Messages are the new context
	Skip         string            `json:"skip,omitempty"`     // why there is to be no compaction
}

// HandlePlugin answers the plugin. It opens the store if it needs one and the workspace has none.
func (w *Workspace) HandlePlugin(e PluginEvent) (PluginAnswer, error) {
	if e.Session == "" {
		return PluginAnswer{}, fmt.Errorf("the plugin's event %q names no session", e.Name)
	}
	book := ledger.Of(w.Dirs, e.Session)
	switch e.Name {
	case "start", "load":
		return w.pluginLoaded(e)
	case "request":
		request, found := book.Request().Take()
		fresh := found && w.Now().Sub(request.At) < 2*ledger.RequestPatience
		return PluginAnswer{Compact: fresh, Instructions: request.Instruction}, nil
	case "measure":
		return PluginAnswer{}, w.withSession(e.Session, func(s *Session) error { return s.noteThreshold(e) })
	case "compact":
		var answer PluginAnswer
		err := w.withSession(e.Session, func(s *Session) (err error) {
			answer, err = s.rewriteMessages(e)
			return err
		})
		return answer, err
	}
	return PluginAnswer{}, nil // it is from a newer plugin
}

// withSession runs some work on a session of which the plugin has given only the id.
func (w *Workspace) withSession(id string, work func(*Session) error) error {
	own := *w
	if own.Store == nil {
		store, err := tags.Open(w.Dirs.File("tags.db"), lockPatience)
		if err != nil {
			return err
		}
		defer store.Close()
		own.Store = store
	}
	path, _ := own.fileOf(id)
	if path == "" {
		return nil // nothing has been said in it yet
	}
	folder, _ := os.Getwd() // the client runs the plugin's commands in the session's folder
	return work(own.sessionInHook(id, path, folder))
}

func (w *Workspace) pluginLoaded(e PluginEvent) (PluginAnswer, error) {
	book := ledger.Of(w.Dirs, e.Session)
	answer := PluginAnswer{Mailbox: book.Request().Path()}
	if err := book.Plugin().Save(ledger.Plugin{Version: e.Version, At: w.Now()}); err != nil {
		return answer, err
	}
	if !e.Rewind {
		return answer, book.Rewind().Remove()
	}
	return answer, w.withSession(e.Session, func(s *Session) error { return s.noteRewind(e.Messages) })
}

// noteThreshold stores the size at which the client says that it will compact.
func (s *Session) noteThreshold(e PluginEvent) error {
	stored, err := s.w.Store.Use(s.ID, s.Index.Path, s.w.Now())
	if err != nil {
		return err
	}
	glance := transcript.File{Path: s.Index.Path}.Glance()
	clues := stored.Clues.WithModel(glance.Model, e.Version)
	clues.Threshold = e.Threshold
	return s.w.Store.SetClues(s.ID, stored.Clues, clues)
}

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

func (w *Workspace) pluginIsInstalled() bool {
	_, err := os.Stat(filepath.Join(w.Dirs.Plugin(), "hooks", "mod.js"))
	return err == nil
}

// Plugin tells by what the plugin has done in the session, since nothing else shows that it works.
func (w *Workspace) Plugin(session string) Plugin {
	if !w.pluginIsInstalled() {
		return Plugin{WhyNot: "the plugin is not installed; `clamp install --plugin` adds it"}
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
	plugin.WhyNot = whyNoPruneIn(seen.Version)
	plugin.Prunes = plugin.WhyNot == ""
	return plugin
}

func whyNoPruneIn(version string) string {
	if !transcript.Older(version, firstKeepingPrunes) {
		return ""
	}
	return fmt.Sprintf("Claude Code %s may undo a prune on resume; it takes %s or newer", version, firstKeepingPrunes)
}
