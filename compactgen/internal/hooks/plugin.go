package hooks

import (
	"fmt"
	"os"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/rewrite"
	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
)

// PluginEvent is what clamp's plugin tells it. Installed plugins send these
// fields and read those of PluginAnswer, so each must keep its meaning.
type PluginEvent struct {
	Name    string `json:"event"` // start, load, measure, request, ask or compact
	Session string `json:"session"`
	Version string `json:"version"` // of the client
	// HasCommand is false in a plugin from before /clamp-prune.
	HasCommand bool `json:"hasCommand"`

	Threshold    int               `json:"threshold"` // of measure; 0 if there is none
	Rewind       bool              `json:"rewind"`    // of load
	Trigger      string            `json:"trigger"`
	Instructions string            `json:"instructions"`
	Messages     []rewrite.Message `json:"messages"`
	Began        int64             `json:"began"` // of compact, in Unix milliseconds
}

// PluginAnswer is what the plugin is to do. The zero value is nothing.
type PluginAnswer struct {
	Mailbox string `json:"mailbox,omitempty"` // the file to watch for a request
	Tools   bool   `json:"tools,omitzero"`    // offer show and search to the model
	MayAsk  bool   `json:"mayAsk,omitzero"`   // offer it the tool that asks for a prune
	Say     string `json:"say,omitempty"`     // that tool's result

	Compact      bool              `json:"compact,omitzero"` // run /compact
	Instructions string            `json:"instructions,omitempty"`
	Messages     []rewrite.Message `json:"messages,omitempty"` // one with a handle stands for the client's own
	Prune        bool              `json:"prune,omitzero"`     // Messages are the new context
	Skip         string            `json:"skip,omitempty"`     // why there is to be no compaction
}

// HandlePlugin answers the plugin. It opens the store if it needs one and the workspace has none.
func HandlePlugin(w *workspace.Workspace, e PluginEvent) (PluginAnswer, error) {
	if e.Session == "" {
		return PluginAnswer{}, fmt.Errorf("the plugin's event %q names no session", e.Name)
	}
	book := ledger.Of(w.Dirs, e.Session)
	switch e.Name {
	case "start", "load":
		return pluginLoaded(w, e)
	case "request":
		request, found := book.Request().Take()
		fresh := found && w.Now().Sub(request.At) < 2*ledger.RequestPatience
		return PluginAnswer{Compact: fresh, Instructions: request.Instruction}, nil
	case "measure":
		return PluginAnswer{}, withSession(w, e.Session, func(s *session) error { return s.noteThreshold(e) })
	case "ask":
		return answerIn(w, e, (*session).answerRequest)
	case "compact":
		if e.Trigger == aheadTrigger {
			// It would miss the tags that are made until it is used, and a prune would not use it at all.
			return PluginAnswer{Skip: "clamp: no summary is written ahead"}, nil
		}
		return answerIn(w, e, (*session).rewriteMessages)
	}
	return PluginAnswer{}, nil // it is from a newer plugin
}

func answerIn(w *workspace.Workspace, e PluginEvent, answerer func(*session, PluginEvent) (PluginAnswer, error)) (answer PluginAnswer, err error) {
	err = withSession(w, e.Session, func(s *session) (err error) {
		answer, err = answerer(s, e)
		return err
	})
	return answer, err
}

// withSession runs some work on a session of which the plugin has given only the id.
func withSession(w *workspace.Workspace, id string, work func(*session) error) error {
	w, done, err := w.WithStore()
	if err != nil {
		return err
	}
	defer done()
	path, _ := w.FileOf(id)
	if path == "" {
		return nil // nothing has been said in it yet
	}
	folder, _ := os.Getwd() // the client runs the plugin's commands in the session's folder
	return work(newSession(w, id, path, folder))
}

func pluginLoaded(w *workspace.Workspace, e PluginEvent) (PluginAnswer, error) {
	book := ledger.Of(w.Dirs, e.Session)
	answer := PluginAnswer{Mailbox: book.Request().Path(), MayAsk: w.Config.Prune && workspace.WhyNoPruneIn(e.Version) == ""}
	if err := book.Plugin().Save(ledger.Plugin{Version: e.Version, At: w.Now(), HasCommand: e.HasCommand}); err != nil {
		return answer, err
	}
	if !e.Rewind {
		return answer, book.Rewind().Remove()
	}
	return answer, withSession(w, e.Session, func(s *session) error { return s.noteRewind(e.Messages) })
}

// noteThreshold stores the size at which the client says that it will compact.
func (s *session) noteThreshold(e PluginEvent) error {
	stored, err := s.w.Store.Use(s.ID, s.Index.Path, s.w.Now())
	if err != nil {
		return err
	}
	glance := transcript.File{Path: s.Index.Path}.Glance()
	clues := stored.Clues.WithModel(glance.Model, e.Version)
	clues.Threshold = e.Threshold
	return s.w.Store.SetClues(s.ID, stored.Clues, clues)
}
