// Package action is how a view or a dialog asks the app for something. A
// component returns an action, and the app carries it out before the next key.
package action

// Action is a request to the app. Nil asks for nothing. Other packages define
// actions too; the app's actions.go lists them all.
type Action interface{ isAction() }

// Marker makes an action of the struct that embeds it.
type Marker struct{}

func (Marker) isAction() {}

// Func is what a key does, or what is left to do when background work ends.
// It always runs on the main loop.
type Func func() Action

// Just makes a Func of a change that asks nothing of the app.
func Just(change func()) Func {
	return func() Action {
		change()
		return nil
	}
}

// Return makes a Func that only asks for an action.
func Return(a Action) Func {
	return func() Action { return a }
}

// Batch is several actions, carried out in order. Any of them may be nil.
type Batch []Action

// Background is slow work. It runs off the main loop, so it must change nothing
// that the screen is drawn from: it returns a Func that does that, or nil.
// Work that reads a session's index must go through live.Session.Read.
type Background func() Func

// Level is how much a notice matters.
type Level int

// The levels.
const (
	Info Level = iota
	Warning
	Failure
)

// Notice is a message that stays in the footer until the next key.
type Notice struct {
	Marker
	Level Level
	Text  string
}

// Say tells the user what happened.
func Say(text string) Action { return Notice{Level: Info, Text: text} }

// Warn tells the user of something that they may want to put right.
func Warn(text string) Action { return Notice{Level: Warning, Text: text} }

// Fail shows an error. It is nil if there is none.
func Fail(err error) Action {
	if err == nil {
		return nil
	}
	return Notice{Level: Failure, Text: err.Error()}
}

// DropTypedAhead discards the keys that wait for a view, since what they were meant for did not come.
type DropTypedAhead struct{ Marker }

// Press acts as if the user had typed a key after the current one.
type Press struct {
	Marker
	Key rune
}

// Copy puts text on the clipboard.
type Copy struct {
	Marker
	Text string
}

// Quit ends the app.
type Quit struct{ Marker }

func (Batch) isAction() {}

func (Background) isAction() {}
