package hook

import (
	"os"
	"strings"

	"clamp/tags/home"
	"clamp/transcript"
)

// Codex writes its events in Claude Code's shape, and runs the same lines. This file has what differs.

// transcriptPath is what tells the clients apart, since a hook that Codex has imported from Claude Code has no flag
// of its own. Only Codex leaves it out, in a session that it does not record. That gets the name of a rollout that is not there.
func (p payload) transcriptPath() string {
	if p.Transcript == "" && p.Model != nil {
		return "rollout-0000-00-00T00-00-00-" + transcript.FolderName(p.Session) + ".jsonl"
	}
	return p.Transcript
}

// withoutClaude hides what a Claude Code has left in the environment. Codex's background
// server keeps that of the terminal which started it, for all sessions.
func (env Env) withoutClaude() Env {
	getenv := env.Getenv
	env.Getenv = func(name string) string {
		if strings.HasPrefix(name, "CLAUDE_") && name != "CLAUDE_CONFIG_DIR" {
			return ""
		}
		return getenv(name)
	}
	return env
}

// fromCodex puts an event in Claude Code's terms. One that needs no answer loses its name.
func (p payload) fromCodex(env Env, dirs home.Dirs) payload {
	p.PromptID = p.TurnID
	switch {
	case p.Name == "PreCompact": // what a hook says there is not heard
		p.Name = ""
	case p.Agent == "" && p.Name == "PostToolUse":
		p.Name = ""
	case p.Agent == "" && transcript.Absent(p.Transcript, "").Subagent:
		p.Name = "" // a review, whose prompt the client writes, names no agent
	case p.Agent != "" && p.Name == "PostCompact":
		logFailure(env, p.Name, home.WriteFile(p.compactedMark(dirs), nil, home.FileMode))
	case p.Agent != "" && p.Name == "PostToolUse" && os.Remove(p.compactedMark(dirs)) == nil:
		p.Name = "SubagentStart"
	}
	return p
}

// compactedMark is there from a subagent's compaction, at which no hook is heard, until
// its next tool call. Of several calls at once, only one can remove it and give the pins.
func (p payload) compactedMark(dirs home.Dirs) string {
	return dirs.File("sessions", transcript.FolderName(p.Session), "compacted-"+transcript.FolderName(p.Agent))
}
