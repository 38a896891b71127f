package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// beside starts the stand-in client with a status, and clamp in a 50-column split with one pin.
func beside(t *testing.T, status string) (client, app *pane) {
	t.Parallel()
	r := newRig(t)
	r.session("decoy").Prompt("Another session")
	story(r.session("s1"))
	client = r.window(130, 24, "standin "+r.path("s1")+" "+status)
	client.shows("stand-in")
	r.session("newer").Prompt("The newest session")
	app = client.split(50, "clamp")
	app.shows("of 3", "▌● Fix the checkout")
	app.press("Enter")
	app.shows("8 of 8")
	app.enter("/migrations")
	app.press("p")
	app.shows("PIN You Never edit")
	return client, app
}

func (r *rig) submitted() string {
	data, _ := os.ReadFile(filepath.Join(r.config, "submitted"))
	return string(data)
}

func TestSendKeepsADraftAndAnyText(t *testing.T) {
	client, app := beside(t, "idle")
	app.clamp("pin", "--session", "s1", strings.Repeat("$(touch x); `id` #{pane_id} 日本 ", 50)+";")
	app.press("3")
	app.shows("PIN session $(touch x)")
	client.press("-l", "half typed")
	client.shows("half typed")
	app.press("g")
	app.shows("this session idle; your draft is kept", `"/compact " first`)
	app.press("Enter")
	app.shows("Compacted from")
	client.shows("❯ half typed")
	if got, want := app.submitted(), app.tmux("show-buffer"); got != "/compact "+want || len(want) < 1500 {
		t.Errorf("sent %q, and copied %q", got, want)
	}
}

func TestSendWaitsForABusyClient(t *testing.T) {
	client, app := beside(t, "busy")
	app.press("g", "Enter")
	app.shows("Claude is busy")
	app.press("y")
	app.shows("Waiting until Claude is idle")
	app.lacks(client.screen(), "/")
	client.press("C-e")
	app.shows("Compacted from")
	app.contains(app.submitted(), `/compact Always preserve: ["Never edit migrations 001-014."]`)
}

func TestSendRefuses(t *testing.T) {
	client, app := beside(t, "waiting")
	shell := client.split(40, "true")
	shell.enter("clamp compact --session s1 --send; clamp compact --session s1 --send --pane " + app.id)
	shell.shows("not sent: a dialog is open", "not sent: not Claude Code")
	app.lacks(client.screen()+app.submitted(), "/")
}

func TestTheTmuxBindingOpensThePanesSession(t *testing.T) {
	client, _ := beside(t, "idle")
	client.split(60, "clamp --pane "+client.id).shows("Fix the checkout · 1 tag restored")
}

func TestTheTerminalIsRestored(t *testing.T) {
	for _, signal := range []syscall.Signal{0, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(fmt.Sprint(int(signal)), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			story(r.session("s1"))
			app := r.window(80, 24, recordingPID("clamp"))
			app.shows("8 of 8")
			if signal == 0 {
				app.press("q")
			} else {
				app.signal(signal)
			}
			app.shows("exited 0")
			app.enter("stty -a")
			app.shows(" icanon ")
			app.contains(app.format("#{alternate_on} #{cursor_flag} #{mouse_any_flag}"), "0 1 0")
		})
	}
}

func recordingPID(command string) string { return `sh -c 'echo $$ >"$HOME/pid"; exec ` + command + `'` }

func (r *rig) signal(signal syscall.Signal) {
	data, err := os.ReadFile(filepath.Join(r.root, "pid"))
	must(r, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(data)))
	must(r, err)
	process, err := os.FindProcess(pid)
	must(r, err)
	must(r, process.Signal(signal))
}

func TestDemoKeepsTheViewersPinAndLeavesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	app := r.window(80, 24, "clamp")
	app.shows("no Claude Code sessions in", "Watch the demo now?")
	app.enter("n")
	app.shows("exited 1")
	must(t, os.RemoveAll(r.config))

	app.enter("clamp demo --speed 0.01; echo over $?")
	app.shows("Claude is at work")
	app.enter("/stateless")
	app.press("p")
	app.shows("PIN Claude")
	app.press("g", "Enter")
	app.shows("clamp pruned about", "Nothing is missing")
	app.press("4")
	app.shows("─ kept ·", "PIN Claude Auth stays")
	app.press("q", "y")
	app.shows("over 0")

	app.enter("clamp demo --speed 100; echo again $?")
	app.shows("that is all")
	app.shows("Test the export job", "You carry:")
	app.press("A")
	app.press("-l", "lifetime")
	app.shows("We settled on a lifetime of 30 days")
	app.press("C-c")
	app.shows("again 0")
	left, _ := filepath.Glob(filepath.Join(r.root, "*cla*"))
	if len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestInstallAsks(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	shell := r.window(100, 30, "clamp install")
	shell.shows("Switch pruning on?", "[Y/n]")
	shell.enter("n")
	shell.shows("Add the hooks", "[y/N]")
	r.contains(r.tmux("capture-pane", "-p", "-e", "-t", shell.id), "\x1b[32m+")
	shell.enter("")
	shell.shows("nothing was changed", "exited 1")
	shell.enter("clear; NO_COLOR=1 clamp install")
	shell.shows("[Y/n]")
	shell.enter("")
	shell.shows("Add hooks and plugin", "[y/N]")
	r.lacks(r.tmux("capture-pane", "-p", "-e", "-t", shell.id), "\x1b[32m")
	shell.enter("y")
	shell.shows("Installed.")
	config, _ := os.ReadFile(filepath.Join(r.config, "clamp", "config.json"))
	r.contains(string(config), `"prune": true`)
}
