package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"clamp/cmd/internal/install"
	"clamp/tags/home"
	"clamp/transcript/plain"
)

// planFlags are the flags that install and uninstall share.
type planFlags struct{ project, yes, dryRun *bool }

func (f *flags) plan() planFlags {
	return planFlags{
		project: f.Bool("project", false, "use this folder's .claude/settings.json, not your own"),
		yes:     f.yes(),
		dryRun:  f.Bool("dry-run", false, "show the diff, and change nothing"),
	}
}

func (p planFlags) scope(e *env) (install.Scope, error) {
	dirs, err := home.Find(e.getenv)
	scope := install.Scope{Dirs: dirs}
	if *p.project {
		scope.Project = e.dir
		if scope.Path() == (install.Scope{Dirs: dirs}).Path() {
			return scope, usage("this folder's .claude holds your own settings; leave out --project")
		}
	}
	return scope, err
}

func setupInstall(f *flags) func(*env, []string) error {
	p := f.plan()
	statusLine := f.Bool("statusline", false, "also record exact limits through the status line")
	return func(e *env, _ []string) error {
		if *p.project && *statusLine {
			return usage("a project's settings are shared, so they get no status line; run `clamp install --statusline` too")
		}
		scope, err := p.scope(e)
		if err != nil {
			return err
		}
		binary, err := e.binary()
		if err != nil {
			return err
		}
		plan, err := scope.Install(binary, *statusLine)
		if err != nil {
			return err
		}
		if _, err := exec.LookPath("clamp"); err != nil {
			plan.Warnings = append(plan.Warnings, "clamp is not on your PATH. A project's hooks need it there, and so does Claude, to run `clamp show`.")
		}
		return e.carryOut(plan, p, "clamp is already installed in "+scope.Path(), "Installed. Running sessions pick the hooks up by themselves; `clamp doctor` checks them.")
	}
}

func setupUninstall(f *flags) func(*env, []string) error {
	p := f.plan()
	return func(e *env, _ []string) error {
		scope, err := p.scope(e)
		if err != nil {
			return err
		}
		plan, err := scope.Uninstall()
		if err != nil {
			return err
		}
		shared := install.Scope{Dirs: scope.Dirs, Project: e.dir}
		if state, _ := shared.Inspect(); state.Binary != "" && shared.Path() != scope.Path() {
			plan.Warnings = append(plan.Warnings, "this project has hooks of its own; `clamp uninstall --project` removes those.")
		}
		return e.carryOut(plan, p, "clamp is not installed in "+scope.Path(), "Uninstalled. Your tags and snapshots stay in "+scope.Dirs.File())
	}
}

func (e *env) carryOut(plan *install.Plan, p planFlags, whenEmpty, whenDone string) error {
	e.printDiff(plan.Diff())
	for _, warning := range plan.Warnings {
		e.warn(warning)
	}
	if plan.Empty() {
		e.print(whenEmpty)
	}
	if plan.Empty() || *p.dryRun {
		return nil
	}
	if err := e.confirm("Make these changes?", *p.yes); err != nil {
		return err
	}
	backup, err := plan.Apply(e.now())
	if backup != "" {
		e.print("Backup: " + backup)
	}
	if err == nil {
		e.print(whenDone)
	}
	return err
}

func (e *env) printDiff(diff string) {
	colours := map[byte]lipgloss.Color{'-': "1", '+': "2", '@': "6"}
	style := lipgloss.NewRenderer(e.stdout).NewStyle().TabWidth(lipgloss.NoTabConversion)
	for line := range strings.Lines(plain.Text(diff)) {
		e.write(style.Foreground(colours[line[0]]).Render(strings.TrimSuffix(line, "\n")) + "\n")
	}
}

var buildCache = regexp.MustCompile(`/go-build\d*/`)

// binary is the path by which hooks should run clamp.
func (e *env) binary() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	if cache := e.getenv("GOCACHE"); buildCache.MatchString(filepath.ToSlash(path)) || (cache != "" && strings.HasPrefix(path, cache+string(filepath.Separator))) {
		return "", errors.New("this binary is in Go's build cache, as with `go run`, and will vanish. Run `go install ./cmd/clamp`, then `clamp install`")
	}
	// A link on the PATH outlives the versioned file that a package manager points it at.
	if onPath, err := exec.LookPath("clamp"); err == nil && sameFile(onPath, path) {
		return filepath.Abs(onPath)
	}
	return path, nil
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
