// Package install puts clamp in a client's settings, and takes it out
// again without a trace. A Plan is shown to the user before it is applied.
package install

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/robustio"

	"clamp/tags/home"
)

const maxSize = 4 << 20

// content is a file's bytes, or nil if it does not exist.
type content []byte

func read(path string) (content, error) {
	data, err := home.ReadFile(path, maxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return append(content{}, data...), nil
}

func (c content) equal(other content) bool {
	return (c == nil) == (other == nil) && bytes.Equal(c, other)
}

type change struct {
	path   string
	before content
	after  content
}

// Plan is the changes that an install or uninstall would make.
type Plan struct {
	Warnings []string

	scope    Scope
	changes  []change
	original content // to remember, on a first install
	forget   bool
}

func (p *Plan) change(path string, before, after content) {
	if !before.equal(after) {
		p.changes = append(p.changes, change{path: path, before: before, after: after})
	}
}

// Empty reports whether there is nothing to do.
func (p *Plan) Empty() bool { return len(p.changes) == 0 }

// Diff shows the plan as a unified diff.
func (p *Plan) Diff() string {
	var diff strings.Builder
	for _, c := range p.changes {
		diff.WriteString(udiff.Unified(c.path, c.path, string(c.before), string(c.after)))
	}
	return diff.String()
}

// ShortDiff is Diff with one line for each of clamp's own files that comes or goes whole, such as the plugin's.
func (p *Plan) ShortDiff() string {
	var diff, files strings.Builder
	for _, c := range p.changes {
		isUsers := c.path == p.scope.Path() || c.path == p.scope.Dirs.File("config.json")
		switch {
		case !isUsers && c.before == nil:
			files.WriteString("+ the file " + c.path + "\n")
		case !isUsers && c.after == nil:
			files.WriteString("- the file " + c.path + "\n")
		default:
			diff.WriteString(udiff.Unified(c.path, c.path, string(c.before), string(c.after)))
		}
	}
	return diff.String() + files.String()
}

// check refuses a plan that can no longer be applied as it was shown.
func (p *Plan) check() error {
	for _, c := range p.changes {
		current, err := read(c.path)
		if err != nil {
			return err
		}
		if !current.equal(c.before) {
			return fmt.Errorf("%s has changed since the diff was shown. Nothing was written: run the command again", c.path)
		}
		if info, err := os.Stat(c.path); err == nil && info.Mode().Perm()&0o200 == 0 {
			return fmt.Errorf("%s is read-only. Nothing was written: make it writable, or apply the diff yourself", c.path)
		}
	}
	return nil
}

// Apply makes the changes, and returns where it put the backup, if one was needed.
func (p *Plan) Apply(now time.Time) (backup string, err error) {
	if err := p.check(); err != nil {
		return "", err
	}
	for _, c := range p.changes {
		if c.path == p.scope.Path() && c.before != nil {
			name := strings.TrimSuffix(filepath.Base(c.path), ".json")
			backup = p.scope.Dirs.File("backups", name+now.Format("-20060102-150405-")+strings.ToLower(rand.Text()[:4])+".json")
			if err := home.WriteFile(backup, c.before, home.FileMode); err != nil {
				return "", fmt.Errorf("cannot make a backup, so nothing was written: %w", err)
			}
		}
	}
	if p.original != nil {
		if err := home.WriteFile(p.scope.originalPath(), p.original, home.FileMode); err != nil {
			return "", err
		}
	}
	for _, c := range p.changes {
		if err := p.write(c); err != nil {
			return backup, explainHeld(err)
		}
	}
	if p.forget {
		_ = os.Remove(p.scope.originalPath()) // there may be none
	}
	return backup, nil
}

// explainHeld adds the likely cause to an error that waiting did not end.
func explainHeld(err error) error {
	if robustio.IsEphemeralError(err) {
		return fmt.Errorf("%w. If another program has the file open, close it, and run the command again", err)
	}
	return err
}

func (p *Plan) write(c change) error {
	mode := home.FileMode
	if p.scope.Project != "" {
		mode = 0o644
	}
	if c.after != nil {
		return home.WriteFile(c.path, c.after, mode)
	}
	err := robustio.RemoveAll(c.path) // it waits for a program that has the file open on Windows
	// The folders go too if that leaves them empty, but never through a link.
	for dir := filepath.Dir(c.path); strings.HasPrefix(dir, p.scope.file()); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || os.Remove(dir) != nil {
			break
		}
	}
	return err
}

// Plans are shown and confirmed as one. Each is for a client.
type Plans []*Plan

// Empty reports whether there is nothing to do.
func (all Plans) Empty() bool {
	return !slices.ContainsFunc(all, func(p *Plan) bool { return !p.Empty() })
}

// Apply starts only if every plan still fits its files.
func (all Plans) Apply(now time.Time) (backups []string, err error) {
	for _, p := range all {
		if err := p.check(); err != nil {
			return nil, err
		}
	}
	for _, p := range all {
		backup, err := p.Apply(now)
		if backup != "" {
			backups = append(backups, backup)
		}
		if err != nil {
			return backups, err
		}
	}
	return backups, nil
}
