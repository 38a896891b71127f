package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// flags is a command's flag set, with the flags that many commands share.
type flags struct {
	*pflag.FlagSet
	help        *bool
	sessionName *string
	searches    bool // the arguments are words to look for, which may start with a dash
}

func (c command) flags() (*flags, func(*env, []string) error) {
	f := &flags{FlagSet: pflag.NewFlagSet(c.name, pflag.ContinueOnError)}
	f.SetOutput(io.Discard)
	f.SortFlags = false
	// A hook line from a later release may have flags that this one lacks.
	f.ParseErrorsAllowlist.UnknownFlags = c.group == byClient
	action := c.setup(f)
	f.help = f.BoolP("help", "h", false, "show this help")
	return f, action
}

// Parse reads a command line. In a search, "-m" is a word. "--limt" is more likely a slip, so it is refused.
func (f *flags) Parse(args []string) error {
	if !f.searches {
		return f.FlagSet.Parse(args)
	}
	args = slices.Clone(args)
	for i, arg := range args {
		isShort := len(arg) > 1 && arg[0] == '-' && arg[1] != '-'
		if isShort && arg != "-h" && (i == 0 || !f.takesValue(args[i-1])) {
			args[i] = " " + arg // the space hides it from the parser
		}
	}
	err := f.FlagSet.Parse(args)
	if unknown, found := errors.AsType[*pflag.NotExistError](err); found {
		return fmt.Errorf("%w\nTo search for it, put -- before the words: clamp search -- --%s", err, unknown.GetSpecifiedName())
	}
	return err
}

func (f *flags) takesValue(arg string) bool {
	name, isLong := strings.CutPrefix(arg, "--")
	flag := f.Lookup(name)
	return isLong && flag != nil && flag.NoOptDefVal == ""
}

func (f *flags) session() {
	f.sessionName = f.String("session", "", "the session: its `FILE|ID`, or a prefix of its id")
}

func (f *flags) json() *bool { return f.Bool("json", false, "print JSON") }

func (f *flags) yes() *bool { return f.BoolP("yes", "y", false, "do not ask") }

func (f *flags) bare() *bool {
	return f.Bool("bare", false, "hide paths, commands, notes, titles and text")
}

// usages lists the flags without the "[=true|false]" that pflag puts on each switch.
func (f *flags) usages() string {
	var text strings.Builder
	f.VisitAll(func(flag *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(flag)
		name := strings.TrimSpace("--" + flag.Name + " " + value)
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		fmt.Fprintf(&text, "  %-19s%s\n", name, usage)
	})
	return text.String()
}
