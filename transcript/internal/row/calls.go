package row

import (
	"strings"

	"clamp/transcript/plain"
)

// onlyLooks goes by the verbs in an MCP tool's own name.
var onlyLooks = plain.Pattern(`(?i)^mcp__.*__(?:.*[_-])?(?:get|list|search|read|query|fetch|find|resolve|view|snapshot|screenshot)`)

// IsRequest reports whether a row is the call of an MCP tool that may change something.
func IsRequest(r *Row) bool { return r.Category() == MCP && !onlyLooks().MatchString(r.Source) }

// HasAnyPrefix reports whether a text opens in one of the ways that a client is known to word something.
func HasAnyPrefix(text string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
