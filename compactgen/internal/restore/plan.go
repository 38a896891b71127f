// Package restore decides what the model is given, and when. Make is a pure
// function of an occasion, what is stored and what the model already has. The
// hooks print its plan, and the app and the commands show it. The audit checks
// the transcript for its texts.
package restore

import (
	"slices"
	"strings"
	"time"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/recap"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/tags/snapshot"
)

// Occasion is a moment at which clamp can give the model text.
type Occasion string

// The occasions. A fork, a resume and a rewind keep some of the context, and
// the client says nothing of which part. So they are made up for at NextPrompt.
const (
	Compaction Occasion = "compaction"
	Prune      Occasion = "prune" // a compaction with no summary, which takes little away
	Clear      Occasion = "clear"
	NewSession Occasion = "new session"
	Subagent   Occasion = "subagent"
	NextPrompt Occasion = "next prompt"
)

// Kind names one part of a plan.
type Kind string

// The kinds of part, the strongest first. An item is only in the strongest part that has it.
const (
	Pins     Kind = "pins"
	Snapshot Kind = "snapshot"
	Focus    Kind = "focus"
	Queue    Kind = "queue"
	Words    Kind = "words" // the recap, or its older half
	Newer    Kind = "recap" // its newer half, if one hook cannot carry it all; or a carried session's recap
)

// Stored is all that could be given.
type Stored struct {
	Tags        []tags.Tag // the session's, by rank
	ProjectPins []tags.Tag
	InRules     []string // the texts of the shared pins that the client loads by itself
	Queue       []tags.Tag
	Snapshot    *snapshot.Snapshot
	Fresh       bool // no work has gone on from the snapshot yet
	Words       recap.Journal
	OneHook     bool      // the set-up has no hook for Newer
	Handoffs    []Handoff // those that the model has not been given
	Config      home.Config
	Now         time.Time
	For         Recipient
}

// Context is what the model has before the delivery. Its zero value is nothing.
type Context struct {
	Given     string          // the text that clamp has delivered
	Live      map[string]bool // the ids of rows that are there as themselves
	Cleared   map[string]bool // the ids of calls that are there without their results
	Compacted bool            // a compaction has taken something from it

	// Kept is set for a client that keeps the user's messages from all over the session.
	// Their rows lie too far back for a hook to read, so it tells them by their UUIDs.
	Kept func(uuid string) bool `json:"-"`
}

// Item is one pin, row or message, with how much of it a part holds. One that
// is shortened or left out did not fit the part's budget.
type Item struct {
	ID       string
	Fit      keeplist.Fit
	Text     string // whole
	Question string // what a message answers
	Time     time.Time
	Exchange string // a message with its answer and its work, as they are given
	AnswerID string // the last reply to a message
	HasReply bool   // Exchange has some of what the agent said

	isKept bool // the client keeps the message itself, so only the rest of its exchange is given
}

// Part is text that stands alone, because the client orders the outputs of an event's hooks at random.
type Part struct {
	Kind     Kind
	Text     string
	Items    []Item
	Files    []string // of Words
	Commands []string // of Words
	Needs    int      // the units that it would take with every item whole
	Budget   int

	answers   int // of Words: the exchanges that come with a reply
	forgotten int // of Words: messages that are left out, and too old to be among Items
}

// Opening is how a part's text starts, such as "clamp history:". Every part
// must start so, because that is how a delivery is found in the transcript.
func Opening(text string) string {
	name, _, _ := strings.Cut(text, ":")
	return name + ":"
}

// Count is how many items have a fit.
func (p Part) Count(fit keeplist.Fit) (n int) {
	for _, item := range p.Items {
		if item.Fit == fit {
			n++
		}
	}
	return n
}

// Given is how many items the part holds, whole or shortened.
func (p Part) Given() (count int) {
	for _, item := range p.Items {
		if item.Fit != keeplist.Omitted && !item.isKept {
			count++
		}
	}
	return count
}

// Cuts says what does not fit, such as "2 shortened, 1 left out"; or "" if all does.
func (p Part) Cuts() string {
	return keeplist.Cuts(p.Count(keeplist.Shortened), p.Count(keeplist.Omitted)+p.forgotten)
}

// Plan is what the model is to be given on one occasion.
type Plan struct {
	Occasion Occasion
	Parts    []Part // the strongest first; none is empty
	Again    bool   // it makes up for a restore that failed, or was taken back
	Waiting  bool   // more is owed than one hook can carry

	agent string // the recipient's name
}

// Part is the part of a kind. It has no text if the plan has none.
func (p Plan) Part(kind Kind) Part {
	if i := slices.IndexFunc(p.Parts, func(part Part) bool { return part.Kind == kind }); i >= 0 {
		return p.Parts[i]
	}
	return Part{Kind: kind, Budget: budgets[kind]}
}

// Only is the plan of a carrier that takes just one kind of part.
func (p Plan) Only(kind Kind) Plan {
	p.Parts = slices.DeleteFunc(slices.Clone(p.Parts), func(part Part) bool { return part.Kind != kind })
	return p
}

// Text is all parts as one text.
func (p Plan) Text() string {
	texts := make([]string, len(p.Parts))
	for i, part := range p.Parts {
		texts[i] = part.Text
	}
	return strings.Join(texts, "\n\n")
}
