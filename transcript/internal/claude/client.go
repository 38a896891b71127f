// Package claude knows Claude Code's records, folders and limits. No other package does.
package claude

import (
	"os"
	"path/filepath"
	"strings"

	"clamp/transcript/internal/row"
)

// Client reads Claude Code's transcripts.
type Client struct{ row.Plain }

// Facts implements row.Client.
func (Client) Facts() row.Facts {
	return row.Facts{
		Name:            "claude",
		Title:           "Claude Code",
		Agent:           row.SourceClaude,
		ResumeArgument:  "--resume",
		FolderVariable:  "CLAUDE_CONFIG_DIR",
		SessionVariable: "CLAUDE_CODE_SESSION_ID",
		Steerable:       true,
		LoadsRules:      true,
	}
}

// Owns implements row.Client. Users copy and rename these files freely.
func (Client) Owns(string) bool { return true }

// SessionID implements row.Client.
func (Client) SessionID(path string) string { return idOf(path) }

func idOf(path string) string { return ownFolder(filepath.Base(path)) }

// ownFolder is where a session keeps its subagents and its large results.
func ownFolder(path string) string { return strings.TrimSuffix(path, ".jsonl") }

// WorktreeOwner implements row.Extras.
func (Client) WorktreeOwner(dir string) string {
	owner, _, _ := strings.Cut(dir, filepath.FromSlash("/.claude/worktrees/"))
	return owner
}

// StoredTitle implements row.Extras.
func (Client) StoredTitle(path string) string {
	data, err := os.ReadFile(filepath.Join(ownFolder(path), "custom-title.json"))
	if err != nil {
		return ""
	}
	return newCursor(data).Field("customTitle")
}
