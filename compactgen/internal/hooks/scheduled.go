package hooks

import (
	"time"

	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
	"clamp/transcript/client"
)

// writeLag allows for Claude Code writing its transcript in batches.
// A hook can start before the record of a task that has just fired is on disk.
const writeLag = 400 * time.Millisecond

// isUsersOwn must hold for any prompt that clamp takes as a command. The model can schedule
// a prompt with any text. Notices, teammates' messages and subagents' prompts do not get this far.
func (h *handler) isUsersOwn() bool {
	if workspace.IsRunning(client.Running(h.s.w.Dirs.Claude), h.Session) {
		return !provesScheduled(h.s.Index.Path, h.Prompt)
	}
	return !transcript.Scheduled(h.s.Index.Path, h.Prompt)
}

// provesScheduled gives a running client the time to record that a prompt came from a task.
func provesScheduled(path, prompt string) bool {
	if transcript.Scheduled(path, prompt) {
		return true
	}
	time.Sleep(writeLag)
	return transcript.Scheduled(path, prompt)
}
