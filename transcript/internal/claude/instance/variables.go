package instance

import (
	"cmp"
	"os"
	"strconv"
	"strings"
)

// Variables are what moves the compaction point for one launch of the client:
// its environment variables, and its flags.
type Variables struct {
	Window       string `json:"CLAUDE_CODE_AUTO_COMPACT_WINDOW,omitempty"`
	Percent      string `json:"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE,omitempty"`
	NoAuto       string `json:"DISABLE_AUTO_COMPACT,omitempty"`
	NoLongWindow string `json:"CLAUDE_CODE_DISABLE_1M_CONTEXT,omitempty"`
	NoCompact    string `json:"DISABLE_COMPACT,omitempty"`
	MaxContext   string `json:"CLAUDE_CODE_MAX_CONTEXT_TOKENS,omitempty"`
	// Flag is the window that --autocompact or --settings gives, or "auto" or "off".
	Flag string `json:"--autocompact,omitempty"`
}

const flagOff = "off"

// ReadVariables reads them from an environment. The flags are those of the
// process that CLAUDE_PID names, as it does for a hook.
func ReadVariables(getenv func(string) string) Variables {
	v := Variables{
		Window:       getenv("CLAUDE_CODE_AUTO_COMPACT_WINDOW"),
		Percent:      getenv("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"),
		NoAuto:       getenv("DISABLE_AUTO_COMPACT"),
		NoLongWindow: getenv("CLAUDE_CODE_DISABLE_1M_CONTEXT"),
		NoCompact:    getenv("DISABLE_COMPACT"),
		MaxContext:   getenv("CLAUDE_CODE_MAX_CONTEXT_TOKENS"),
	}
	if pid, err := strconv.Atoi(getenv("CLAUDE_PID")); err == nil {
		v.Flag = windowFlag(commandLine(pid))
	}
	return v
}

// under lets the variables that the settings give replace the environment's.
func (v Variables) under(set Variables) Variables {
	return Variables{
		Window:       cmp.Or(set.Window, v.Window),
		Percent:      cmp.Or(set.Percent, v.Percent),
		NoAuto:       cmp.Or(set.NoAuto, v.NoAuto),
		NoLongWindow: cmp.Or(set.NoLongWindow, v.NoLongWindow),
		NoCompact:    cmp.Or(set.NoCompact, v.NoCompact),
		MaxContext:   cmp.Or(set.MaxContext, v.MaxContext),
		Flag:         v.Flag,
	}
}

func windowFlag(args []string) string {
	given := flagValue(args, "--settings") // JSON, or the name of a file
	data := []byte(given)
	if info, err := os.Stat(given); err == nil && info.Mode().IsRegular() {
		data, _ = os.ReadFile(given)
	}
	var s Settings
	decodeLeniently(data, &s)
	window := flagValue(args, "--autocompact")
	switch {
	case s.autoCompactOff():
		return flagOff
	case window == "" && s.AutoCompactWindow >= smallestAuto:
		return strconv.Itoa(s.AutoCompactWindow)
	}
	return window
}

// flagValue is the last value that a command line gives a flag, or "".
func flagValue(args []string, flag string) (value string) {
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if joined, found := strings.CutPrefix(arg, flag+"="); found {
			value = joined
		} else if arg == flag && i+1 < len(args) {
			value = args[i+1]
		}
	}
	return value
}

// parseWindow reads "200000", "200k" or "0.2m". Anything else gives 0.
func parseWindow(text string) int {
	text = strings.ToLower(strings.TrimSpace(text))
	unit := 1.0
	if number, found := strings.CutSuffix(text, "k"); found {
		text = number
		unit = 1e3
	} else if number, found := strings.CutSuffix(text, "m"); found {
		text = number
		unit = 1e6
	}
	number, _ := strconv.ParseFloat(text, 64)
	if number > 0 {
		const largest = 1e9
		return int(min(number*unit, largest))
	}
	return 0
}

func isOn(variable string) bool {
	switch strings.ToLower(variable) {
	case "1", "true", "yes", "on":
		return true
	}
	return false
}
