package row

import (
	"cmp"
	"hash/maphash"
	"slices"
	"time"

	"clamp/transcript/internal/lines"
)

// Record is what one line says, with no reference to the line's bytes.
// A client fills in what it has, and leaves the rest zero.
type Record struct {
	Offset int64
	Role   Role
	Known  bool // it shows that the file is a transcript
	Time   time.Time

	// A record with no UUID adds nothing to the conversation.
	// One that names no known Parent follows the record before it.
	UUID      string
	Parent    string
	Rewinds   bool   // it takes turns back, and names the Parent only once a Sequence has seen it
	Root      bool   // the conversation starts anew with it
	CopyOf    string // the record that a compaction has written again as this one
	FromMod   bool   // a mod made it at a compaction
	Restates  string // the id of the row that the mod made it in the place of
	Late      bool   // bookkeeping that can be written late, on a parent that is out of date
	Sidechain bool   // it is a subagent's
	TurnID    string // of the prompt that it belongs to

	Session    string
	ForkedFrom string
	Cwd        string
	Branch     string
	Version    string
	Model      string // as the user chose it, which may end in an option such as "[1m]"
	Title      Title
	Window     int // the model's, in tokens

	Request  Request
	Rows     []*Row
	Results  []Result
	Boundary *Boundary
	WasIdle  bool     // it says that the last compaction ran because the session was idle
	Cleared  []string // the calls whose results have left the context
	Queued   *QueueChange
	Text     TextHash // of a prompt, to tell it from a queued one

	Note Note
	IDs  *Arena // if not nil, it holds the rows and their ids
}

// Role says who a record is from, as the model sees it.
type Role uint8

// The roles.
const (
	Bookkeeping Role = iota
	UserRole         // prompts, and the results of tools
	ModelRole
	Attachment // what the client adds between messages
)

// Result is what a tool returned.
type Result struct {
	CallID     string
	At         lines.Span
	Estimate   int32
	Failed     bool
	SideFile   bool // it is only a preview of a file of its own
	Unfinished bool // it does not say how the call ended
}

// Request is one request to the model. Every line of its reply may repeat it.
type Request struct {
	ID    TextHash
	Model string
	Usage
}

// Usage is a request's size in tokens, and its reply's. Either is 0 if it is not known.
type Usage struct{ Context, Output int32 }

// Boundary is the record of a compaction. It lists the records that stay in
// the context, or else names the first and the last of them.
type Boundary struct {
	Auto     bool
	Before   int // tokens
	Kept     []string
	KeptHead string
	KeptTail string
	Anchor   string // the record that they follow; by default the summary
	// Scattered says that they come from all over the conversation. They are then
	// listed where they were said, beside their replies, and not with the new context.
	Scattered bool
}

// QueueChange is one change to the queue in which messages wait while a turn runs.
type QueueChange struct {
	Action  QueueAction
	Message QueuedMessage // zero if the client does not name it
}

// QueueAction says what happens to a queued message.
type QueueAction uint8

// The actions.
const (
	Dequeue QueueAction = iota // it becomes the next prompt
	Enqueue
	HandBack // all go back to the user, for editing
	Absorb   // the model gets it in mid-turn, and no other record may follow
	Cancel
)

// QueuedMessage is an entry of the queue.
type QueuedMessage struct {
	Text    TextHash
	Record  *Record // as if it had been written; nil unless it is the user's and still lacks a record
	Guessed bool    // it was taken ahead of notices that waited longer
}

// TextHash stands in for a text that is only ever compared. It is 0 for none.
type TextHash uint64

var hashSeed = maphash.MakeSeed()

// HashOf hashes a text, the same way for as long as the program runs.
func HashOf(text string) TextHash {
	if text == "" {
		return 0
	}
	return TextHash(maphash.String(hashSeed, text))
}

// Holds reports whether the record has a row of a kind. As a prompt counts
// what asks the model for a reply, so not an answer or a local command.
func (rec *Record) Holds(kind Kind) bool {
	return slices.ContainsFunc(rec.Rows, func(r *Row) bool {
		if kind == Prompt {
			return r.opensTurn
		}
		return r.Kind == kind
	})
}

// Identity is the uuid under which a record was first written.
func (rec *Record) Identity() string { return cmp.Or(rec.CopyOf, rec.UUID) }

// Draft is what a client says of a row.
type Draft struct {
	Kind      Kind
	Source    string
	Label     string
	ToolUseID string
	Partial   bool
	Flat      bool // the body is every string at Own
	OpensTurn bool // it was submitted as a prompt, by the user or in their name
	Wording   Wording
	Own       lines.Span // the row's text, or a call's input
	Estimate  int32      // the tokens in that
	Details   *Details
}

// Add appends the row made from the block at a position within the record.
func (rec *Record) Add(position int, d Draft) *Row {
	id := spellID(rec.Identity(), position)
	r := rec.IDs.newRow()
	*r = Row{
		ID: rec.IDs.Keep(id[:]), UUID: rec.Identity(), ToolUseID: d.ToolUseID, Time: rec.Time,
		Kind: d.Kind, Source: d.Source, Label: d.Label, Partial: d.Partial,
		flat: d.Flat, opensTurn: d.OpensTurn, wording: d.Wording, own: pack(d.Own), ownEstimate: d.Estimate, details: d.Details,
	}
	r.setCategory()
	if rec.Sidechain {
		r.wording = ModelsWords
	}
	rec.Rows = append(rec.Rows, r)
	return r
}
