package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestACopiedCommandKeepsFoldersAndIDsAsText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs sh, and names that Windows forbids")
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, os.WriteFile(filepath.Join(root, "claude"), []byte("#!/bin/sh\nprintf '%s|' \"$PWD\" \"$CLAUDE_CONFIG_DIR\" \"$@\""), 0o700))
	for _, name := range []string{"plain", "two words", "it's", `$HOME; "x"`, "`id`", `back\'slash\`, "店 *"} {
		folder := filepath.Join(root, name)
		must(t, os.Mkdir(folder, 0o700))
		w := newWorkspace(t)
		w.Getenv = func(variable string) string { return map[string]string{"CLAUDE_CONFIG_DIR": folder}[variable] }
		launch, err := Resume(w, folder, write(t, w, folder, name, greeting))
		must(t, err)
		command, err := launch.Command()
		must(t, err)
		shell := exec.Command("sh", "-c", command)
		shell.Env = []string{"PATH=" + root, "HOME=" + root}
		out, err := shell.CombinedOutput()
		if want := folder + "|" + folder + "|--resume|" + name + "|"; err != nil || string(out) != want {
			t.Errorf("%s printed %q (%v), want %q", command, out, err, want)
		}
	}
}

func TestPowerShellGetsEveryQuoteDoubled(t *testing.T) {
	launch := Launch{Folder: `C:\Tom’s $shop`, program: "claude", arguments: []string{"carry: it's"}}
	want := `cd -LiteralPath 'C:\Tom’’s $shop' -ErrorAction Stop; claude 'carry: it''s'`
	if got := launch.forPowerShell(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestWhatCannotBeLaunchedSaysWhy(t *testing.T) {
	w := newWorkspace(t)
	refuses := func(err error, reason string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
	_, err := Resume(w, "/shop", write(t, w, "/shop", "--help", greeting))
	refuses(err, "for an option")
	gone := write(t, w, filepath.Join(t.TempDir(), "gone"), "s", greeting)
	_, err = Resume(w, gone.Project(), gone)
	refuses(err, "is gone")
	_, err = Carry(w, gone.Project(), gone, Clients(w, gone)[0])
	refuses(err, "is gone")
	_, err = Launch{Folder: "/a\x1b[201~b"}.Command()
	refuses(err, "control character")
}

func TestASessionOfARemovedWorktreeIsCarriedToItsProject(t *testing.T) {
	w := newWorkspace(t)
	top, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	file := write(t, w, filepath.Join(top, ".claude", "worktrees", "fix"), "s", greeting)
	launch, err := Carry(w, top, file, Clients(w, file)[0])
	must(t, err)
	if launch.Folder != top || strings.Join(launch.arguments, "|") != "carry: s" {
		t.Errorf("got %+v", launch)
	}
}
