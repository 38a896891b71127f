// Package quiet keeps Bubble Tea from asking the terminal for its colours while
// packages initialise, which stalls every command for five seconds on a terminal
// that does not answer. It imports only os, so that it is initialised first.
package quiet

import "os"

var term, termWasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Undo puts TERM back. It must be the first thing that main does.
func Undo() {
	if termWasSet {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
