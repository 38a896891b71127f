package row

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"time"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/lines"
)

// Client is all that the other packages know of one coding client's files.
// To add one, embed Plain, write the methods listed here, and name it in package clients.
type Client interface {
	Facts() Facts
	// Owns tells the client's transcripts from their paths.
	Owns(path string) bool
	// SessionID is the id of the session that a transcript belongs to.
	SessionID(path string) string

	// Decode reads the line at an offset, on its own and on any goroutine. It reports false for a damaged one.
	Decode(line []byte, offset int64) (Record, bool)
	// Body reads the text at a row's spans, in the transcript at path.
	Body(file io.ReaderAt, path string, r *Row) (Body, error)
	// Said finds the user's words in the bytes of a prompt, and what they respond to.
	Said(own []byte, r *Row) (words, question string, err error)

	// Sessions prepares to list the client's sessions. ClaudeDir is Claude Code's folder, as callers name no other.
	Sessions(claudeDir string) Listing
	// Session is the file that a listing would give for an id.
	Session(claudeDir, id string) (disk.Entry, bool)
	// Project is the folder that a session works in. Cwd is the first that it names, or "" if that has not been read.
	Project(path, cwd string) string

	Extras
	Shortcuts
}

// Listing returns one file for each session in a scope, in any order. It may remember what it has read.
type Listing func(Scope) []disk.Entry

// Scope selects sessions by the folder that they work in. The zero value selects all.
type Scope struct {
	Has func(dir string) bool

	// The rest only helps a client to read fewer files.
	Dirs   []string        // Has accepts no other folders,
	Nested bool            // except for those below them
	Any    bool            // one session is enough
	Listed map[string]bool // the ids of the sessions that have been found already
}

// Extras are what not every client has.
type Extras interface {
	// Open gives a transcript as one run of lines: unpacked, and with those that it inherits.
	Open(path string) (*lines.File, error)
	// Sequence returns a function that an index calls with each record, in order, before it takes that in.
	// It adds what only the records before tell. It is nil if each line says all.
	Sequence(path string) func(*Record)
	// CountsReply says that the client counts the latest reply as a part of the context.
	CountsReply() bool
	// Limit is for a client whose transcripts state the Window, which is 0 until one has.
	Limit(path string, window int) Limit
	// ForkOf is for a client that names a fork's parent, which is "" for any other session.
	ForkOf(path string) (parent string, at time.Time, known bool)
	// IsSubagent tells a subagent's transcript, whose records are all Sidechain.
	IsSubagent(path string) bool
	// Subagents lists the transcripts of a session's helpers, and Task describes one.
	Subagents(path string) []disk.Entry
	Task(path string) (task string, finished bool)
	// Parts lists every file that holds rows of some sessions.
	Parts(sessions []disk.Entry) []Part
	// Neighbours lists the sessions that the one at path could be a copy of.
	Neighbours(path string) []disk.Entry
	// WorktreeOwner is the project for which the client made the worktree that holds dir, or else dir.
	WorktreeOwner(dir string) string
	// StoredTitle is a title that is kept outside the transcript, or "".
	StoredTitle(path string) string
	// Arguments is the input of a call without the names, which a search should not find.
	Arguments(own []byte) (values string, known bool)
	// Effect says what a row did to the work. Its texts need not be safe to print.
	Effect(file io.ReaderAt, path string, r *Row) (Effect, error)
	// Patch is the change that an edit made, as the hunks of a unified diff.
	Patch(file *lines.File, r *Row) string
	// OverheadPart names the part of the fixed overhead that a notice belongs to, or "".
	OverheadPart(r *Row) Category
	// RecordedPrompt estimates the tokens in the system prompt and in the tools' definitions.
	RecordedPrompt(file *lines.File) (systemPrompt, tools int)
}

// Part is a file that holds rows of a session: its transcript, or a subagent's.
type Part struct {
	disk.Entry
	Session   disk.Entry
	SideFiles bool // the session has results in files of their own
}

