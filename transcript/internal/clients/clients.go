// Package clients names the coding clients whose transcripts clamp reads.
package clients

import (
	"clamp/transcript/internal/claude"
	"clamp/transcript/internal/codex"
	"clamp/transcript/internal/row"
)

// All lists the clients. Claude Code comes last, because it takes a file of any name.
var All = []row.Client{
	codex.Client{},
	claude.Client{},
}

// For returns the client that wrote a transcript.
func For(path string) row.Client {
	for _, client := range All {
		if client.Owns(path) {
			return client
		}
	}
	return All[len(All)-1]
}
