package hook

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"clamp/cmd/internal/shell"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
)

type status struct {
	Session    string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Version    string `json:"version"`
	Model      struct {
		ID string `json:"id"`
	} `json:"model"`
	Workspace struct {
		Project string `json:"project_dir"`
	} `json:"workspace"`
	Context struct {
		Window int `json:"context_window_size"`
		Usage  struct {
			Input   int `json:"input_tokens"`
			Created int `json:"cache_creation_input_tokens"`
			Read    int `json:"cache_read_input_tokens"`
		} `json:"current_usage"`
	} `json:"context_window"`
}

// wrappingVariable lists the wrapped commands that are running above this
// process. Another tool may wrap clamp in turn, and the two would never end.
const wrappingVariable = "CLAMP_WRAPPING"

// StatusLine records the window that the client reports. It then prints clamp's
// own line, unless wrapped, a shell command, prints the user's.
func StatusLine(env Env, wrapped string) {
	input, err := guarded(func() ([]byte, error) { return home.ReadAll(env.Stdin, maxInput) })
	logFailure(env, "status line", err)
	wrapping := env.Getenv(wrappingVariable)
	mark := transcript.NewID(wrapped, 0)
	if wrapped != "" && strings.Contains(wrapping, mark) {
		logFailure(env, "status line", fmt.Errorf("`%s` and clamp each wrap the other; take one of them out of statusLine", wrapped))
		wrapped = ""
	}
	if wrapped != "" {
		command := shell.Here().Command(wrapped)
		theirs := exec.Command(command[0], command[1:]...)
		theirs.Env = append(os.Environ(), wrappingVariable+"="+wrapping+" "+mark)
		theirs.Stdin = bytes.NewReader(input)
		theirs.Stdout = env.Stdout
		if err := theirs.Start(); err != nil {
			logFailure(env, "status line", err)
		} else {
			defer func() { _ = theirs.Wait() }() // how it exits is its own affair
		}
	}
	line, err := guarded(func() (string, error) { return record(env, input) })
	logFailure(env, "status line", err)
	if wrapped == "" && line != "" {
		fmt.Fprintln(env.Stdout, line)
	}
}

func record(env Env, input []byte) (string, error) {
	s, err := decode[status](bytes.NewReader(input))
	if err != nil || s.Session == "" {
		return "", err
	}
	w, err := open(env.withClaudeDir(s.Transcript))
	if err != nil {
		return "clamp: run `clamp doctor`", err
	}
	defer w.Store.Close()
	w.Config, _ = w.Dirs.Config() // the hooks log a broken one
	stored, useErr := w.Store.Use(s.Session, s.Transcript, env.Now())
	clues := stored.Clues
	clues.Window = 0 // the name here is never an alias of the last one reported
	clues = clues.WithModel(s.Model.ID, s.Version)
	variables := client.ReadVariables(env.Getenv)
	clues.Window = s.Context.Window
	clues.Variables = &variables
	all, listErr := w.Store.List(s.Session, tags.Tagged)

	context := s.Context.Usage.Input + s.Context.Usage.Created + s.Context.Usage.Read
	line := describeFill(w.Limit(clues, s.Workspace.Project, context), context) + " · " + plain.Count(len(tags.Only(tags.Pin, all)), "pin")
	return line, errors.Join(useErr, listErr, w.Store.SetClues(s.Session, stored.Clues, clues))
}

func describeFill(limit client.Limit, context int) string {
	if context == 0 {
		return "clamp"
	}
	return fmt.Sprintf("clamp %d%% · %s to %s", limit.Percent(context), plain.Tokens(max(0, limit.Goal()-context)), limit.GoalName())
}
