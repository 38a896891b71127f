package install

import (
	"path/filepath"
	"strings"

	"clamp/transcript/plain"
)

var versionLike = plain.Pattern(`\d\.\d|^v\d+$`)

// versionFolder is the innermost folder in a path that is named after a version, or "".
func versionFolder(path string) string {
	for folder := filepath.Dir(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if versionLike().MatchString(filepath.Base(folder)) {
			return folder
		}
	}
	return ""
}

// IsVersioned reports whether an upgrade is likely to remove a path.
func IsVersioned(path string) bool { return versionFolder(path) != "" }

// LastingPath is the path by which hooks should run a binary, so that they outlive an upgrade.
// OnPath is the clamp on the PATH, or "". IsShim reports whether a script starts the binary.
// A link is preferred to a shim, which costs each hook some time.
func LastingPath(binary, onPath string, isShim func(path string) bool) string {
	if SameFile(onPath, binary) {
		binary = onPath
	}
	version := versionFolder(binary)
	if version == "" {
		return binary
	}
	name := filepath.Base(binary)
	inside := strings.TrimPrefix(binary, version)
	tool := filepath.Dir(version)
	root := filepath.Dir(filepath.Dir(tool))
	for _, link := range []string{
		filepath.Join(tool, "current", inside), // Scoop
		filepath.Join(tool, "latest", inside),  // mise
		filepath.Join(root, "bin", name),       // Homebrew
	} {
		if SameFile(link, binary) {
			return link
		}
	}
	for _, shim := range []string{onPath, filepath.Join(root, "shims", name)} { // asdf and its like
		if shim != "" && !IsVersioned(shim) && isShim(shim) {
			return shim
		}
	}
	return binary
}
