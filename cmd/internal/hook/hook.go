// Package hook is how a client talks to clamp. It decodes an event, asks
// package session for the answer, and encodes that. It also draws the status line.
//
// Nothing here may block or break the client: a failure is logged, and shown
// to the user only where it costs them something.
package hook

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/cmd/internal/install"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/home"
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

// Entry is the line in the client's settings that has started the hook.
type Entry struct {
	Part       string                                     // see session.Event
	Superseded func(own install.Scope, event string) bool // another line will answer; may be nil
	Outdated   func(project install.Scope) bool           // see session.Event
}

// Run answers the event on stdin.
func Run(env Env, entry Entry) {
	input, err := guarded(func() (payload, error) { return decode[payload](env.Stdin) })
	if err != nil {
		logFailure(env, "input", err)
		return
	}
	input.Transcript = input.transcriptPath()
	env = env.withClaudeDir(input.Transcript)
	out := &output{to: env.Stdout, event: input.Name}
	event := input.event()
	event.Part = entry.Part
	_, err = guarded(func() (struct{}, error) { return struct{}{}, handle(env, entry, input, out) })
	if err != nil {
		logFailure(env, event.Name, err)
		_ = out.send(event.Failure(err)) // it fails if the answer has gone out already
	}
}

// handle returns only a failure that the user has not been told of. It logs the others.
func handle(env Env, entry Entry, input payload, out *output) error {
	dirs, err := home.Find(env.Getenv)
	own := install.Scope{Dirs: dirs, Client: install.ClientOf(input.Transcript)}
	if err != nil || (entry.Superseded != nil && entry.Superseded(own, input.Name)) {
		return err
	}
	if own.Client == install.Codex {
		env = env.withoutClaude()
		input = input.fromCodex(env, dirs)
	}
	if input.Name == "" {
		return nil
	}
	event := input.event()
	event.Part = entry.Part
	if entry.Outdated != nil {
		event.Outdated = func(project string) bool {
			return entry.Outdated(install.Scope{Dirs: dirs, Client: own.Client, Project: project})
		}
	}
	config, configErr := dirs.Config() // with a mistake in it, the defaults hold
	w := &session.Workspace{Dirs: dirs, Config: config, Getenv: env.Getenv, Now: env.Now}
	logFailure(env, event.Name, errors.Join(configErr, w.Handle(event, out.send), env.tellShell()))
	return nil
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
