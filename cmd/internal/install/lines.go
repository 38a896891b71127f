package install

import (
	"path"
	"path/filepath"
	"strings"

	"clamp/cmd/internal/shell"
	"clamp/transcript/plain"
)

// line is a shell command that runs clamp: the status line, a project's hook, a hook of Codex,
// or a hook of the first release. Its forms are installed in users'
// files, so every release must go on reading them.
type line struct {
	binary   string // empty in a project's file, which finds clamp on the PATH
	args     string
	wrapped  string // the user's own status line
	language shell.Language
}

const (
	projectPrefix = "command -v clamp >/dev/null 2>&1 && clamp "
	projectSuffix = " --project || true"
	// A project's file is shared, so its line for PowerShell must work in sh too. To sh the
	// backquotes hold an empty command, and all after "#>" is a comment. To PowerShell "<# … #>" is one.
	bothPrefix = "echo `# <#` >/dev/null; " + projectPrefix
	bothMiddle = projectSuffix + " #> >$null; if (Get-Command clamp -ErrorAction Ignore) { clamp "
	bothSuffix = " --project }; exit 0"
	// The comment marks a binary that the user has given another name.
	ownMark = " # clamp"
)

// WrapVariable stands for --wrap in PowerShell, whose version 5 drops the quotation marks in an argument.
const WrapVariable = "CLAMP_WRAP"

// program is how a shell should name the binary. Windows shells too want forward slashes.
func program(binary string, language shell.Language) string {
	if binary == "" {
		return "clamp"
	}
	return language.Program(filepath.ToSlash(binary))
}

func namedClamp(binary string) bool {
	return strings.TrimSuffix(strings.ToLower(path.Base(filepath.ToSlash(binary))), ".exe") == "clamp"
}

func (l line) String() string {
	switch {
	case l.binary == "" && l.language == shell.PowerShell:
		return bothPrefix + l.args + bothMiddle + l.args + bothSuffix
	case l.binary == "":
		return projectPrefix + l.args + projectSuffix
	}
	text := program(l.binary, l.language) + " " + l.args
	switch {
	case l.wrapped == "":
	case l.language == shell.PowerShell:
		text = "$env:" + WrapVariable + " = " + l.language.Quote(l.wrapped) + "; " + text
	default:
		text += " --wrap " + l.language.Quote(l.wrapped)
	}
	if !namedClamp(l.binary) {
		text += ownMark
	}
	return text
}

// in is the line as a shell of another language needs it.
func (l line) in(language shell.Language) line {
	l.language = language
	return l
}

// runsIn reports whether a shell can run the line as it is written.
func (l line) runsIn(language shell.Language) bool {
	suitsBoth := l.binary == "" && l.language == shell.PowerShell
	return suitsBoth || l.String() == l.in(language).String()
}

func commandObject(l line) string { return `{"type":"command","command":` + quoted(l.String()) + `}` }

const (
	posixWord       = `((?:'[^']*'|"'"|[^\s'"])+)`
	powerShellQuote = `((?:'[^']*')+)`
)

var (
	ownArgs        = ` (hook|hook (?:` + strings.Join(Parts(), "|") + `)|statusline)`
	posixLine      = plain.Pattern(`^` + posixWord + ownArgs + `(?: --wrap ` + posixWord + `)?(` + ownMark + `)?$`)
	powerShellLine = plain.Pattern(`^(?:\$env:` + WrapVariable + ` = ` + powerShellQuote + `; )?(?:& ` + powerShellQuote + `|([^\s'"]+))` + ownArgs + `(` + ownMark + `)?$`)
	quotedPart     = plain.Pattern(`'[^']*'|"'"`)
)

func unquote(word string) string {
	return quotedPart().ReplaceAllStringFunc(word, func(part string) string { return part[1 : len(part)-1] })
}

// parseLine recognises clamp's own commands, and no other tool's.
func parseLine(command string) (l line, ours bool) {
	if rest, found := strings.CutPrefix(command, bothPrefix); found {
		l = line{language: shell.PowerShell}
		l.args, _, _ = strings.Cut(rest, projectSuffix)
		return l, l.String() == command
	}
	if args, found := strings.CutPrefix(command, projectPrefix); found {
		l.args, ours = strings.CutSuffix(args, projectSuffix)
		return l, ours
	}
	if strings.HasPrefix(command, "& ") || strings.HasPrefix(command, "$env:") {
		return parsePowerShell(command)
	}
	m := posixLine().FindStringSubmatch(command)
	if m == nil {
		return l, false
	}
	l = line{binary: unquote(m[1]), args: m[2], wrapped: unquote(m[3])}
	return l, namedClamp(l.binary) || m[4] != ""
}

func parsePowerShell(command string) (l line, ours bool) {
	m := powerShellLine().FindStringSubmatch(command)
	if m == nil {
		return l, false
	}
	l = line{binary: shell.UnquotePowerShell(m[2]) + m[3], args: m[4], wrapped: shell.UnquotePowerShell(m[1]), language: shell.PowerShell}
	return l, namedClamp(l.binary) || m[5] != ""
}
