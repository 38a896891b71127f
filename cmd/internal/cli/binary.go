package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"clamp/cmd/internal/install"
)

// binary is the path by which hooks should run clamp.
func (e *env) binary() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	if e.isInBuildCache(path) {
		return "", errors.New("this binary is in Go's build cache, as with `go run`, and will vanish. Run `go install ./cmd/clamp`, then `clamp install`")
	}
	onPath, err := exec.LookPath("clamp")
	if err != nil || !filepath.IsAbs(onPath) {
		onPath = ""
	}
	return install.LastingPath(path, onPath, startsThisVersion), nil
}

func (e *env) isInBuildCache(path string) bool {
	cache := e.getenv("GOCACHE")
	if cache != "" && strings.HasPrefix(path, cache+string(filepath.Separator)) {
		return true
	}
	return regexp.MustCompile(`/go-build\d*/`).MatchString(filepath.ToSlash(path))
}

// startsThisVersion tries a version manager's shim. It does so outside the project, whose own
// settings may be all that makes the shim work. A client cannot start a batch file without a shell.
func startsThisVersion(shim string) bool {
	if extension := strings.ToLower(filepath.Ext(shim)); extension == ".cmd" || extension == ".bat" {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	run := exec.CommandContext(ctx, shim, "--version")
	run.Dir = os.TempDir()
	run.WaitDelay = time.Second
	out, err := run.Output()
	return err == nil && strings.TrimSpace(string(out)) == "clamp "+versionText()
}

// warnOfBinary says what keeps an agent or the hooks from finding clamp, now or later.
func warnOfBinary(plan *install.Plan, binary, agent string) {
	if _, err := exec.LookPath("clamp"); err != nil {
		plan.Warnings = append(plan.Warnings, "clamp is not on your PATH. A project's hooks need it there, and so does "+agent+", to run `clamp show`.")
	}
	if install.IsVersioned(binary) {
		plan.Warnings = append(plan.Warnings, binary+" is in a folder of one version. Run `clamp install` again after each upgrade.")
	}
}
