// Package hooks holds the rules of each occasion on which a client runs clamp:
// what the model has in its context, what it is owed, and how that is delivered.
// It knows no client's wire format. What differs between clients is in Client.
package hooks

import (
	"fmt"
	"strings"

	"clamp/compactgen/internal/restore"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Moment is what has happened in a session.
type Moment int

// The moments. The zero value is one at which clamp has nothing to do.
const (
	Launched          Moment = iota + 1 // a new session begins, with an empty context
	Resumed                             // an old session goes on
	Forked                              // a new session begins as a copy of another
	Cleared                             // a new session begins in place of one that was cleared
	Prompted                            // a prompt is about to go to the model
	Compacting                          // the summariser is about to run
	Compacted                           // the context is new, and text can be added to it
	CompactionOver                      // all of a compaction is done, and no text is heard
	SubagentNeedsPins                   // a subagent begins, or has lost its context
	Clearing                            // the session ends in a /clear
	Ended                               // the session ends in any other way
)

// Event is one moment of a session, with what the client has told of it.
type Event struct {
	Moment     Moment
	Client     Client
	Session    string
	Transcript string
	Folders    []string // those that the client has named for the session
	Process    string   // the same on both sides of a /clear
	Turn       string   // the same for a prompt and all that it sets off

	Prompt       string // when Prompted
	Manual       bool   // when Compacting: the user asked for it
	Instructions string // when Compacting: what followed /compact
	AgentType    string // when SubagentNeedsPins

	// Part is the part of the plan that this hook carries. The client gives each hook
	// room of its own. The main hook carries the pins, and is the only one at most moments.
	Part restore.Kind
	// Outdated, if set, reports whether `clamp install` would add a hook.
	Outdated func(project string) bool
}

// Answer is what a hook has to say.
type Answer struct {
	ForModel string
	ForUser  string
}

func (e Event) isMainHook() bool { return e.Part == restore.Pins }

func (e Event) carriesRecap() bool { return e.Part == restore.Words || e.Part == restore.Newer }

// needsHandling is false for an event that clamp passes over.
func (e Event) needsHandling() bool {
	hasParts := e.Moment == Compacted || e.Moment == Cleared
	return e.Session != "" && e.Moment != 0 && (e.isMainHook() || hasParts)
}

// stakes is what the user loses when the hook of a part fails.
var stakes = map[restore.Kind]string{
	restore.Pins:     "your pins",
	restore.Snapshot: "the snapshot",
	restore.Focus:    "the focus rows",
	restore.Words:    "the conversation",
	restore.Newer:    "the newest exchanges",
}

// Failure is what to tell the user when the event could not be handled. It is empty if that costs them nothing.
func (e Event) Failure(cause error) string {
	verb, _ := transcript.PinCommand(e.Prompt)
	_, isCarry := transcript.CarryCommand(e.Prompt)
	var loss, retry string
	switch {
	case !e.needsHandling():
		return ""
	case verb != "":
		loss = strings.Fields(verb)[0] + " that"
	case isCarry:
		loss = "carry that session"
	case e.Moment == SubagentNeedsPins:
		loss = "give the subagent your pins"
	case e.Moment == Prompted:
		loss = "check that " + e.Client.Agent + " has your pins"
	case e.Moment == Launched, e.Moment == Cleared, e.Moment == Compacted:
		loss = "restore " + stakes[e.Part]
		retry = "It will try again with your next prompt."
	default:
		return ""
	}
	return plain.Line(fmt.Sprintf("clamp could not %s: %v. %s Run `clamp doctor`.", loss, cause, retry))
}
