// Package codex knows Codex CLI's rollouts and folders. No other package does.
//
// A rollout has most things twice: a response item is what the model sees, and an event what the user
// sees. Rows come from the items. The exceptions are the user's words, since an item in the user's role
// is often the client's, and what a script did, which only the events tell.
//
// Decode reads each line on its own, which is all that a search needs. A sequence then adds what only
// the order of the lines tells.
package codex

import (
	"path/filepath"
	"strings"

	"clamp/transcript/internal/row"
)

// Client reads Codex's rollouts, in both dialects: "paginated", and the "legacy" one before it.
type Client struct{ row.Plain }

// agent is the source of the model's replies.
const agent = "Codex"

// Facts implements row.Client. Codex is not steerable: its /compact takes no text,
// and in an approval dialog the "p" of "/compact" allows the command for good.
func (Client) Facts() row.Facts {
	return row.Facts{
		Name:            "codex",
		Title:           agent,
		Agent:           agent,
		ResumeArgument:  "resume",
		FolderVariable:  "CODEX_HOME",
		SessionVariable: "CODEX_THREAD_ID",
	}
}

// CountsReply implements row.Extras.
func (Client) CountsReply() bool { return true }

// Owns implements row.Client. A rollout that a user has copied under another name is told by its first line.
func (Client) Owns(path string) bool {
	if _, named := nameOf(path); named {
		return true
	}
	// Claude Code's own files are many, and must not pay for a look inside.
	if strings.Contains(filepath.ToSlash(path), "/projects/") && !strings.HasPrefix(filepath.Base(path), namePrefix) {
		return false
	}
	return headOf(path).id != ""
}

// SessionID implements row.Client.
func (Client) SessionID(path string) string {
	if name, named := nameOf(path); named {
		return name.session
	}
	return headOf(path).id
}

const (
	namePrefix   = "rollout-"
	packedSuffix = ".zst"
)

// name is what "rollout-TIME-SESSION.jsonl" says. After a rewind, the session goes on in "rollout-TIME-SESSION_THREAD.jsonl".
type name struct {
	began   string // it sorts as the times do
	session string
	thread  string // what other rollouts call this one
}

func nameOf(path string) (n name, named bool) {
	const timeLength = len("2006-01-02T15-04-05")
	rest, hasPrefix := strings.CutPrefix(filepath.Base(path), namePrefix)
	rest, hasSuffix := strings.CutSuffix(strings.TrimSuffix(rest, packedSuffix), ".jsonl")
	if !hasPrefix || !hasSuffix || len(rest) <= timeLength+1 || rest[len("2006-01-02")] != 'T' {
		return n, false
	}
	ids := rest[timeLength+1:]
	n.began = rest[:timeLength]
	n.session, _, _ = strings.Cut(ids, "_")
	n.thread = ids[strings.LastIndexByte(ids, '_')+1:]
	return n, true
}
