package plain

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression on first use, to keep that out of the start of every hook.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
