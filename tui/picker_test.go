package tui

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/tags/home"
	"clamp/transcript/fake"
)

// writeOnBranch writes a session of one exchange whose records name a git branch.
func (h *harness) writeOnBranch(folder, id, branch, prompt string, age time.Duration) {
	var lines bytes.Buffer
	s := fake.New(&lines, id, folder, noon.Add(-age))
	s.Prompt(prompt)
	s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "make"}, Output: strings.Repeat("a line of output\n", 200)})
	s.Reply("Done.")
	must(h, s.Err)
	path := h.path(folder, id)
	must(h, os.MkdirAll(filepath.Dir(path), 0o700))
	must(h, os.WriteFile(path, bytes.ReplaceAll(lines.Bytes(), []byte(`"cwd":`), []byte(`"gitBranch":"`+branch+`","cwd":`)), 0o600))
	must(h, os.Chtimes(path, noon, noon.Add(-age)))
}

func TestASessionOnNoBranchShowsNone(t *testing.T) {
	h := newHarness(t)
	h.writeOnBranch("/p", "one", "HEAD", "Fix the cart.", 2*time.Hour)
	h.start(Options{Dir: "/p", AlwaysPick: true}, 80, 24).shows("Fix the cart.")
	h.lacks("HEAD")
}

func TestPickersGroupWorktreesUnderTheirProject(t *testing.T) {
	h := newHarness(t)
	top, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	repository := filepath.Join(top, "shop")
	worktree := filepath.Join(top, "hotfix")
	gitDir := filepath.Join(repository, ".git", "worktrees", "hotfix")
	for path, text := range map[string]string{
		filepath.Join(gitDir, "commondir"): "../..",
		filepath.Join(gitDir, "gitdir"):    filepath.Join(worktree, ".git"),
		filepath.Join(worktree, ".git"):    "gitdir: " + gitDir,
	} {
		must(t, home.WriteFile(path, []byte(text), home.FileMode))
	}
	h.writeOnBranch(worktree, "w", "fix/cart", "Mend the cart", 2*time.Hour)
	h.writeOnBranch(repository, "m", "trunk", "Add a feed", 3*time.Hour)

	h.start(Options{Dir: "/elsewhere"}, 80, 24).shows("1 project", "2 sessions · fix/cart")
	h.typed("<enter>").shows("2 sessions", "fix/cart · in hotfix", "trunk")
	h.typed("trunk").shows("1 session", "Add a feed")
	h.typed("x").shows("Esc clears the filter")

	h.start(Options{Dir: worktree, AlwaysPick: true}, 80, 24).shows("Mend the cart", "Add a feed")
	h.theme.Bare = true
	h.typed("<down>").lacks("cart", "trunk", "hotfix", "shop")
}

func TestAProjectChosenEarlyHasAllItsSessions(t *testing.T) {
	h := newHarness(t)
	for i := range 50 {
		h.writeOnBranch("/many", fmt.Sprint(i), "trunk", "Task", time.Duration(2+i)*time.Hour)
	}
	h.start(Options{Dir: "/elsewhere"}, 80, 24)
	must(t, h.openFirst())
	h.typed("<enter>").shows("Sessions in /many", "50 sessions")
}

// BenchmarkPicker is the time from the start until 5,000 sessions are read, listed and filtered.
func BenchmarkPicker(b *testing.B) {
	h := newHarness(b)
	for i := range 5000 {
		h.writeOnBranch("/many", fmt.Sprint(i), "trunk", fmt.Sprint("Get task ", i, "."), time.Duration(2+i)*time.Hour)
	}
	for name, dir := range map[string]string{"sessions": "/many", "projects": "/elsewhere"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				h.start(Options{Dir: dir}, 80, 24).typed("task 4999.").shows("Get task 4999.")
			}
		})
	}
}
