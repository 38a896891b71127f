// Package hook answers Claude Code's hook events and draws its status line.
// Nothing here may block or break the client: a failure is logged, and shown
// to the user only where it costs them something.
//
//	PreCompact        print the steering text
//	SessionStart      after a compaction or /clear, inject the Keep List, and
//	                  in a call of its own the snapshot; link a fork
//	PostCompact       queue the focus rows that the summary lost
//	UserPromptSubmit  take "pin:", make good what a rewind took, deliver the queue, remind
//	SessionEnd        note which session a /clear leaves
package hook

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
)

const (
	maxInput     = 16 << 20
	lockPatience = time.Second
	deadline     = 3 * time.Second
)

// Env is a hook's surroundings.
type Env struct {
	Stdin  io.Reader
	Stdout io.Writer
	Getenv func(string) string
	Now    func() time.Time
}

type event struct {
	Name         string `json:"hook_event_name"`
	Session      string `json:"session_id"`
	Transcript   string `json:"transcript_path"`
	Cwd          string `json:"cwd"`
	Agent        string `json:"agent_id"`
	Turn         string `json:"prompt_id"`
	Source       string `json:"source"`
	Reason       string `json:"reason"`
	Prompt       string `json:"prompt"`
	Instructions string `json:"custom_instructions"`
	Summary      string `json:"compact_summary"`
}

// call is one event being handled.
type call struct {
	event
	*session.Workspace
	stored tags.Session
	answer
	minor error // failures that cost the user nothing now
}

// handler is what to do for an event, and what the user loses if that fails.
type handler struct {
	run   func(*call) error
	stake string
}

func (e event) handler(snapshot bool) handler {
	restores := e.Name == "SessionStart" && (e.Source == "compact" || e.Source == "clear")
	switch {
	case e.Agent != "", e.Session == "": // a subagent's events carry its parent's session id
	case snapshot && restores:
		return handler{run: (*call).restoreSnapshot, stake: "restore the snapshot"}
	case snapshot:
	case restores:
		return handler{run: (*call).restorePins, stake: "restore your pins"}
	case e.Name == "SessionStart":
		return handler{run: (*call).start}
	case e.Name == "PreCompact":
		return handler{run: (*call).steer}
	case e.Name == "PostCompact":
		return handler{run: (*call).review}
	case e.Name == "UserPromptSubmit" && transcript.PinRequest(e.Prompt) != "":
		return handler{run: (*call).prompt, stake: "pin that"}
	case e.Name == "UserPromptSubmit" && transcript.Typed(e.Prompt):
		return handler{run: (*call).prompt}
	case e.Name == "SessionEnd" && e.Reason == "clear":
		return handler{run: (*call).end}
	}
	return handler{}
}

// Run answers the event on stdin. With snapshot it is the entry that restores
// snapshots, which the client gives a size limit of its own. It stands down if
// superseded, given the event's name, says that another entry will answer.
func Run(env Env, snapshot bool, superseded func(event string) bool) {
	e, err := guarded(func() (event, error) { return decode[event](env.Stdin) })
	h := e.handler(snapshot)
	if err != nil || h.run == nil || superseded(e.Name) {
		logFailure(env, "input", err)
		return
	}
	said, err := guarded(func() (answer, error) {
		w, err := open(env)
		if err != nil {
			return answer{}, err
		}
		defer w.Store.Close()
		c := &call{event: e, Workspace: w}
		c.Config, c.minor = w.Dirs.Config()
		err = h.run(c)
		logFailure(env, e.Name, c.minor)
		return c.answer, err
	})
	logFailure(env, e.Name, err)
	if err != nil && h.stake != "" {
		said.tell("clamp could not %s: %v. Run `clamp doctor`.", h.stake, err)
	}
	said.print(env.Stdout, e.Name)
}

// guarded turns a panic or a hang into an error.
func guarded[T any](work func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			if cause := recover(); cause != nil {
				o.err = fmt.Errorf("internal error: %v", cause)
			}
			done <- o
		}()
		o.value, o.err = work()
	}()
	o := outcome{err: fmt.Errorf("gave up after %v", deadline)}
	select {
	case o = <-done:
	case <-time.After(deadline):
	}
	return o.value, o.err
}

func decode[T any](input io.Reader) (value T, err error) {
	data, err := home.ReadAll(input, maxInput)
	if err != nil {
		return value, err
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	return value, json.Unmarshal([]byte(text), &value, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

func open(env Env) (*session.Workspace, error) {
	dirs, err := home.Find(env.Getenv)
	if err != nil {
		return nil, err
	}
	store, err := tags.Open(dirs.File("tags.db"), lockPatience)
	return &session.Workspace{Dirs: dirs, Store: store, Getenv: env.Getenv, Now: env.Now}, err
}

func (c *call) tolerate(err error) { c.minor = errors.Join(c.minor, err) }

func (c *call) project() string {
	return transcript.ProjectOf(c.Transcript, cmp.Or(c.Getenv("CLAUDE_PROJECT_DIR"), c.Cwd))
}
