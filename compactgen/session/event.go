package session

import (
	"cmp"

	"clamp/compactgen/internal/hooks"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
)

// Event is what a client tells a hook, in Claude Code's terms.
type Event struct {
	Name         string `json:"hook_event_name"`
	Session      string `json:"session_id"`
	Transcript   string `json:"transcript_path"`
	Cwd          string `json:"cwd"`
	Agent        string `json:"agent_id"` // a subagent's events carry its parent's session
	AgentType    string `json:"agent_type"`
	Turn         string `json:"prompt_id"`
	Source       string `json:"source"`
	Trigger      string `json:"trigger"`
	Reason       string `json:"reason"`
	Prompt       string `json:"prompt"`
	Instructions string `json:"custom_instructions"`

	// Part is the part of the plan that this hook carries, if it is not the main
	// one: "snapshot", "focus" or "words". The client gives each hook room of its own.
	Part string `json:"-"`
	// Outdated, if set, reports whether `clamp install` would add a hook.
	Outdated func(project string) bool `json:"-"`
}

// Answer is what a hook has to say.
type Answer = hooks.Answer

// Handle answers a hook's event through send, at most once, and then records
// what was delivered. It opens the store if the workspace has none. The error
// is for the log: the user has been told all that concerns them.
func (w *Workspace) Handle(e Event, send func(Answer) error) error {
	event := e.forRules()
	event.Folders = []string{e.Cwd, w.Getenv("CLAUDE_PROJECT_DIR")}
	event.Process = cmp.Or(w.Getenv("CLAUDE_PID"), e.Cwd) // older clients do not give their pid
	return hooks.Handle(w.core(), event, send)
}

// Failure is what to tell the user when the event could not be handled. It is empty if that costs them nothing.
func (e Event) Failure(cause error) Answer { return Answer{ForUser: e.forRules().Failure(cause)} }

// forRules puts the event in terms that belong to no client.
func (e Event) forRules() hooks.Event {
	return hooks.Event{
		Moment:       e.moment(),
		Client:       hooks.ClientNamed(transcript.ClientOf(e.Transcript).Name),
		Session:      e.Session,
		Transcript:   e.Transcript,
		Turn:         e.Turn,
		Prompt:       e.Prompt,
		Manual:       e.Trigger == "manual",
		Instructions: e.Instructions,
		AgentType:    e.AgentType,
		Part:         cmp.Or(restore.Kind(e.Part), restore.Pins),
		Outdated:     e.Outdated,
	}
}

// starts is the moments of SessionStart, by its source. Any other source is a launch.
var starts = map[string]hooks.Moment{
	"resume":  hooks.Resumed,
	"fork":    hooks.Forked,
	"clear":   hooks.Cleared,
	"compact": hooks.Compacted,
}

func (e Event) moment() hooks.Moment {
	var moment hooks.Moment
	switch {
	case e.Name == "SubagentStart":
		return hooks.SubagentNeedsPins
	case e.Name == "SessionStart":
		moment = cmp.Or(starts[e.Source], hooks.Launched)
	case e.Name == "UserPromptSubmit" && transcript.Typed(e.Prompt):
		moment = hooks.Prompted
	case e.Name == "PreCompact":
		moment = hooks.Compacting
	case e.Name == "PostCompact":
		moment = hooks.CompactionOver
	case e.Name == "SessionEnd" && e.Reason == "clear":
		moment = hooks.Clearing
	case e.Name == "SessionEnd":
		moment = hooks.Ended
	}
	switch {
	case e.Agent == "":
		return moment
	case moment == hooks.Compacted, moment == hooks.Cleared:
		return hooks.SubagentNeedsPins
	}
	return 0 // nothing else that happens in a subagent is the session's
}

// PluginEvent is what clamp's plugin tells it.
type PluginEvent = hooks.PluginEvent

// PluginAnswer is what the plugin is to do. The zero value is nothing.
type PluginAnswer = hooks.PluginAnswer

// HandlePlugin answers the plugin. It opens the store if it needs one and the workspace has none.
func (w *Workspace) HandlePlugin(e PluginEvent) (PluginAnswer, error) {
	return hooks.HandlePlugin(w.core(), e)
}

// Plugin is what clamp's plugin can do for a session.
type Plugin = workspace.Plugin

// Plugin tells by what the plugin has done in the session, since nothing else shows that it works.
func (w *Workspace) Plugin(session string) Plugin { return w.core().Plugin(session) }
