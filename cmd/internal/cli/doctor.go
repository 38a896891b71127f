package cli

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"clamp/cmd/internal/hook"
	"clamp/cmd/internal/install"
	"clamp/compactgen/deliver"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/tmux"
	"clamp/transcript"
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

// check returns what it found, or a shortfall, or a failure.
type check struct {
	name string
	run  func() (string, error)
}

func (d doctor) checks() []check {
	ofClaude := []check{
		{name: "hooks", run: d.checkHooks},
		{name: "settings", run: d.checkSettings},
		{name: "last run", run: d.checkLastRun},
		{name: "plugin", run: d.checkPlugin},
		{name: "permissions", run: d.checkPermissions},
		{name: "transcripts", run: d.checkTranscripts},
	}
	ofSending := []check{
		{name: "tmux", run: d.checkTmux},
		{name: "clipboard", run: d.checkClipboard},
	}
	if d.usesOnlyCodex() {
		ofClaude, ofSending = nil, nil
	}
	ofClamp := []check{
		{name: "hook log", run: d.checkLog},
		{name: "store", run: d.checkStore},
		{name: "config", run: d.checkConfig},
	}
	return slices.Concat([]check{{name: "binary", run: d.checkBinary}}, ofClaude, d.codexChecks(), ofClamp, ofSending)
}

func setupDoctor(*flags) func(*env, []string) error {
	return func(e *env, _ []string) (verdict error) {
		dirs, err := home.Find(e.getenv)
		if err != nil {
			return err
		}
		d := doctor{env: e, dirs: dirs}
		for _, check := range d.checks() {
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
			e.paragraph(fmt.Sprintf("%-5s %-12s ", mark, check.name), found)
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

func (d doctor) checkPermissions() (string, error) {
	state, _ := install.Scope{Dirs: d.dirs}.Inspect() // checkHooks reports a file that cannot be read
	if !state.Permitted {
		return "", fallsShort("Claude may have to ask before clamp show, search or load, and its sandbox may stop /clamp-save. `clamp install` allows them")
	}
	return "Claude may run clamp show, search and load", nil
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
	defer store.Close()
	if err := store.Check(); err != nil {
		return "", err
	}
	if onNetwork(d.dirs.File()) {
		return "", fallsShort("%s is on a network file system, where SQLite can lose pins. Make that folder a link to a local one", d.dirs.File())
	}
	return d.dirs.File("tags.db"), nil
}

func (d doctor) checkConfig() (string, error) {
	_, err := d.dirs.Config()
	return "readable, or absent", err
}

func (d doctor) checkTmux() (string, error) {
	server := tmux.Find(d.getenv)
	if server == nil && install.InspectPlugin(d.dirs, "").Installed {
		return "not inside tmux, which g does not need where the plugin has loaded", nil
	}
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
