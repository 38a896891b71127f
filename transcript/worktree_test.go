package transcript

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAWorktreeFindsAMainTreeWithASeparateGitFolder(t *testing.T) {
	home, git := gitHome(t)
	must(t, os.MkdirAll(filepath.Join(home, "store"), 0o700))
	git("", "clone --separate-git-dir store/apart.git shop code/apart")
	git("code/apart", "worktree add ../fix")
	git("code/apart", "worktree add ../../trees/apart/next")
	for _, dir := range []string{"code/apart", "code/fix", "trees/apart/next"} {
		equal(t, dir, ProjectKey(filepath.Join(home, dir)), filepath.Join(home, "code/apart"))
	}
}
