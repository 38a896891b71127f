package session

import (
	"clamp/compactgen/internal/ending"
	"clamp/transcript"
)

// Ending is where a session stopped. Each list has its newest first, and its secrets masked.
type Ending = ending.Ending

// Exchange is a request of the user's with the last thing that the agent said to it.
type Exchange = ending.Exchange

// EndingOf reads the end of a session, in a time that does not grow with its file.
func EndingOf(file transcript.File) (Ending, error) { return ending.Of(file) }
