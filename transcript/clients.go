package transcript

import (
	"fmt"
	"slices"
	"strings"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/codex"
	"clamp/transcript/internal/row"
)

// Client describes a coding client whose sessions clamp reads.
type Client = row.Facts

// Clients lists them, Claude Code first.
func Clients() (all []Client) {
	for _, client := range slices.Backward(clients.All) {
		all = append(all, client.Facts())
	}
	return all
}

// ClientOf is the client that writes the transcript at a path.
func ClientOf(path string) Client { return clients.For(path).Facts() }

// ShortID is as much of a session's id as tells it from others. An id that starts
// with the time needs more, since the sessions of one minute share its first part.
func ShortID(id string) string {
	const usual, upToMilliseconds = 8, len("01a2bf58-10ae")
	if len(id) > upToMilliseconds && strings.HasPrefix(id[upToMilliseconds:], "-7") && id[0] == '0' {
		return id[:upToMilliseconds]
	}
	return fmt.Sprintf("%.*s", usual, id)
}

// Catalog returns what this process has listed, as a file for the caller to save. It makes later listings
// quick where a client keeps the sessions of all projects together.
// Data is nil while that is not worth it. Listings work without the file.
func Catalog() (path string, data []byte) { return codex.Catalog() }
