// Package clients names the coding clients whose transcripts clamp reads.
package clients

import (
	"clamp/transcript/internal/claude"
	"clamp/transcript/internal/codex"
	"clamp/transcript/internal/kept"
	"clamp/transcript/internal/row"
)

// All lists the clients. Claude Code comes last, because it takes a file of any name.
var All = []row.Client{
	codex.Client{},
	claude.Client{},
}

// Readers is All, behind a reader for the recaps that are kept of each one's sessions.
var Readers = withRecaps(All)

func withRecaps(all []row.Client) (readers []row.Client) {
	for _, client := range all {
		readers = append(readers, kept.Client{Of: client})
	}
	return append(readers, all...)
}

// For returns the client that wrote a transcript, or the reader of the recap that was kept in its place.
func For(path string) row.Client {
	for _, client := range Readers {
		if client.Owns(path) {
			return client
		}
	}
	return All[len(All)-1]
}

// IsKept reports whether a file is a recap that clamp has kept in place of a transcript.
func IsKept(path string) bool {
	_, isRecap := For(path).(kept.Client)
	return isRecap
}
