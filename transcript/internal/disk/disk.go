// Package disk lists folders and resolves paths. What cannot be read counts as absent,
// since a client may move or delete its files at any time.
package disk

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

// Entry is a file as a listing shows it.
type Entry struct {
	Path     string
	Modified time.Time
	Size     int64
}

// NamesIn lists a folder in no order. One that cannot be read is empty.
func NamesIn(folder string) []string {
	// The separator makes opening anything but a folder fail; a pipe would block.
	dir, err := os.Open(folder + string(filepath.Separator))
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1)
	return names
}

// Stat describes a regular file that is not empty.
func Stat(path string) (Entry, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return Entry{}, false
	}
	return Entry{Path: path, Modified: info.ModTime(), Size: info.Size()}, true
}

// NewestFirst sorts files in place.
func NewestFirst(files []Entry) []Entry {
	slices.SortFunc(files, func(a, b Entry) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path)) })
	return files
}

// Resolved follows the links in as much of a path as still exists, and gives the path its one spelling.
func Resolved(dir string) string { return System(runtime.GOOS).Spelling(followed(dir), sameFile) }

func followed(dir string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil && dir != "" {
		return target
	}
	if parent := filepath.Dir(dir); parent != dir && filepath.IsAbs(dir) {
		return filepath.Join(followed(parent), filepath.Base(dir))
	}
	return dir
}

// Ancestors lists a folder and those above it, the nearest first.
func Ancestors(dir string) []string {
	if parent := filepath.Dir(dir); parent != dir {
		return append([]string{dir}, Ancestors(parent)...)
	}
	return []string{dir}
}
