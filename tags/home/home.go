// Package home knows where clamp's files are, and how to read and write them safely.
package home

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rogpeppe/go-internal/robustio"
)

// Private modes: tags and snapshots quote the user's conversations.
const (
	DirMode  fs.FileMode = 0o700
	FileMode fs.FileMode = 0o600
)

// Dirs locates the clients' files and clamp's.
type Dirs struct {
	Claude string // Claude Code's folder
	User   string // the user's home folder
	Codex  string // Codex's folder, which need not exist; empty if there is no home
}

// Find honours CLAUDE_CONFIG_DIR and CODEX_HOME, and takes an empty one as unset.
func Find(getenv func(string) string) (Dirs, error) {
	user := getenv("HOME")
	if runtime.GOOS == "windows" {
		user = getenv("USERPROFILE")
	}
	// A hook sets the second for the model's shell, if the client scrubs the first.
	named := cmp.Or(getenv("CLAUDE_CONFIG_DIR"), getenv("CLAMP_CLAUDE_DIR"))
	if user == "" && named == "" {
		return Dirs{}, errors.New("cannot find Claude Code's folder: set HOME or CLAUDE_CONFIG_DIR")
	}
	claude, err := filepath.Abs(cmp.Or(named, filepath.Join(user, ".claude")))
	dirs := Dirs{Claude: claude, User: user}
	if err == nil && user+getenv("CODEX_HOME") != "" {
		dirs.Codex, err = filepath.Abs(cmp.Or(getenv("CODEX_HOME"), filepath.Join(user, ".codex")))
	}
	return dirs, err
}

// File is the path of one of clamp's own files or folders.
func (d Dirs) File(name ...string) string {
	return filepath.Join(append([]string{d.Claude, "clamp"}, name...)...)
}

// WriteFile replaces a file whole or not at all. It writes through a symbolic
// link, and an existing file keeps its mode and owner.
func WriteFile(path string, data []byte, mode fs.FileMode) (err error) {
	path = followLinks(path)
	// Whoever may read the file may enter a folder made for it.
	if err := os.MkdirAll(filepath.Dir(path), DirMode|mode&0o044|mode&0o044>>2); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".clamp-*.tmp")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temp.Name())
		}
	}()
	if existing, err := os.Stat(path); err == nil {
		mode = existing.Mode().Perm()
		keepOwner(temp, existing)
	}
	_, err = temp.Write(data)
	err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close())
	if err != nil {
		return err
	}
	// Windows refuses while another program reads the file, so this tries for a while.
	return robustio.Rename(temp.Name(), path)
}

// followLinks also resolves a link whose target does not exist yet.
func followLinks(path string) string {
	const longestChain = 32
	for range longestChain {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}

// Plugin is the folder of clamp's plugin, from which Claude Code loads it with no setting.
func (d Dirs) Plugin() string { return filepath.Join(d.Claude, "skills", "clamp") }
