package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

// flags is a command's flag set, with the flags that many commands share.
type flags struct {
	*pflag.FlagSet
	help        *bool
	sessionName *string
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
