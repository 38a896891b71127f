package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"clamp/tags/home"
	"clamp/transcript"
)

// Scope is one of the places where clamp can be installed.
type Scope struct {
	Dirs    home.Dirs
	Project string // empty for the user's own settings
}

func (s Scope) file(name ...string) string {
	dir := s.Dirs.Claude
	if s.Project != "" {
		dir = filepath.Join(s.Project, ".claude")
	}
	return filepath.Join(append([]string{dir}, name...)...)
}

// Path is the scope's settings file.
func (s Scope) Path() string { return s.file("settings.json") }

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

// Install plans to add the hooks and /clamp-save, or to repair them.
func (s Scope) Install(binary string, statusLine bool) (*Plan, error) {
	if s.Project != "" {
		binary = "" // the file is often committed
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
		p.Warnings = append(p.Warnings, s.Path()+" starts with a byte order mark, and some Claude Code versions ignore such a file. Save it without one.")
	}
	if err := d.install(binary, statusLine); err != nil {
		return nil, s.refusal(err)
	}
	p.change(s.Path(), before, d.bytes())
	return p, errors.Join(home.CheckObject(d.text), p.planCommand(saveCommand(binary)))
}

// Uninstall plans to remove what Install added.
func (s Scope) Uninstall() (*Plan, error) {
	before, d, err := s.open()
	if err != nil {
		return nil, err
	}
	p := &Plan{scope: s, forget: true}
	if d.hasClamp() {
		remembered, _ := read(s.originalPath()) // without it, emptied containers are removed
		original, err := parse(remembered)
		if err != nil {
			original, _ = parse(nil)
		}
		d.uninstall(original)
		after := content(d.bytes())
		// A blank original reads as "{}".
		if _, notLink := os.Readlink(s.Path()); remembered != nil && after.equal(original.bytes()) {
			if string(remembered) != wasAbsent {
				after = remembered
			} else if notLink != nil {
				after = nil
			}
		}
		p.change(s.Path(), before, after)
	}
	return p, errors.Join(home.CheckObject(d.text), p.planCommand(nil))
}
