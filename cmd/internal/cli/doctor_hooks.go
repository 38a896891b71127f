package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"clamp/cmd/internal/install"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/plain"
)

func (d doctor) checkHooks() (string, error) {
	var working []string
	for _, scope := range []install.Scope{{Dirs: d.dirs}, {Dirs: d.dirs, Project: d.project()}} {
		fix := "Run `clamp install`"
		if scope.Project != "" {
			fix = "Put clamp on the PATH, and run `clamp install --project`"
		}
		state, err := scope.Inspect()
		switch {
		case err != nil:
			return "", err
		case state.Binary == "", slices.Contains(working, scope.Path()): // in the home folder the two are one file
			continue
		}
		if err := d.tryScope(scope, state, fix); err != nil {
			return "", err
		}
		working = append(working, scope.Path())
	}
	if working == nil {
		return "", errors.New("not installed, so pins are not restored. Run `clamp install`")
	}
	if (install.Scope{Dirs: d.dirs, Project: d.project()}).Outdated() {
		return "", fallsShort("restored a test pin, but an earlier clamp installed these hooks. Run `clamp install` to add those for your words and subagents")
	}
	return "restored a test pin, from " + strings.Join(working, " and "), nil
}

// tryScope says what keeps a scope's hooks from restoring a pin, and then the fix.
func (d doctor) tryScope(scope install.Scope, state install.State, fix string) error {
	if len(state.Missing) > 0 {
		return fmt.Errorf("%s has no hook for %s. %s", scope.Path(), strings.Join(state.Missing, ", "), fix)
	}
	if err := d.tryHook(state.Command); err != nil {
		return fmt.Errorf("`%s` did not restore a test pin (%w). %s", strings.Join(state.Command, " "), err, fix)
	}
	return nil
}

// tryHook runs the installed command on a scratch store that holds one pin.
func (d doctor) tryHook(command []string) error {
	scratch, err := os.MkdirTemp("", "clamp-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	const text = "the doctor's pin"
	if err := d.storePin(home.Dirs{Claude: scratch}, text); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	run := exec.CommandContext(ctx, command[0], command[1:]...)
	run.Env = append(os.Environ(), "CLAUDE_CONFIG_DIR="+scratch, "CODEX_HOME="+scratch)
	run.WaitDelay = time.Second
	run.Stdin = strings.NewReader(`{"hook_event_name":"SessionStart","source":"compact","session_id":"doctor"}`)
	out, err := run.CombinedOutput()
	if err != nil && len(out) == 0 {
		return err
	}
	if err != nil || !strings.Contains(string(out), text) {
		return fmt.Errorf("it printed %q", plain.Clip(plain.Line(string(out)), 120))
	}
	return nil
}

func (d doctor) storePin(dirs home.Dirs, text string) error {
	pin, err := tags.FreeText(text, d.now())
	if err != nil {
		return err
	}
	store, err := tags.Open(dirs.File("tags.db"), lockPatience)
	if err != nil {
		return err
	}
	defer store.Close()
	return store.Apply("doctor", tags.Tagged, tags.Change{Put: []tags.Tag{pin}})
}

func (d doctor) checkSettings() (string, error) {
	if err := install.Blocked(d.dirs, d.project(), install.PolicyDir()); err != nil {
		return "", err
	}
	if err := install.Unheeded(d.dirs, d.project()); err != nil {
		return "", fallsShort("%v", err)
	}
	return "nothing disables hooks", nil
}

// firstWithExecForm is the first Claude Code that passes a hook its "args".
const firstWithExecForm = "2.1.139"

// hookSlack allows for a prompt's hook running a little before its record is made.
const hookSlack = time.Minute

func sessionsOf(client install.Client, files []transcript.File) []transcript.File {
	return slices.DeleteFunc(files, func(f transcript.File) bool { return install.ClientOf(f.Path) != client })
}

// checkLastRun looks for proof that Claude Code runs the hooks. The settings
// cannot give it: a policy from a server or a flag can stop them too.
func (d doctor) checkLastRun() (string, error) {
	const tryAgain = "Send a prompt in Claude Code, and run this again"
	state, files := d.hookedSessions()
	if state.Binary == "" {
		return "", fallsShort("no hook is installed")
	}
	x, prompted := lastPrompt(files)
	if x == nil {
		return "", fallsShort("no session shows yet whether the hooks run. %s", tryAgain)
	}
	session := fmt.Sprintf("the latest session (%.8s)", x.SessionID())
	touched, err := os.Stat(d.dirs.File("sessions", x.SessionID()))
	switch {
	case err == nil && touched.ModTime().After(prompted.Add(-hookSlack)):
		return fmt.Sprintf("Claude Code ran a hook in %s, %s", session, plain.Age(d.now().Sub(touched.ModTime()))), nil
	case state.ExecForm && transcript.Older(x.Version, firstWithExecForm):
		return "", fallsShort("%s is from Claude Code %s, and the hooks need %s. Update it", session, x.Version, firstWithExecForm)
	case prompted.Before(state.Since):
		return "", fallsShort("%s has had no prompt since the hooks were installed. %s", session, tryAgain)
	case err != nil && d.storeKnows(x.SessionID()):
		// The first release left nothing but this row, which a command makes too.
		return "", fallsShort("no hook of this version of clamp has run in %s. %s", session, tryAgain)
	}
	return "", fmt.Errorf("no hook ran for the last prompt of %s. See /hooks there: a policy, or a flag such as --bare, can turn them off", session)
}

// hookedSessions is the installed hooks, with the sessions that they should run in, newest first.
func (d doctor) hookedSessions() (install.State, []transcript.File) {
	_, files := transcript.ProjectAt(d.dirs.Claude, d.dir)
	files = sessionsOf(install.Claude, files)
	state, _ := install.Scope{Dirs: d.dirs}.Inspect() // checkHooks reports a file that cannot be read
	if state.Binary == "" {
		state, _ = install.Scope{Dirs: d.dirs, Project: d.project()}.Inspect()
	} else if len(files) == 0 {
		files = sessionsOf(install.Claude, transcript.Files(d.dirs.Claude))
	}
	return state, files
}

// lastPrompt finds the newest session that has a prompt, and the time of its last one.
func lastPrompt(files []transcript.File) (*transcript.Index, time.Time) {
	const mostToRead = 5
	for _, file := range files[:min(len(files), mostToRead)] {
		x, err := transcript.Open(file.Path, nil)
		if err != nil {
			continue // checkTranscripts reports it
		}
		for i := x.Len() - 1; i >= 0; i-- {
			if row := x.At(i); row.Kind == transcript.Prompt {
				return x, row.Time
			}
		}
	}
	return nil, time.Time{}
}

func (d doctor) storeKnows(session string) bool {
	store, err := tags.Open(d.dirs.File("tags.db"), lockPatience)
	if err != nil {
		return false // checkStore reports it
	}
	defer store.Close()
	path, _ := store.PathOf(session)
	return path != ""
}
