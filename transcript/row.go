// Package transcript finds the session files of coding clients, and reads them as rows.
//
// It is a face: the work is done by the packages under internal, each of which imports only those below it.
//
//	search    finds rows in sessions that are not open
//	catalog   which sessions there are; forks; the project's key
//	index     the rows of one file; following; windows
//	clients   the list of clients
//	claude    one client's records, folders and limits, which nothing else knows
//	row       what every client decodes to, and the Client interface
//	match, jsonscan, lines, disk   terms in a text; JSON; the lines of a file; folders
package transcript

import (
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/row"
)

// Row is one thing that the model was given or wrote.
type Row = row.Row

// Effect is what a row did to the work.
type Effect = row.Effect

// EffectOf reads the effect of a row, with its texts made safe to print. Like Body, it can read a copy of a row.
func EffectOf(x *Index, r *Row) (Effect, error) { return index.EffectOf(x, r) }

// Kind says what a row is.
type Kind = row.Kind

// The kinds of row.
const (
	Prompt   = row.Prompt
	Reply    = row.Reply
	Thinking = row.Thinking
	Tool     = row.Tool
	Summary  = row.Summary
	Context  = row.Context
)

// State says whether the model still sees a row, and if not, why.
type State = row.State

// The states of a row.
const (
	Live      = row.Live
	Compacted = row.Compacted
	Rewound   = row.Rewound
)

// Category groups rows by the work that put them in the context.
type Category = row.Category

// The categories. Overhead is what no row accounts for, such as the system prompt.
const (
	Reads        = row.Reads
	Searches     = row.Searches
	Shell        = row.Shell
	Edits        = row.Edits
	Web          = row.Web
	MCP          = row.MCP
	Subagents    = row.Subagents
	OtherTools   = row.OtherTools
	Conversation = row.Conversation
	Overhead     = row.Overhead
)

// Body is a row's whole text, made safe to print.
type Body = row.Body

// Section is a run of whole lines in one style.
type Section = row.Section

// Style says how a section of a body should be coloured.
type Style = row.Style

// The styles.
const (
	Verbatim = row.Verbatim
	Markdown = row.Markdown
	Code     = row.Code
	Caption  = row.Caption
	Removed  = row.Removed
	Added    = row.Added
)

// NewID derives a row id from a seed and a position within it. Stored tags
// refer to these ids, so the derivation must never change.
func NewID(seed string, position int) string { return row.NewID(seed, position) }

// Estimate is about how many tokens a text takes.
func Estimate(text string) int { return row.Estimate(text) }
