package tui

import "clamp/compactgen/session"

// Options are how the app was asked for.
type Options struct {
	Workspace   *session.Workspace
	Path        string // the transcript to open; if empty, Dir decides
	Dir         string
	AlwaysPick  bool
	NoTmux      bool
	HooksActive func(project string) bool
	Guide       Guide // nil outside the demo
}

// Guide stands in for Claude Code in the demo.
type Guide interface {
	// Narration is a line on what is happening.
	Narration() string
	// Compact takes the instruction, in place of the clipboard and tmux.
	Compact(instruction string)
}
