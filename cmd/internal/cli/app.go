package cli

import (
	"context"
	"errors"
	"os/signal"
	"syscall"
	"time"

	"clamp/cmd/internal/demo"
	"clamp/cmd/internal/install"
	"clamp/compactgen/deliver"
	"clamp/compactgen/session"
	"clamp/tags/home"
	"clamp/tmux"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/tui"
)

var errNoTerminal = errors.New("the app needs a terminal; in a pipe or a script, use `clamp turns` or `clamp status`")

func (e *env) interactive() bool { return isTerminal(e.stdin) && isTerminal(e.stdout) }

// untilSignal ends with the terminal or a request to stop, so that the app still cleans up after itself.
func untilSignal() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM)
}

func setupApp(f *flags) func(*env, []string) error {
	f.session()
	pane := f.String("pane", "", "open the session that runs in the tmux pane `ID`")
	allSessions := f.Bool("all-sessions", false, "open the project's home, even for one session")
	noTmux := f.Bool("no-tmux", false, "copy the /compact, and offer no pane")
	bare := f.bare()
	setWindow := f.window()
	showVersion := f.Bool("version", false, "print the version")
	return func(e *env, _ []string) error {
		if *showVersion {
			e.print("clamp " + versionText())
			return nil
		}
		w, err := e.workspace()
		if err != nil {
			return err
		}
		if err := setWindow(w); err != nil {
			return err
		}
		w.Config.Bare = w.Config.Bare || *bare
		options := tui.Options{Workspace: w, Dir: e.dir, AlwaysPick: *allSessions, NoTmux: *noTmux}
		options.HooksActive = func(project string) bool { return install.Active(w.Dirs, project) }
		options.ClientHooked = func(c transcript.Client, project string) bool { return install.ActiveIn(c, w.Dirs, project) }
		options.Path, err = e.firstSession(w, *pane)
		if err != nil {
			return err
		}
		if options.Path == "" && !transcript.HasSessions(w.Dirs.Claude) {
			return e.offerDemo(w)
		}
		if !e.interactive() {
			return errNoTerminal
		}
		if path, catalog := transcript.Catalog(); catalog != nil {
			_ = home.WriteFile(path, catalog, home.FileMode) // without it, the next start is only slower
		}
		ctx, stop := untilSignal()
		defer stop()
		return tui.Run(ctx, options)
	}
}

// firstSession is the transcript that the user has asked for, or "" to let the app choose.
func (e *env) firstSession(w *session.Workspace, pane string) (string, error) {
	if e.sessionName != "" {
		return w.Named(e.sessionName)
	}
	if server := tmux.Find(e.getenv); pane != "" && server != nil {
		path, err := e.awaitSessionIn(w, server, pane)
		if path != "" || err != nil {
			return path, err
		}
	}
	if w.Inside() == "" {
		return "", nil
	}
	path, _ := w.Named(w.Inside()) // a session with no prompt yet has no file, and the home opens
	return path, nil
}

// awaitSessionIn is the transcript of a pane's session, or "" if the pane runs none.
// A session has no file before its first prompt, so it waits for that.
func (e *env) awaitSessionIn(w *session.Workspace, server *tmux.Server, pane string) (string, error) {
	const pause = 400 * time.Millisecond
	told := false
	for ; ; time.Sleep(pause) {
		// Asked anew each time, since /resume or /clear gives the pane another session.
		id, err := sessionIn(w, server, pane)
		if id == "" {
			return "", err
		}
		if path, err := w.Named(id); err == nil {
			return path, nil
		}
		if !e.interactive() {
			return "", errNoTerminal
		}
		if !told {
			e.warn("waiting for the first prompt in " + pane + ".\nCtrl-C quits.")
			told = true
		}
	}
}

// sessionIn gives a client that is just starting a moment to say which session it runs.
func sessionIn(w *session.Workspace, server *tmux.Server, pane string) (string, error) {
	const (
		patience = 5 * time.Second
		pause    = 100 * time.Millisecond
	)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		id, err := deliver.SessionIn(server, pane, client.Running(w.Dirs.Claude))
		if id != "" || err != nil {
			return id, err
		}
		state, _, err := server.Capture(pane)
		if state.Command != "claude" {
			return "", err
		}
	}
	return "", nil
}

func (e *env) offerDemo(w *session.Workspace) error {
	e.warn(noSessions(w))
	if e.interactive() && e.ask("Watch the demo now?") {
		return e.demo(demo.Options{Speed: 1})
	}
	return errReported
}

func setupDemo(f *flags) func(*env, []string) error {
	var options demo.Options
	f.BoolVar(&options.Loop, "loop", false, "keep playing")
	f.Float64Var(&options.Speed, "speed", 1, "play `N` times as fast")
	bare := f.bare()
	return func(e *env, _ []string) error {
		options.Bare = *bare
		if !(options.Speed >= 0.01 && options.Speed <= 1000) {
			return usage("--speed must be from 0.01 to 1000")
		}
		return e.demo(options)
	}
}

func (e *env) demo(options demo.Options) error {
	if !e.interactive() {
		return errors.New("the demo needs a terminal")
	}
	ctx, stop := untilSignal()
	defer stop()
	return demo.Run(ctx, options)
}
