package hook

import (
	"os"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/compactgen/session"
	"clamp/tags/home"
)

// payload is what a client writes on a hook's stdin.
type payload struct {
	Name         string         `json:"hook_event_name"`
	Session      string         `json:"session_id"`
	Transcript   string         `json:"transcript_path"`
	Cwd          string         `json:"cwd"`
	Agent        string         `json:"agent_id"` // a subagent's events carry its parent's session
	AgentType    string         `json:"agent_type"`
	PromptID     string         `json:"prompt_id"`
	TurnID       string         `json:"turn_id"` // Codex's name for it
	Model        jsontext.Value `json:"model"`
	Source       string         `json:"source"`
	Trigger      string         `json:"trigger"`
	Reason       string         `json:"reason"`
	Prompt       string         `json:"prompt"`
	Instructions string         `json:"custom_instructions"`
}

func (p payload) event() session.Event {
	return session.Event{
		Name:         p.Name,
		Session:      p.Session,
		Transcript:   p.Transcript,
		Cwd:          p.Cwd,
		Agent:        p.Agent,
		AgentType:    p.AgentType,
		Turn:         p.PromptID,
		Source:       p.Source,
		Trigger:      p.Trigger,
		Reason:       p.Reason,
		Prompt:       p.Prompt,
		Instructions: p.Instructions,
	}
}

// scrubbedDir is Claude Code's folder, if the client has kept CLAUDE_CONFIG_DIR from this
// process, as CLAUDE_CODE_SUBPROCESS_ENV_SCRUB makes it do. The transcript's path still shows it.
func scrubbedDir(getenv func(string) string, transcript string) string {
	projects := filepath.Dir(filepath.Dir(transcript))
	if getenv("CLAUDE_CONFIG_DIR") != "" || !filepath.IsAbs(projects) || filepath.Base(projects) != "projects" {
		return ""
	}
	dir := filepath.Dir(projects)
	usual, _ := home.Find(getenv) // without a home, any folder is unusual
	// With CLAUDE_CONFIG_DIR set, and only then, the client keeps this file in that folder.
	if _, err := os.Stat(filepath.Join(dir, ".claude.json")); err != nil || dir == usual.Claude {
		return ""
	}
	return dir
}

// withClaudeDir makes up for a CLAUDE_CONFIG_DIR that was scrubbed.
func (env Env) withClaudeDir(transcript string) Env {
	getenv := env.Getenv
	dir := scrubbedDir(getenv, transcript)
	if dir == "" {
		return env
	}
	env.Getenv = func(name string) string {
		if name == claudeDirVariable {
			return dir
		}
		return getenv(name)
	}
	return env
}

// claudeDirVariable stands in for a scrubbed CLAUDE_CONFIG_DIR. See home.Find.
const claudeDirVariable = "CLAMP_CLAUDE_DIR"

// tellShell passes that variable on to the model's commands, such as `clamp search`.
// The client runs the file in CLAUDE_ENV_FILE, which a session's start may add to, before each.
func (env Env) tellShell() error {
	dir := env.Getenv(claudeDirVariable)
	path := env.Getenv("CLAUDE_ENV_FILE")
	if dir == "" || path == "" {
		return nil
	}
	line := "export " + claudeDirVariable + "=" + shellescape.Quote(dir) + "\n"
	if old, _ := os.ReadFile(path); strings.Contains(string(old), line) {
		return nil
	}
	return appendTo(path, line)
}
