//go:build unix

package acceptance

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// readingCommands must work whatever state the disk and the store's lock are in.
var readingCommands = []string{"status", "turns", "pins list", "words", "audit", "suggest", "search migrations"}

// onAFullDisk runs a shell command that can write no byte to any file.
func (r *rig) onAFullDisk(command string) string {
	out, _ := r.command("sh", "-c", "trap '' XFSZ; ulimit -f 0; "+command+"; echo exit $?").CombinedOutput()
	return string(out)
}

func TestReadingOnAFullDisk(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	s := r.session("s1")
	story(s)
	s.Compact("auto", "Nothing")
	r.clamp("pin", "stored before")
	for _, command := range readingCommands {
		r.contains(r.onAFullDisk("clamp "+command), "exit 0")
	}
	r.contains(r.onAFullDisk("clamp pins list"), "stored before")
	hook := "echo '" + r.event("SessionStart", `"source":"compact"`) + "' | clamp hook"
	r.contains(r.onAFullDisk(hook), "stored before")
	r.contains(r.onAFullDisk(hook+" words"), "Never edit migrations")
}

// A killed writer leaves its last tags in SQLite's log, and not in the database's own file.
func TestReadingOnAFullDiskAfterAKill(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	story(r.session("s1"))
	app := r.window(80, 24, recordingPID("clamp"))
	app.shows("wire retry_after")
	app.press("p")
	r.eventually(func() string { return "a pin" }, func() bool { return r.pinCount() == 1 })
	app.signal(syscall.SIGKILL)
	app.shows("exited 137")
	log, err := os.Stat(filepath.Join(r.config, "clamp", "tags.db-wal"))
	if err != nil || log.Size() == 0 {
		t.Fatalf("the kill left no log: %v", err)
	}
	r.contains(r.onAFullDisk("clamp pins list"), "wire retry_after", "exit 0")
}

func TestTheFirstReleasesStoreUnderHooksThatRaceAndAreKilled(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	must(t, os.CopyFS(r.config, os.DirFS(filepath.Join("..", "..", "..", "testdata", "releases", "1", "claude"))))
	story(r.session("s1"))
	before := decoded[row](r, "turns", "--session", "kept")

	hooks := make([]*exec.Cmd, 16)
	answers := make([]bytes.Buffer, len(hooks))
	for i := range hooks {
		hooks[i] = r.command(r.binary, "hook")
		hooks[i].Stdin = strings.NewReader(r.event("UserPromptSubmit", fmt.Sprintf(`"prompt":"pin project: rule %02d"`, i)))
		hooks[i].Stdout = &answers[i]
		must(t, hooks[i].Start())
	}
	// The pauses spread the kills over the hooks' work. The outcome must not depend on where they fall.
	for i := 0; i < len(hooks); i += 2 {
		time.Sleep(5 * time.Millisecond)
		_ = hooks[i].Process.Kill()
	}
	for _, hook := range hooks {
		_ = hook.Wait()
	}

	r.clamp("pin", "--project", "made afterwards")
	stored := r.clamp("pins", "list", "--project")
	r.contains(stored, "made afterwards")
	for i := range answers {
		if strings.Contains(answers[i].String(), "pinned that") {
			r.contains(stored, fmt.Sprintf("rule %02d", i))
		}
	}
	after := decoded[row](r, "turns", "--session", "kept")
	if !slices.Equal(before, after) || after[0].Tag != "pin" {
		t.Errorf("the release's tags were %v, and are %v", before, after)
	}
}
