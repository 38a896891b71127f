// Package transcript finds Claude Code's session files and reads them as rows.
// It is the only package that knows their record shapes.
//
// A file passes through scan (lines), record (what a line says), index (rows),
// live (what the model still sees) and size (tokens). A row holds offsets, and
// body reads its text on demand.
package transcript

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"strconv"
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
	sourceUser    = "You"
	sourceClaude  = "Claude"
	sourceThought = "Think"
	sourceSummary = "Summary"
	sourceCommand = "Command"
	sourceShell   = "Shell"
	sourceFile    = "File"
	sourceReport  = "Report"
	sourceHook    = "Hook"
	sourcePlan    = "Plan"
	sourceSystem  = "System"
)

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

	// A million rows must fit in memory, so these fields are packed to make one 192 bytes.
	flat        bool // the body is every string at own, not content blocks
	opensTurn   bool // it was submitted as a prompt, by the user or in their name
	wording     wording
	category    uint8 // its place in categories, counted from 1
	number      int32
	ownEstimate int32
	own         span
	*details    // nil in a row that was not read from a file
}

// details is what only some rows have, most of them calls. Copies of a row share
// it, so it is replaced and never changed.
type details struct {
	subject        string
	result         span
	resultEstimate int32
	unfinished     bool
	background     bool
	sideFile       bool
	stub           *result // what a mod has put in the place of the result
	response       *response
}

var noDetails = new(details)

// detail is the row's details, which may be empty.
func (r *Row) detail() *details { return cmp.Or(r.details, noDetails) }

// changeDetails gives the row details of its own, to be changed at once.
func (r *Row) changeDetails() *details {
	r.details = new(*r.detail())
	return r.details
}

// span locates a JSON value in the file.
type span struct {
	offset int64
	length int32
}

// Offset is the row's place in its file. It orders rows without an index.
func (r *Row) Offset() int64 { return r.own.offset }

// Bytes is about how much reading the row's body costs.
func (r *Row) Bytes() int { return int(r.own.length) + int(r.detail().result.length) }

// ResultTokens is the share of Tokens that a call's result takes.
func (r *Row) ResultTokens() int {
	result := int(r.detail().resultEstimate)
	if r.Cleared || result == 0 {
		return 0
	}
	// Tokens may also hold thinking that was not recorded, which is no part of the result.
	return min(r.Tokens*result/(result+int(r.ownEstimate)), 2*result)
}

// InSideFile reports whether the result was too large for the transcript, and has a file of its own.
func (r *Row) InSideFile() bool { return r.detail().sideFile }

// Answered reports whether a tool call has its result.
func (r *Row) Answered() bool { return r.detail().result.length > 0 }

// Unfinished reports whether a call's outcome is not known: it has no result
// yet, runs in the background or was interrupted.
func (r *Row) Unfinished() bool { return r.detail().unfinished || r.detail().background }

// Subject is what the label shortens: the whole path, or the whole command with its line breaks.
// For a row that has neither it is the label.
func (r *Row) Subject() string { return cmp.Or(r.detail().subject, r.Label) }

// FromHook reports whether the row is text that a hook gave to the model.
func (r *Row) FromHook() bool { return r.Kind == Context && r.Source == sourceHook }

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

func spellID(seed string, position int) (id [8]byte) {
	input := make([]byte, 0, 64)
	input = append(input, seed...)
	input = append(input, '#')
	input = strconv.AppendInt(input, int64(position), 10)
	sum := sha256.Sum256(input)
	idEncoding.Encode(id[:], sum[:5])
	return id
}
