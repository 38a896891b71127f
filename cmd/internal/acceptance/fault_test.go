//go:build unix

package acceptance

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

func (r *rig) event(name, fields string) string {
	return fmt.Sprintf(`{"hook_event_name":%q,"session_id":"s1","transcript_path":%q,%s}`, name, r.path("s1"), fields)
}

func (r *rig) pinCount() int { return len(decoded[row](r, "pins", "list")) }

func TestFortyHooksBesideTwoApps(t *testing.T) {
	r := newRig(t)
	story(r.session("s1"))
	r.clamp("repack", r.rowWith("CartTotal"))
	one := r.window(200, 24, "clamp")
	two := one.split(100, "clamp")
	one.shows("8 of 8")
	two.shows("8 of 8")
	var group sync.WaitGroup
	said := make([]string, 40)
	for i := range said {
		group.Go(func() {
			status, out, _ := r.try(r.event("UserPromptSubmit", fmt.Sprintf(`"prompt":"pin: rule %d"`, i)), "hook")
			said[i] = out
			if status != 0 || (!strings.Contains(out, "pinned that") && !strings.Contains(out, "could not pin")) {
				t.Errorf("hook %d exited %d with %q", i, status, out)
			}
		})
	}
	one.press("-l", "pkpkpkp")
	two.press("Home", "p", "j", "p", "j", "p", "j", "p")
	group.Wait()
	// On a starved machine a hook may give up, and say so. What it acknowledges must be there.
	all := strings.Join(said, "")
	want := 8 + strings.Count(all, "pinned that")
	r.eventually(func() string { return fmt.Sprint(want, " pins; there are ", r.pinCount()) }, func() bool { return r.pinCount() >= want })
	if deliveries := strings.Count(all, "clamp repack:"); deliveries != 1 || want == 8 {
		t.Errorf("the queue was delivered %d times, and %d pins were acknowledged", deliveries, want-8)
	}
	t.Logf("%d of 40 hooks pinned", want-8)
}

func TestAKilledAppLosesNoTagThatItShowed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	s := r.session("s1")
	for i := range 400 {
		s.Prompt(fmt.Sprint("Turn ", i))
	}
	app := r.window(80, 24, recordingPID("clamp"))
	app.shows("400 of 400")
	app.press("-l", "pkpkp")
	app.shows("PIN You Turn 397")
	app.press("-l", strings.Repeat("kp", 390))
	app.signal(syscall.SIGKILL)
	app.shows("exited 137")
	if _, out, _ := r.try("", "doctor"); r.pinCount() < 3 || !strings.Contains(out, "ok    store") {
		t.Errorf("%d pins are left, and doctor says:\n%s", r.pinCount(), out)
	}
}

func TestAKilledInstallerLeavesTheSettingsWhole(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	path := filepath.Join(r.config, "settings.json")
	before := `{"padding": "` + strings.Repeat("x", 200_000) + "\"\n}"
	for range 10 {
		r.write(path, before)
		installer := r.command(r.binary, "install", "--yes")
		must(t, installer.Start())
		done := make(chan error, 1)
		go func() { done <- installer.Wait() }()
		// It is killed as soon as it is seen to be writing.
		for len(done) == 0 {
			if writing, _ := filepath.Glob(filepath.Join(r.config, ".clamp-*")); writing != nil {
				_ = installer.Process.Kill()
				<-done
				must(t, os.RemoveAll(writing[0]))
				break
			}
		}
		after, _ := os.ReadFile(path)
		if string(after) != before && (!json.Valid(after) || !strings.Contains(string(after), "SessionEnd")) {
			t.Fatalf("half written: %d bytes", len(after))
		}
	}
}

// A limit on file size fails writes as a full disk does, and needs no privilege.
func TestAFullDisk(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	story(r.session("s1"))
	r.clamp("pin", "stored before")
	settings := filepath.Join(r.config, "settings.json")
	r.write(settings, `{"model": "x"}`)
	for command, want := range map[string]string{
		"clamp pin more":            "exit 1",
		`clamp save '{"goal":"g"}'`: "exit 1",
		"clamp install --yes":       "nothing was written",
		"echo '" + r.event("UserPromptSubmit", `"prompt":"pin: more"`) + "' | clamp hook": `could not pin that`,
	} {
		out := r.onAFullDisk(command)
		r.contains(out, want)
		r.lacks(out, "exit 2")
	}
	after, _ := os.ReadFile(settings)
	if r.pinCount() != 1 || string(after) != `{"model": "x"}` || r.clamp("list", "--json") != "[]\n" {
		t.Errorf("%d pins, and the settings are %s", r.pinCount(), after)
	}
}

func TestAReadOnlyFolder(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	story(r.session("s1"))
	r.clamp("pin", "stored before")
	// Root may write anywhere, so it runs a copy of clamp as nobody.
	binary, err := os.ReadFile(r.binary)
	must(t, err)
	r.write(filepath.Join(r.root, "clamp"), string(binary))
	must(t, r.command("chmod", "-R", "a+rX,a-w", r.root).Run())
	t.Cleanup(func() { must(t, r.command("chmod", "-R", "u+w", r.root).Run()) })
	run := func(stdin string, args ...string) string {
		command := r.command(filepath.Join(r.root, "clamp"), args...)
		command.Stdin = strings.NewReader(stdin)
		if os.Geteuid() == 0 {
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		out, _ := command.CombinedOutput()
		return fmt.Sprint(string(out), "exit ", command.ProcessState.ExitCode())
	}
	r.contains(run("", "pin", "more"), "make it and its folder writable", "exit 1")
	r.contains(run(r.event("SessionStart", `"source":"compact"`), "hook"), "stored before", "exit 0")
	r.contains(run("", "pins", "list"), "stored before", "exit 0")
}

func TestALockedStoreStillRestoresPins(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	s := r.session("s1")
	story(s)
	r.clamp("pin", "stored before")
	// The hooks have several writes to catch up on.
	r.clamp("tag", "bug", r.rowWith("CartTotal"))
	r.try(r.event("PostCompact", `"compact_summary":"Nothing"`), "hook")
	s.Compact("auto", "Nothing")
	db, err := sql.Open("sqlite", "file:"+filepath.Join(r.config, "clamp", "tags.db")+"?_txlock=immediate")
	must(t, err)
	defer db.Close()
	lock, err := db.Begin()
	must(t, err)
	defer func() { must(t, lock.Rollback()) }()
	for event, want := range map[string]string{
		r.event("SessionStart", `"source":"compact"`):       "stored before",
		r.event("PreCompact", `"trigger":"auto"`):           "stored before",
		r.event("UserPromptSubmit", `"prompt":"pin: more"`): "locked by another program",
	} {
		status, out, _ := r.try(event, "hook")
		r.contains(fmt.Sprint(out, "exit ", status), want, "exit 0")
	}
	for _, command := range readingCommands {
		r.clamp(strings.Fields(command)...)
	}
}

func TestAHookGivesUpOnInputThatNeverEnds(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	hook := r.command(r.binary, "hook")
	_, err := hook.StdinPipe()
	must(t, err)
	timer := time.AfterFunc(time.Minute, func() { _ = hook.Process.Kill() })
	defer timer.Stop()
	if out, err := hook.CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("got %q, %v", out, err)
	}
	if status, out, _ := r.try(strings.Repeat(" ", 17<<20), "hook"); status != 0 || out != "" {
		t.Errorf("huge input: exit %d, %q", status, out)
	}
	log, _ := os.ReadFile(filepath.Join(r.config, "clamp", "hook.log"))
	r.contains(string(log), "gave up", "over the limit")
}
