// Package row has the values that every client's transcript is decoded to: records, rows and bodies.
//
// Package transcript aliases Row and Body, so their exported methods and fields are public for good.
// What only the packages beside this one need is therefore a function.
package row

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"strconv"
	"strings"
	"time"

	"clamp/transcript/plain"
)

// Kind says what a row is.
type Kind string

// The kinds of row.
const (
	Prompt   Kind = "prompt"
	Reply    Kind = "reply"
	Thinking Kind = "thinking"
	Tool     Kind = "tool"
	Summary  Kind = "summary"
	Context  Kind = "context"
)

// State says whether the model still sees a row, and if not, why.
type State string

// The states of a row.
const (
	Live      State = "live"
	Compacted State = "compacted"
	Rewound   State = "rewound"
)

// The sources of rows other than tool calls, whose source is the tool's name.
const (
	SourceUser    = "You"
	SourceClaude  = "Claude"
	SourceThought = "Think"
	SourceSummary = "Summary"
	SourceCommand = "Command"
	SourceShell   = "Shell"
	SourceFile    = "File"
	SourceReport  = "Report"
	SourceHook    = "Hook"
	SourcePlan    = "Plan"
	SourceSystem  = "System"
)

// NotRecorded is the label of thinking that the client has left out of the file.
const NotRecorded = "(not recorded)"

// Row is one thing that the model was given or wrote.
type Row struct {
	ID        string // the same across runs, appends and forks
	UUID      string
	ToolUseID string
	Kind      Kind
	State     State
	Source    string // who or what it came from, in a word
	Label     string // one safe line; a tool's path or command
	Time      time.Time
	Tokens    int
	LeftAt    int  // which compaction removed it, counted from 1
	Measured  bool // Tokens comes from usage records
	Failed    bool // the tool's result is an error
	Cleared   bool // the client has removed the tool's result from the context
	Partial   bool // a read of only part of a file

	// A million rows must fit in memory, so these fields are packed to make one 184 bytes.
	flat        bool // the body is every string at own, not content blocks
	opensTurn   bool // it was submitted as a prompt, by the user or in their name
	wording     Wording
	category    uint8 // its place in categories, counted from 1
	number      int32
	ownEstimate int32
	own         packedSpan
	details     *Details // nil in a row that was not read from a file
}

// Offset is the row's place in its file. It orders rows without an index.
func (r *Row) Offset() int64 { return Own(r).Offset }

// Bytes is about how much reading the row's body costs.
func (r *Row) Bytes() int { return int(Own(r).Length) + int(DetailsOf(r).Result.Length) }

// ResultTokens is the share of Tokens that a call's result takes.
func (r *Row) ResultTokens() int {
	result := int(DetailsOf(r).ResultEstimate)
	if r.Cleared || result == 0 {
		return 0
	}
	// Tokens may also hold thinking that was not recorded, which is no part of the result.
	return min(r.Tokens*result/(result+int(r.ownEstimate)), 2*result)
}

// InSideFile reports whether the result was too large for the transcript, and has a file of its own.
func (r *Row) InSideFile() bool { return DetailsOf(r).SideFile }

// Answered reports whether a tool call has its result.
func (r *Row) Answered() bool { return DetailsOf(r).Result.Length > 0 }

// Unfinished reports whether a call's outcome is not known: it has no result
// yet, runs in the background or was interrupted.
func (r *Row) Unfinished() bool { return DetailsOf(r).Unfinished || DetailsOf(r).Background }

// Subject is what the label shortens: the whole path, or the whole command with its line breaks.
// For a row that has neither it is the label.
func (r *Row) Subject() string { return cmp.Or(DetailsOf(r).Subject, r.Label) }

// FromHook reports whether the row is text that a hook gave to the model.
func (r *Row) FromHook() bool { return r.Kind == Context && r.Source == SourceHook }

// Name is the row's source in a short word: an MCP tool loses its server.
func (r *Row) Name() string {
	if r.Category() == MCP {
		return "MCP"
	}
	return r.Source
}

// BareName is Name where that cannot give away anything of the user's work.
func (r *Row) BareName() string {
	if r.Category() == OtherTools {
		return "Tool"
	}
	return r.Name()
}

// Size is the row's tokens in short, marked if they are only estimated.
func (r *Row) Size() string {
	if r.Measured {
		return plain.Tokens(r.Tokens)
	}
	return "≈" + plain.Tokens(r.Tokens)
}

// Title is the row's label with what happened to it.
func (r *Row) Title() string {
	switch {
	case r.Failed:
		return r.Label + " · failed"
	case r.Cleared:
		return r.Label + " · result cleared"
	}
	return r.Label
}

var idEncoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz")

// NewID derives a row id from a seed and a position within it. Stored tags
// refer to these ids, so the derivation must never change.
func NewID(seed string, position int) string {
	id := spellID(seed, position)
	return string(id[:])
}

// IsID reports whether a text could be the id of a row.
func IsID(text string) bool {
	_, err := idEncoding.DecodeString(text)
	return err == nil && len(text) == len(spellID("", 0))
}

func spellID(seed string, position int) (id [8]byte) {
	input := make([]byte, 0, 64)
	input = append(input, seed...)
	input = append(input, '#')
	input = strconv.AppendInt(input, int64(position), 10)
	sum := sha256.Sum256(input)
	idEncoding.Encode(id[:], sum[:5])
	return id
}

// FromUser reports whether the row is a message of the user's: a prompt, the
// arguments of a command, an answer, or the reason for rejecting a call.
func (r *Row) FromUser() bool {
	return r.Kind == Prompt && r.Source == SourceUser && r.wording != ModelsWords
}

// Stubbed is the row as the model has it. Where a mod has replaced a call's
// result, that is a copy of the row whose body ends in the stub.
func (r *Row) Stubbed() *Row {
	stub := DetailsOf(r).Stub
	if !r.Cleared || stub == nil {
		return r
	}
	stubbed := *r
	SetResult(&stubbed, *stub)
	return &stubbed
}

// LabelUnits is the length of a label.
const LabelUnits = 120

// LabelOf is the start of a text, on one safe line.
func LabelOf(text string) string {
	const enough = 12 * LabelUnits
	label := plain.Clip(plain.Line(text[:min(len(text), enough)]), LabelUnits)
	if len(label) == len(text) {
		return label
	}
	return strings.Clone(label) // the copy lets go of the long text that it was cut from
}
