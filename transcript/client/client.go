// Package client tells which sessions are running, their settings, and from those, when they will compact.
package client

import (
	"clamp/transcript/internal/claude/instance"
	"clamp/transcript/internal/index"
)

// Process is a running Claude Code, as it describes itself.
type Process = instance.Process

// Settings are the client's settings that bear on clamp.
type Settings = instance.Settings

// Variables are what moves the compaction point for one launch of the client:
// its environment variables, and its flags.
type Variables = instance.Variables

// Clues are what has been seen of a session's limits. They are stored, so that
// a hook can use what the app saw, and the other way round.
type Clues = instance.Clues

// WithGlance adds to some clues what the ends of a transcript tell.
func WithGlance(c Clues, g index.Glance) Clues { return instance.WithGlance(c, g) }

// Facts are all that decides a limit.
type Facts = instance.Facts

// Limit is a session's window, and the size at which it compacts by itself.
type Limit = instance.Limit

// Source says how a limit is known.
type Source = instance.Source

// The sources, the strongest first.
const (
	FromTranscript = instance.FromTranscript
	FromOverride   = instance.FromOverride
	FromPlugin     = instance.FromPlugin
	FromVariable   = instance.FromVariable
	FromFlag       = instance.FromFlag
	FromSettings   = instance.FromSettings
	FromCompaction = instance.FromCompaction
	FromStatusLine = instance.FromStatusLine
	FromUsage      = instance.FromUsage
	Assumed        = instance.Assumed
)

// SmallestWindow is the least that an override can be.
const SmallestWindow = instance.SmallestWindow

// Running lists the clients that are alive. A killed one leaves its file behind.
func Running(claudeDir string) []Process { return instance.Running(claudeDir) }

// SettingsFiles lists the files that apply in a project, the weakest first.
func SettingsFiles(claudeDir, project string) []string {
	return instance.SettingsFiles(claudeDir, project)
}

// ReadSettings merges settings files, each over the one before. Like the client,
// it goes on without a file that it cannot read.
func ReadSettings(files ...string) Settings { return instance.ReadSettings(files...) }

// ReadVariables reads them from an environment. The flags are those of the
// process that CLAUDE_PID names, as it does for a hook.
func ReadVariables(getenv func(string) string) Variables { return instance.ReadVariables(getenv) }
