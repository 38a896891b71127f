// Package shell knows which shell Claude Code runs a command line in, and how to quote for it.
package shell

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// Language is how a shell reads a line.
type Language int

// The languages.
const (
	POSIX Language = iota
	PowerShell
)

// Shell is a program that runs command lines.
type Shell struct {
	Program  string
	Language Language
}

// Here is the shell that Claude Code uses on this machine.
func Here() Shell {
	return find(runtime.GOOS, os.Getenv, func(name string) string {
		path, _ := exec.LookPath(name)
		return path
	})
}

// find prefers Git Bash on Windows, as the client does. It does not look for bash on the PATH, which may be WSL's.
// Locate gives the path of a program, or "" if there is none.
func find(system string, getenv, locate func(string) string) Shell {
	if system != "windows" {
		return Shell{Program: cmp.Or(locate("/bin/sh"), "sh")}
	}
	places := []string{getenv("CLAUDE_CODE_GIT_BASH_PATH")}
	// git.exe is in Git\cmd, Git\bin or Git\mingw64\bin.
	for folder, steps := parent(locate("git")), 0; folder != "" && steps < 2; steps++ {
		folder = parent(folder)
		places = append(places, folder+`\bin\bash.exe`)
	}
	places = append(places, getenv("ProgramFiles")+`\Git\bin\bash.exe`, getenv("LOCALAPPDATA")+`\Programs\Git\bin\bash.exe`)
	for _, place := range places {
		if place != "" && locate(place) != "" {
			return Shell{Program: place}
		}
	}
	return Shell{Program: cmp.Or(locate("pwsh"), "powershell"), Language: PowerShell}
}

func parent(path string) string { return path[:max(0, strings.LastIndexByte(path, '\\'))] }

// Command is the program and arguments that run a line.
func (s Shell) Command(line string) []string {
	if s.Language == PowerShell {
		return []string{s.Program, "-NoProfile", "-NonInteractive", "-Command", line}
	}
	return []string{s.Program, "-c", line}
}

// PowerShell takes typographic apostrophes for quotes too.
var (
	doubler   = strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")
	undoubler = strings.NewReplacer("''", "'", "‘‘", "‘", "’’", "’", "‚‚", "‚", "‛‛", "‛")
)

// Quote makes a text one word.
func (l Language) Quote(text string) string {
	if l == PowerShell {
		return "'" + doubler.Replace(text) + "'"
	}
	return shellescape.Quote(text)
}

// UnquotePowerShell undoes PowerShell.Quote.
func UnquotePowerShell(word string) string {
	return undoubler.Replace(strings.TrimSuffix(strings.TrimPrefix(word, "'"), "'"))
}

// Program is the start of a line that runs a file. A plain path is the same in every shell.
func (l Language) Program(path string) string {
	isPlain := shellescape.Quote(path) == path
	if l == PowerShell && (!isPlain || strings.Contains(path, ",")) {
		return "& " + l.Quote(path)
	}
	return shellescape.Quote(path)
}
