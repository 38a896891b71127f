package demo

import (
	"bytes"
	"time"

	"github.com/go-json-experiment/json"

	"clamp/cmd/internal/hook"
	"clamp/cmd/internal/install"
	"clamp/transcript"
)

type event struct {
	Name         string `json:"hook_event_name"`
	Session      string `json:"session_id"`
	Transcript   string `json:"transcript_path"`
	Cwd          string `json:"cwd"`
	Source       string `json:"source,omitempty"`
	Trigger      string `json:"trigger,omitempty"`
	Prompt       string `json:"prompt,omitempty"`
	Instructions string `json:"custom_instructions,omitempty"`
}

// fire runs the hook as the client would, and returns what it has for the model.
func (p *player) fire(e event, part string) string {
	e.Session = sessionID
	e.Transcript = p.file.Name()
	e.Cwd = project
	input, _ := json.Marshal(e)
	var output bytes.Buffer
	hook.Run(p.hookEnv(input, &output), hook.Entry{Part: part})
	var said struct {
		Output struct {
			Context string `json:"additionalContext"`
		} `json:"hookSpecificOutput"`
	}
	_ = json.Unmarshal(output.Bytes(), &said) // PreCompact's plain text is for the summariser
	return said.Output.Context
}

func (p *player) hookEnv(input []byte, output *bytes.Buffer) hook.Env {
	return hook.Env{Stdin: bytes.NewReader(input), Stdout: output, Getenv: p.w.Getenv, Now: time.Now}
}

func (p *player) deliver(texts ...string) {
	for _, text := range texts {
		if text != "" {
			p.s.Hook(text)
		}
	}
}

func (p *player) prompt(text string) {
	added := p.fire(event{Name: "UserPromptSubmit", Prompt: text}, "")
	p.s.Prompt(text)
	p.deliver(added)
}

// compact goes through the plugin and the hooks. Only the summary is written beforehand.
func (p *player) compact(trigger, instruction string) {
	if input, err := CompactEvent(p.file.Name(), instruction); err == nil {
		hook.Plugin(p.hookEnv(input, new(bytes.Buffer)), func() bool { return false })
	}
	p.fire(event{Name: "PreCompact", Trigger: trigger, Instructions: instruction}, "")
	start := event{Name: "SessionStart", Source: "compact"}
	restored := []string{p.fire(start, "")}
	for _, part := range install.Parts() {
		restored = append(restored, p.fire(start, part))
	}
	p.fire(event{Name: "PostCompact"}, "")
	p.s.Compact(trigger, summary)
	p.deliver(restored...)
	p.s.Reply("Carrying on from the summary.")
}

type pluginEvent struct {
	Event        string    `json:"event"`
	Session      string    `json:"session"`
	Version      string    `json:"version"`
	Instructions string    `json:"instructions"`
	Messages     []message `json:"messages"`
}

type message struct {
	Role    string     `json:"role"`
	Text    string     `json:"text"`
	Handle  string     `json:"handle"`
	Calls   []toolPart `json:"toolUses"`
	Results []toolPart `json:"toolResults"`
}

type toolPart struct {
	ID   string `json:"tool_use_id"`
	Text string `json:"text,omitempty"`
}

// CompactEvent is what the plugin would send clamp at a compaction of a made-up session.
func CompactEvent(path, instruction string) ([]byte, error) {
	index, err := transcript.Open(path, nil)
	if err != nil {
		return nil, err
	}
	e := pluginEvent{Event: "compact", Session: index.SessionID(), Version: index.Version, Instructions: instruction}
	for _, row := range index.Live() {
		body, err := index.Body(row)
		if err != nil {
			return nil, err
		}
		e.Messages = append(e.Messages, messagesOf(row, body)...)
	}
	return json.Marshal(e)
}

func messagesOf(row *transcript.Row, body transcript.Body) []message {
	switch row.Kind {
	case transcript.Tool:
		return []message{
			{Role: "assistant", Handle: row.UUID, Calls: []toolPart{{ID: row.ToolUseID}}},
			{Role: "user", Handle: row.ToolUseID, Results: []toolPart{{ID: row.ToolUseID, Text: body.Output()}}},
		}
	case transcript.Prompt, transcript.Summary:
		return []message{{Role: "user", Handle: row.UUID, Text: body.Text()}}
	case transcript.Reply:
		return []message{{Role: "assistant", Handle: row.UUID, Text: body.Text()}}
	case transcript.Thinking:
		return []message{{Role: "assistant", Handle: row.UUID}}
	}
	return nil // an attachment, which a mod is not shown
}
