package demo

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/cmd/internal/hook"
	"clamp/cmd/internal/install"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/fake"
)

// The version of Claude Code that the demo passes for.
const clientVersion = "2.1.358"

// client stands in for Claude Code. It writes the transcript, and runs clamp's hooks and plugin as the real one does.
type client struct {
	dirs   home.Dirs
	getenv func(string) string
	file   *os.File
	s      *fake.Session
	count  int    // of the sessions so far
	notice string // what the hooks last told the user
}

type event struct {
	Name         string `json:"hook_event_name"`
	Session      string `json:"session_id"`
	Transcript   string `json:"transcript_path"`
	Cwd          string `json:"cwd"`
	Source       string `json:"source,omitempty"`
	Reason       string `json:"reason,omitempty"`
	Trigger      string `json:"trigger,omitempty"`
	Prompt       string `json:"prompt,omitempty"`
	Instructions string `json:"custom_instructions,omitempty"`
}

type hookAnswer struct {
	Notice string `json:"systemMessage"`
	Output struct {
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

// fire runs one hook, and returns what it has for the model.
func (c *client) fire(e event, part string) string {
	e.Session = c.s.ID
	e.Transcript = c.file.Name()
	e.Cwd = project
	input, _ := json.Marshal(e)
	var output bytes.Buffer
	isOutdated := func(install.Scope) bool { return false }
	hook.Run(c.hookEnv(input, &output), hook.Entry{Part: part, Outdated: isOutdated})
	var answer hookAnswer
	_ = json.Unmarshal(output.Bytes(), &answer) // PreCompact's plain text is for the summariser
	if answer.Notice != "" {
		c.notice = strings.TrimSpace(c.notice + " " + strings.TrimSuffix(answer.Notice, ".") + ".")
	}
	return answer.Output.Context
}

// fireAll runs the hook of each part, as at the start of a session.
func (c *client) fireAll(e event) (texts []string) {
	for _, part := range append([]string{""}, install.Parts()...) {
		texts = append(texts, c.fire(e, part))
	}
	return texts
}

func (c *client) hookEnv(input []byte, output io.Writer) hook.Env {
	return hook.Env{Stdin: bytes.NewReader(input), Stdout: output, Getenv: c.getenv, Now: time.Now}
}

func (c *client) deliver(texts ...string) {
	for _, text := range texts {
		if text != "" {
			c.s.Hook(text)
		}
	}
}

// start begins a session. Source is "startup" or "clear".
func (c *client) start(source string, at time.Time) error {
	c.count++
	id := sessionID(c.count)
	file, err := create(c.transcriptOf(id))
	if err != nil {
		return err
	}
	c.file = file
	c.s = fake.New(file, id, project, at)
	c.askPlugin(pluginEvent{Event: "start"})
	c.deliver(c.fireAll(event{Name: "SessionStart", Source: source})...)
	// The app follows a client to its next session by this file.
	state := fmt.Appendf(nil, `{"pid":%d,"sessionId":%q}`, os.Getpid(), id)
	return home.WriteFile(filepath.Join(c.dirs.Claude, "sessions", "demo.json"), state, home.FileMode)
}

func sessionID(number int) string { return fmt.Sprintf("de%06x-0000-4000-8000-000000000000", number) }

func (c *client) transcriptOf(id string) string {
	return filepath.Join(transcript.ProjectsDir(c.dirs.Claude), transcript.FolderName(project), id+".jsonl")
}

// clear is /clear.
func (c *client) clear() error {
	c.fire(event{Name: "SessionEnd", Reason: "clear"}, "")
	if err := errors.Join(c.s.Err, c.file.Close()); err != nil {
		return err
	}
	return c.start("clear", c.s.Time)
}

func (c *client) prompt(text string) {
	c.notice = ""
	added := c.fire(event{Name: "UserPromptSubmit", Prompt: text}, "")
	c.s.Prompt(text)
	c.deliver(added)
}

// compact lets the plugin choose between a prune and a summary. Only the summary is written beforehand.
func (c *client) compact(trigger, instruction string) {
	c.notice = ""
	answer := c.askPlugin(compactEvent(c.s, trigger, instruction))
	if answer.Skip != "" {
		c.notice = answer.Skip + "."
		return
	}
	if !answer.Prune {
		c.fire(event{Name: "PreCompact", Trigger: trigger, Instructions: instruction}, "")
	}
	restored := c.fireAll(event{Name: "SessionStart", Source: "compact"})
	c.fire(event{Name: "PostCompact"}, "")
	if answer.Prune {
		c.s.Prune(trigger, answer.Messages)
	} else {
		c.s.Compact(trigger, summary)
	}
	c.deliver(restored...)
	c.notice = cmp.Or(c.notice, "Compacted.")
}

type pluginEvent struct {
	Event        string         `json:"event"`
	Session      string         `json:"session"`
	Version      string         `json:"version"`
	Trigger      string         `json:"trigger,omitempty"`
	Instructions string         `json:"instructions,omitempty"`
	Messages     jsontext.Value `json:"messages,omitzero"`
}

type pluginAnswer struct {
	Messages jsontext.Value `json:"messages"`
	Prune    bool           `json:"prune"`
	Skip     string         `json:"skip"`
}

func (c *client) askPlugin(e pluginEvent) (answer pluginAnswer) {
	e.Session = c.s.ID
	e.Version = clientVersion
	input, _ := json.Marshal(e)
	var output bytes.Buffer
	hook.Plugin(c.hookEnv(input, &output), func() bool { return false })
	_ = json.Unmarshal(output.Bytes(), &answer) // without an answer, the client goes on by itself
	return answer
}

func compactEvent(s *fake.Session, trigger, instruction string) pluginEvent {
	return pluginEvent{Event: "compact", Session: s.ID, Version: clientVersion, Trigger: trigger, Instructions: instruction, Messages: s.ModMessages()}
}

// CompactEvent is what the plugin would send clamp at a compaction of a made-up session.
func CompactEvent(s *fake.Session, trigger, instruction string) []byte {
	event, _ := json.Marshal(compactEvent(s, trigger, instruction)) // the type always encodes
	return event
}
