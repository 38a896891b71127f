package disk

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// System is a value of runtime.GOOS. Its methods say which spellings of a path mean one folder there.
type System string

// IgnoresCase is true where the usual file system does.
func (s System) IgnoresCase() bool { return s == "windows" || s == "darwin" }

// Spelling is the one way in which clamp writes a path: with a capital for the drive, and with
// composed accents. Finder stores "é" as two characters, and clients on macOS record it as one.
// On other systems those are two names, unless sameFile says that both lead to one folder.
func (s System) Spelling(path string, sameFile func(a, b string) bool) string {
	if s == "windows" && hasDrive(path) {
		path = strings.ToUpper(path[:1]) + path[1:]
	}
	composed := norm.NFC.String(path)
	if composed != path && (s == "darwin" || sameFile(path, composed)) {
		return composed
	}
	return path
}

// Spellings are the ways in which a client may have recorded a path. VS Code gives "c:" for "C:".
func (s System) Spellings(path string) []string {
	all := []string{path, norm.NFC.String(path), norm.NFD.String(path)}
	if s == "windows" && hasDrive(path) {
		all = append(all, strings.ToLower(path[:1])+path[1:], strings.ToUpper(path[:1])+path[1:])
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func hasDrive(path string) bool { return len(path) >= 2 && path[1] == ':' }

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
