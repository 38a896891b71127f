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

	unfinished     bool
	background     bool
	sideFile       bool
	flat           bool // the body is every string at own, not content blocks
	opensTurn      bool // it was submitted as a prompt, by the user or in their name
	typed          bool // the client vouches that the user typed it
	delegated      bool // it is a subagent's, whose prompts the model wrote
	labelIsWords   bool // the label is all that the user said
	number         int32
	ownEstimate    int32
	resultEstimate int32
	own, result    span
	subject        string
	category       Category
	stub           *result // what a mod has put in the place of the result
	response       *response
}

// span locates a JSON value in the file.
type span struct {
	offset int64
	length int32
}

// Offset is the row's place in its file. It orders rows without an index.
func (r *Row) Offset() int64 { return r.own.offset }

// Bytes is about how much reading the row's body costs.
func (r *Row) Bytes() int { return int(r.own.length) + int(r.result.length) }

// InSideFile reports whether the result was too large for the transcript, and has a file of its own.
func (r *Row) InSideFile() bool { return r.sideFile }

// Answered reports whether a tool call has its result.
func (r *Row) Answered() bool { return r.result.length > 0 }

// Unfinished reports whether a call's outcome is not known: it has no result
// yet, runs in the background or was interrupted.
func (r *Row) Unfinished() bool { return r.unfinished || r.background }

// Subject is what the label shortens: the whole path, or the whole command with its line breaks.
// For a row that has neither it is the label.
func (r *Row) Subject() string { return cmp.Or(r.subject, r.Label) }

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
	sum := sha256.Sum256(strconv.AppendInt(append([]byte(seed), '#'), int64(position), 10))
	return idEncoding.EncodeToString(sum[:5])
}
