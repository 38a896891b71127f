package transcript

import "clamp/transcript/internal/claude"

// LegacyTurn is a line as clamp-cc, the tool that clamp replaces, identifies it.
type LegacyTurn = claude.LegacyTurn

// LegacyTurns lists a transcript's lines in clamp-cc's order, so that the
// position in the result is its turn index.
func LegacyTurns(path string) ([]LegacyTurn, error) { return claude.LegacyTurns(path) }

// ProjectsDir is where Claude Code keeps transcripts, given its own folder.
func ProjectsDir(claudeDir string) string { return claude.ProjectsDir(claudeDir) }

// FolderName is the name that Claude Code gives a project's folder. It cannot be reversed.
func FolderName(project string) string { return claude.FolderName(project) }

// Older reports whether a client version comes before another. An unknown version is old.
func Older(version, than string) bool { return claude.Older(version, than) }
