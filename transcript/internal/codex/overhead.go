package codex

import (
	"strings"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// OverheadPart implements row.Extras.
func (Client) OverheadPart(r *row.Row) row.Category {
	switch {
	case r.Label == interrupted, r.Label == baseIsMissing, row.Estimated(r) == 0:
		return ""
	case row.HasAnyPrefix(r.Label, []string{"# AGENTS.md", "<user_instructions>"}):
		return row.AgentsPart
	case strings.HasPrefix(r.Label, "<skill"):
		return row.SkillsPart
	case row.HasAnyPrefix(r.Label, []string{"<tools>", "<apps_", "<plugins_", "<recommended_plugins>"}):
		return row.ToolsPart
	}
	return row.SystemPromptPart
}

// RecordedPrompt implements row.Extras. The newest versions list the tools, and give the
// system prompt as a message, which has a row. Older ones have it only in their first record.
func (Client) RecordedPrompt(file *lines.File) (systemPrompt, tools int) {
	for _, line := range lines.Forward(file, 0, min(file.Size, lines.LongestHead)) {
		if o := openingOf(line); isOneOf(o.kind, "session_meta") && systemPrompt == 0 {
			systemPrompt = tokensAt(cursorAt(line), "payload", "base_instructions", "text")
		} else if isOneOf(o.payload, "additional_tools") {
			return 0, tokensAt(cursorAt(line), "payload", "tools")
		}
	}
	return systemPrompt, 0
}

// tokensAt estimates the value at a path of names.
func tokensAt(c *jsonscan.Cursor, path ...string) (tokens int) {
	if len(path) == 0 {
		return int(row.TokensIn(c.DecodedSize(), row.BytesPerToken))
	}
	for name := range c.Members() {
		if string(name) == path[0] {
			tokens = tokensAt(c, path[1:]...)
		}
	}
	return tokens
}
