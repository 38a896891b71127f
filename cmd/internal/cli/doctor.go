package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"clamp/cmd/internal/hook"
	"clamp/cmd/internal/install"
	"clamp/compactgen/deliver"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/tmux"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
)

// shortfall is a finding that clamp can work with, and so no failure.
type shortfall struct{ error }

func fallsShort(format string, args ...any) error {
	return shortfall{error: fmt.Errorf(format, args...)}
}

type doctor struct {
	*env
	dirs home.Dirs
}

func setupDoctor(*flags) func(*env, []string) error {
	return func(e *env, _ []string) (verdict error) {
		dirs, err := home.Find(e.getenv)
		if err != nil {
			return err
		}
		d := doctor{env: e, dirs: dirs}
		for _, check := range []struct {
			name string
			run  func() (string, error)
		}{
			{name: "binary", run: d.checkBinary}, {name: "hooks", run: d.checkHooks}, {name: "settings", run: d.checkSettings}, {name: "hook log", run: d.checkLog},
			{name: "transcripts", run: d.checkTranscripts}, {name: "store", run: d.checkStore}, {name: "config", run: d.checkConfig},
			{name: "tmux", run: d.checkTmux}, {name: "clipboard", run: d.checkClipboard},
		} {
			found, err := check.run()
			mark := "ok"
			if errors.As(err, new(shortfall)) {
				mark = "note"
				found = err.Error()
			} else if err != nil {
				mark = "FAIL"
				found = err.Error()
				verdict = errReported
			}
			e.printf("%-5s %-12s %s", mark, check.name, found)
		}
		return verdict
	}
}

func (d doctor) checkBinary() (string, error) {
	path, err := d.binary()
	if _, missing := exec.LookPath("clamp"); err == nil && missing != nil {
		return "", fallsShort("%s is not on the PATH as clamp. Put it there, so that Claude can run `clamp show`", path)
	}
	return path + " " + versionText(), err
}

func (d doctor) project() string {
	if project, _ := transcript.ProjectAt(d.dirs.Claude, d.dir); project != "" {
		return project
	}
	return d.dir
}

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
		case state.Binary == "":
			continue
		case len(state.Missing) > 0:
			return "", fmt.Errorf("%s has no hook for %s. %s", scope.Path(), strings.Join(state.Missing, ", "), fix)
		}
		if err := d.tryHook(state.Command); err != nil {
			return "", fmt.Errorf("`%s` did not restore a test pin (%w). %s", state.Command, err, fix)
		}
		working = append(working, scope.Path())
	}
	if working == nil {
		return "", errors.New("not installed, so pins are not restored. Run `clamp install`")
	}
	if install.Outdated(d.dirs, d.project()) {
		return "", fallsShort("restored a test pin, but an earlier clamp installed these hooks. Run `clamp install` to add those for your words and subagents")
	}
	return "restored a test pin, from " + strings.Join(working, " and "), nil
}

// tryHook runs the installed command on a scratch store that holds one pin.
func (d doctor) tryHook(command string) error {
	scratch, err := os.MkdirTemp("", "clamp-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	store, err := tags.Open(home.Dirs{Claude: scratch}.File("tags.db"), lockPatience)
	if err != nil {
		return err
	}
	const text = "the doctor's pin"
	pin, err := tags.FreeText(text, d.now())
	err = errors.Join(err, store.Apply("doctor", tags.Tagged, tags.Change{Put: []tags.Tag{pin}}), store.Close())
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	run := exec.CommandContext(ctx, "sh", "-c", command)
	run.Env = append(os.Environ(), "CLAUDE_CONFIG_DIR="+scratch)
	run.WaitDelay = time.Second
	run.Stdin = strings.NewReader(`{"hook_event_name":"SessionStart","source":"compact","session_id":"doctor"}`)
	out, err := run.CombinedOutput()
	if err != nil || !strings.Contains(string(out), text) {
		return fmt.Errorf("it printed %q", plain.Clip(plain.Line(string(out)), 120))
	}
	return nil
}

func (d doctor) checkSettings() (string, error) {
	managed := map[string]string{
		"linux":   "/etc/claude-code/managed-settings.json",
		"darwin":  "/Library/Application Support/ClaudeCode/managed-settings.json",
		"windows": `C:\Program Files\ClaudeCode\managed-settings.json`,
	}[runtime.GOOS]
	if s := client.ReadSettings(managed); s.ManagedHooksOnly || s.DisableAllHooks {
		return "", fmt.Errorf("%s does not allow your hooks. Ask its administrator", managed)
	}
	files := client.SettingsFiles(d.dirs.Claude, d.project())
	for i := len(files) - 1; i >= 0 && client.ReadSettings(files...).DisableAllHooks; i-- {
		if client.ReadSettings(files[i]).DisableAllHooks {
			return "", fmt.Errorf("%s sets disableAllHooks. Remove that line", files[i])
		}
	}
	return "nothing disables hooks", nil
}

func (d doctor) checkLog() (string, error) {
	if failures := hook.Failures(d.dirs, d.now().Add(-24*time.Hour)); len(failures) > 0 {
		return "", fallsShort("%s in the last day, in %s. The last: %s", plain.Count(len(failures), "failure"), d.dirs.File("hook.log"), failures[len(failures)-1])
	}
	return "no failures in the last day", nil
}

func (d doctor) checkTranscripts() (string, error) {
	files := transcript.Files(d.dirs.Claude)
	if len(files) == 0 {
		return "", fallsShort("none in %s. Start Claude Code, or set CLAUDE_CONFIG_DIR as you do for it", transcript.ProjectsDir(d.dirs.Claude))
	}
	if _, err := transcript.OpenTail(files[0].Path); err != nil {
		return "", fmt.Errorf("%w. Make the newest one readable, or move it away", err)
	}
	return plain.Count(len(files), "session") + ", and the newest can be read", nil
}

func (d doctor) checkStore() (string, error) {
	store, err := tags.Open(d.dirs.File("tags.db"), lockPatience)
	if err != nil {
		return "", err
	}
	return d.dirs.File("tags.db"), errors.Join(store.Check(), store.Close())
}

func (d doctor) checkConfig() (string, error) {
	_, err := d.dirs.Config()
	return "readable, or absent", err
}

func (d doctor) checkTmux() (string, error) {
	server := tmux.Find(d.getenv)
	if server == nil {
		return "", fallsShort("not inside tmux, so g copies instead of sending. Run Claude Code and clamp in tmux to send")
	}
	panes, err := server.Panes()
	if err != nil {
		return "", fmt.Errorf("%w. Check that tmux is on the PATH, or use --no-tmux", err)
	}
	return plain.Count(len(panes), "pane"), nil
}

func (d doctor) checkClipboard() (string, error) {
	if !(deliver.Clipboard{Getenv: d.getenv}).Available() {
		return "", fallsShort("no clipboard program, so copies go through the terminal, unconfirmed. On a desktop, install wl-clipboard or xclip")
	}
	if runtime.GOOS == "linux" && d.getenv("DISPLAY")+d.getenv("WAYLAND_DISPLAY")+d.getenv("WSL_DISTRO_NAME") == "" {
		return "", fallsShort("a clipboard program but no display, so copies go through the terminal, unconfirmed. On a desktop, set DISPLAY")
	}
	return "a clipboard program is there", nil
}
