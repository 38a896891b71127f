package install

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"clamp/cmd/internal/shell"
	"clamp/tags/home"
	"clamp/transcript"
)

// Client is a program that runs clamp's hooks.
type Client int

// The clients.
const (
	Claude Client = iota
	Codex
)

// layout is where a client keeps its hooks, and which it needs.
type layout struct {
	userFolder    string
	projectFolder string
	file          string
	entries       []entry
	markWarning   string // of a byte order mark
}

func (s Scope) layout() layout {
	if s.Client == Codex {
		return layout{userFolder: s.Dirs.Codex, projectFolder: ".codex", file: "hooks.json", entries: codexEntries, markWarning: "Codex ignores such a file"}
	}
	return layout{userFolder: s.Dirs.Claude, projectFolder: ".claude", file: "settings.json", entries: entries, markWarning: "some Claude Code versions ignore such a file"}
}

// Machine is what differs between systems in the lines that are installed.
type Machine struct {
	System   string         // as in runtime.GOOS
	Language shell.Language // of the shell that Claude Code runs lines in
}

// ThisMachine looks for the shell.
func ThisMachine() Machine { return Machine{System: runtime.GOOS, Language: shell.Here().Language} }

// codexLanguage does not depend on Git Bash, which Codex does not use.
func (m Machine) codexLanguage() shell.Language {
	if m.System == "windows" {
		return shell.PowerShell
	}
	return shell.POSIX
}

// Scope is one of the places where clamp can be installed.
type Scope struct {
	Dirs    home.Dirs
	Project string // empty for the user's own settings
	Client  Client
	Machine Machine // only Install needs it
}

func (s Scope) file(name ...string) string {
	dir := s.layout().userFolder
	if s.Project != "" {
		dir = filepath.Join(s.Project, s.layout().projectFolder)
	}
	return filepath.Join(append([]string{dir}, name...)...)
}

// Path is the scope's settings file.
func (s Scope) Path() string { return s.file(s.layout().file) }

// originalPath holds the settings as they were before clamp was installed.
func (s Scope) originalPath() string {
	return s.Dirs.File("backups", "before-install-"+transcript.NewID(s.Path(), 0)+".json")
}

// wasAbsent, which no settings file can be, stands for an original that did not exist.
const wasAbsent = "null\n"

func (s Scope) open() (content, *document, error) {
	before, err := read(s.Path())
	if err != nil {
		return nil, nil, err
	}
	d, err := parse(before)
	return before, d, s.refusal(err)
}

func (s Scope) refusal(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%s: %w. It was left as it is: correct it, and try again", s.Path(), cause)
}

// Options say what to install beside the hooks. A project's shared settings get none of it.
type Options struct {
	StatusLine  bool
	Permissions bool // let the model run the commands that clamp tells it of
	Plugin      bool // one that is there already is brought up to date without this
	Prune       bool // switch pruning on in config.json
}

// Install plans to add the hooks and /clamp-save, or to repair them.
func (s Scope) Install(binary string, options Options) (*Plan, error) {
	binary = filepath.ToSlash(binary)
	if s.Project != "" {
		binary = "" // the file is often committed
		options = Options{}
	}
	before, d, err := s.open()
	if err != nil {
		return nil, err
	}
	p := &Plan{scope: s}
	if !d.hasClamp() {
		p.original = before
		if before == nil {
			p.original = content(wasAbsent)
		}
	}
	if len(d.bom) > 0 {
		p.Warnings = append(p.Warnings, s.Path()+" starts with a byte order mark, and "+s.layout().markWarning+". Save it without one.")
	}
	if err := s.addTo(d, binary, options); err != nil {
		return nil, s.refusal(err)
	}
	after := d.bytes()
	if len(after) > maxSize {
		return nil, s.refusal(fmt.Errorf("with clamp's lines it would be over the limit of %d KiB", maxSize>>10))
	}
	p.change(s.Path(), before, after)
	if s.Client == Codex {
		return p, nil
	}
	if options.Plugin || (s.Project == "" && InspectPlugin(s.Dirs, binary).Installed) {
		if err := p.planPlugin(binary); err != nil {
			return nil, err
		}
	}
	if options.Prune {
		if err := p.planPrune(); err != nil {
			return nil, err
		}
	}
	return p, p.planCommand(saveCommand(binary, s.Machine.Language))
}

func (d *document) hasClamp() bool {
	_, ours := d.statusLine()
	return ours || len(d.hooks()) > 0
}

func (s Scope) addTo(d *document, binary string, options Options) error {
	if s.Client == Codex {
		return d.installCodexHooks(binary, s.Machine.codexLanguage())
	}
	if err := d.installHooks(binary, s.Machine.Language); err != nil {
		return err
	}
	if err := d.installStatusLine(binary, s.Machine.Language, options.StatusLine); err != nil {
		return err
	}
	if !options.Permissions {
		return nil
	}
	return d.addGrants(s.grants())
}

// removeFrom takes out what addTo added. The original, from before that, says
// what was the user's, and how it was spelled.
func (s Scope) removeFrom(d, original *document) {
	if s.Client == Codex {
		d.removeCodexHooks(original)
		return
	}
	d.removeHandlers(original, isOurHandler)
	d.removeStatusLine(original)
	if s.Project == "" {
		d.removeGrants(append(grantsFor(s.Dirs), powerShellGrants...), original)
	}
}

// Uninstall plans to remove what Install added.
func (s Scope) Uninstall() (*Plan, error) {
	before, d, err := s.open()
	if err != nil {
		return nil, err
	}
	p := &Plan{scope: s, forget: true}
	remembered, _ := read(s.originalPath()) // without it, emptied containers are removed
	// The permissions may outlive hooks that the user has deleted.
	wasInstalled := d.hasClamp() || remembered != nil
	if wasInstalled && before != nil {
		p.change(s.Path(), before, s.withoutClamp(d, remembered))
	}
	if s.Client == Codex {
		for _, hook := range d.hooks() {
			p.Warnings = append(p.Warnings, fmt.Sprintf(heldHookWarning, hook.event, s.Path()))
		}
		return p, nil
	}
	if s.Project == "" {
		if err := p.planPlugin(""); err != nil {
			return nil, err
		}
	}
	return p, p.planCommand(nil)
}

func (s Scope) withoutClamp(d *document, remembered content) content {
	original, err := parse(remembered)
	if err != nil {
		original, _ = parse(nil)
	}
	s.removeFrom(d, original)
	after := content(d.bytes())
	if remembered == nil || !after.equal(original.bytes()) {
		return after
	}
	// A blank or absent original reads as "{}".
	if string(remembered) != wasAbsent {
		return remembered
	}
	if _, err := os.Readlink(s.Path()); err == nil {
		return after
	}
	return nil
}
