package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/transcript/fake"
)

// recordLaunches puts a program on the PATH that writes down where and how it was started.
func (r *rig) recordLaunches(program string) (launched func(want ...string)) {
	record := filepath.Join(r.root, program+".launched")
	script := "#!/bin/sh\nprintf '%s\\n' \"$(pwd)\" \"$CLAUDE_CONFIG_DIR\" \"$@\" > '" + record + "'\necho it failed\nsleep 1\nexit 3\n"
	r.write(filepath.Join(r.root, "bin", program), script)
	return func(want ...string) {
		r.Helper()
		var got []byte
		r.eventually(func() string { return "a launch, not:\n" + string(got) }, func() bool {
			got, _ = os.ReadFile(record)
			return string(got) == strings.Join(want, "\n")+"\n"
		})
	}
}

func TestTheHomeResumesAndCarriesInANewWindow(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	start := r.project
	r.project = filepath.Join(r.root, "it's #(touch x) #{pane_id} $(touch y);")
	must(t, os.Mkdir(r.project, 0o755))
	const id = "$(touch z) #S;"
	story(r.session(id))
	r.clamp("install", "--yes")
	launched := r.recordLaunches("claude")
	folder := r.project
	r.project = start

	app := r.window(100, 24, "clamp")
	app.shows("1 project", "Fix the checkout")
	app.press("C-r")
	launched(folder, r.config, "--resume", id)
	app.shows("A new tmux window resumes the session.")
	window := &pane{r, ":1"}
	r.eventually(window.screen, func() bool { return window.format("#{pane_dead} #{window_active}") == "1 1" })
	r.contains(r.tmux("capture-pane", "-p", "-S", "-", "-t", window.id), "it failed")

	app.press("C-n")
	launched(folder, r.config, "carry: "+id)
}

func TestTheHomeOffersEitherClient(t *testing.T) {
	t.Parallel()
	const id = "01a2bf58-10ae-7e22-bb86-22f03e8991ca"
	r := newRig(t)
	story(r.session("s1"))
	var lines strings.Builder
	rollout := fake.NewRollout(&lines, id, r.project, time.Now())
	rollout.Prompt("Cache the vouchers")
	rollout.Reply("They are cached.")
	r.write(fake.RolloutPath(filepath.Join(r.root, ".codex"), id, time.Now()), lines.String())
	r.clamp("install", "--yes")
	claude := r.recordLaunches("claude")
	codex := r.recordLaunches("codex")

	app := r.window(80, 24, "clamp")
	app.shows("2 sessions")
	app.press("-l", "codex")
	app.shows("(Codex)", "Codex They are cached.")
	app.press("C-r")
	codex(r.project, r.config, "resume", id)

	app.press("C-n")
	app.shows("Enter Codex 2 Claude Code")
	app.press("Enter")
	app.shows("`clamp install --codex`")
	app.press("C-n", "2")
	claude(r.project, r.config, "carry: "+id)
}

func TestTheHomeGoesToASessionThatRuns(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.session("other").Prompt("Another session")
	story(r.session("s1"))
	client := r.window(80, 24, "standin "+r.path("s1")+" waiting")
	client.shows("stand-in")
	app := &pane{r, r.tmux("new-window", "-P", "-F", "#{pane_id}", "-c", r.project, thenStay("clamp"))}
	app.shows("1 waiting for you")
	app.press("-l", "needs")
	app.shows("R go to it")
	app.press("C-r")
	r.eventually(app.screen, func() bool { return client.format("#{window_active}") == "1" })
	if windows := r.tmux("list-windows"); strings.Count(windows, "\n") != 1 {
		t.Errorf("a second client was started:\n%s", windows)
	}
}

func TestTheHomeCarriesAKeptRecapOfAMovedProject(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	must(t, r.command("git", "init", "-q").Run())
	r.clamp("install", "--yes")
	r.work("s1", finding)
	r.exit("s1")
	must(t, os.Remove(r.path("s1")))
	moved := filepath.Join(r.root, "store")
	must(t, os.Rename(r.project, moved))
	r.project = moved
	launched := r.recordLaunches("claude")

	app := r.window(100, 24, "clamp --all-sessions")
	app.shows("store · 1 session", "Fix the sign-out", "recap", "The database clock runs", "Edited refresh.go", "Commit 4be19c7")
	app.press("C-r")
	app.shows("only a recap is left")
	app.press("-l", "database clock")
	app.shows("1 hit", "Why are users signed out?")
	app.press("C-n")
	launched(moved, r.config, "carry: s1")
}