// The parts of the fixed overhead that a client can name.
const (
	SystemPromptPart Category = "system prompt"
	AgentsPart       Category = "AGENTS.md"
	ToolsPart        Category = "tools"
	MemoryPart       Category = "CLAUDE.md"
	SkillsPart       Category = "skills"
)

// Shortcuts tell something of a line without decoding it, which is many times faster.
// A "May" can be true too often, but never too seldom.
type Shortcuts interface {
	// Parent is the record that a line names as its parent, and UUIDs those that it holds.
	Parent(line []byte) (parent string, linked bool)
	UUIDs(line []byte) iter.Seq[string]
	// MayCompact is true for a Boundary, and for a record that clears results.
	MayCompact(line []byte) bool
	// MayDescribe is true for a record with a Title or a Model.
	MayDescribe(line []byte) bool

	// Outline leaves out of a line what no row is made from.
	Outline(line []byte) Outline
	// Author is the weightiest that a row of the line may have.
	Author(o Outline) Author
	// MayCall is true for a tool call. The id is "" unless it is certain that there is just one.
	MayCall(o Outline) (id string, may bool)
	// MayAnswer is true for the result of a call.
	MayAnswer(o Outline, callID string) bool
	// MayPreview is true for a result with a SideFile.
	MayPreview(shown []byte) bool
	// MayHoldRow is true for the line that has the row with an id, with some exceptions. MayHoldAnyRow is true for those.
	MayHoldRow(line []byte, id string) bool
	MayHoldAnyRow(line []byte) bool
}

// Outline is what the layout of a line shows.
type Outline struct {
	Shown   []byte // empty if the line has no rows and no results
	Input   bool   // it is known to have the UserRole
	Answers bool   // it may hold the user's answers
}

// Author orders who can have written a row.
type Author uint8

// The authors.
const (
	ByTool Author = iota
	ByModel
	ByUser
)

// Plain has no extras, and takes no shortcuts. It is right for any client, and slow.
type Plain struct{}

//revive:disable:exported The interfaces above describe these methods.

func (Plain) Open(path string) (*lines.File, error) { return lines.Open(path) }
func (Plain) Sequence(string) func(*Record)         { return nil }
func (Plain) CountsReply() bool                     { return false }
func (Plain) Limit(string, int) Limit               { return Limit{} }
func (Plain) IsSubagent(string) bool                { return false }
func (Plain) Subagents(string) []disk.Entry         { return nil }
func (Plain) Task(string) (string, bool)            { return "", false }
func (Plain) Neighbours(string) []disk.Entry        { return nil }
func (Plain) WorktreeOwner(dir string) string       { return dir }
func (Plain) StoredTitle(string) string             { return "" }
func (Plain) Arguments([]byte) (string, bool)       { return "", false }
func (Plain) Patch(*lines.File, *Row) string        { return "" }
func (Plain) OverheadPart(*Row) Category            { return "" }
func (Plain) RecordedPrompt(*lines.File) (int, int) { return 0, 0 }
func (Plain) Parent([]byte) (string, bool)          { return "", false }
func (Plain) UUIDs([]byte) iter.Seq[string]         { return slices.Values([]string{}) }
func (Plain) MayCompact([]byte) bool                { return true }
func (Plain) MayDescribe([]byte) bool               { return true }
func (Plain) Outline(line []byte) Outline           { return Outline{Shown: line} }
func (Plain) Author(Outline) Author                 { return ByUser }
func (Plain) MayCall(Outline) (string, bool)        { return "", true }
func (Plain) MayAnswer(o Outline, id string) bool   { return bytes.Contains(o.Shown, []byte(id)) }
func (Plain) MayPreview([]byte) bool                { return false }
func (Plain) MayHoldRow([]byte, string) bool        { return true }
func (Plain) MayHoldAnyRow([]byte) bool             { return false }

func (Plain) Effect(io.ReaderAt, string, *Row) (Effect, error) { return Effect{}, nil }

func (Plain) ForkOf(string) (string, time.Time, bool) { return "", time.Time{}, false }

func (Plain) Parts(sessions []disk.Entry) (parts []Part) {
	for _, session := range sessions {
		parts = append(parts, Part{Entry: session, Session: session})
	}
	return parts
}
