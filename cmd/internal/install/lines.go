package install

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// line is a shell command that runs clamp: the status line, a project's hook,
// or a hook of the first release. Its forms are installed in users'
// files, so every release must go on reading them.
type line struct {
	binary  string // empty in a project's file, which finds clamp on the PATH
	args    string
	wrapped string // the user's own status line
}

const (
	projectPrefix = "command -v clamp >/dev/null 2>&1 && clamp "
	projectSuffix = " --project || true"
	// The comment marks a binary that the user has given another name.
	ownMark = " # clamp"
)

// program is how a shell should name the binary. Windows shells too want forward slashes.
func program(binary string) string {
	if binary == "" {
		return "clamp"
	}
	return shellescape.Quote(filepath.ToSlash(binary))
}

func namedClamp(binary string) bool {
	return strings.TrimSuffix(path.Base(filepath.ToSlash(binary)), ".exe") == "clamp"
}

func (l line) String() string {
	if l.binary == "" {
		return projectPrefix + l.args + projectSuffix
	}
	text := program(l.binary) + " " + l.args
	if l.wrapped != "" {
		text += " --wrap " + shellescape.Quote(l.wrapped)
	}
	if !namedClamp(l.binary) {
		text += ownMark
	}
	return text
}

func commandObject(l line) string { return `{"type":"command","command":` + quoted(l.String()) + `}` }

const shellWord = `((?:'[^']*'|"'"|[^\s'"])+)`

var (
	personalLine = regexp.MustCompile(`^` + shellWord + ` (hook|hook (?:` + strings.Join(Parts(), "|") + `)|statusline)(?: --wrap ` + shellWord + `)?(` + ownMark + `)?$`)
	quotedPart   = regexp.MustCompile(`'[^']*'|"'"`)
)

func unquote(word string) string {
	return quotedPart.ReplaceAllStringFunc(word, func(part string) string { return part[1 : len(part)-1] })
}

// parseLine recognises clamp's own commands, and no other tool's.
func parseLine(command string) (l line, ours bool) {
	if args, found := strings.CutPrefix(command, projectPrefix); found {
		l.args, ours = strings.CutSuffix(args, projectSuffix)
		return l, ours
	}
	m := personalLine.FindStringSubmatch(command)
	if m == nil {
		return l, false
	}
	l = line{binary: unquote(m[1]), args: m[2], wrapped: unquote(m[3])}
	return l, namedClamp(l.binary) || m[4] != ""
}
