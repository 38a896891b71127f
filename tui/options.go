package tui

import (
	"clamp/compactgen/session"
	"clamp/transcript"
)

// Options are how the app was asked for.
type Options struct {
	Workspace   *session.Workspace
	Path        string // the transcript to open; if empty, Dir decides
	Dir         string
	AlwaysPick  bool
	NoTmux      bool
	HooksActive func(project string) bool
	// ClientHooked, if set, answers in place of HooksActive, which cannot tell one client from another.
	ClientHooked func(client transcript.Client, project string) bool
	Guide        Guide // nil outside the demo
}

// hooked reports whether a client runs clamp's hooks in a project.
func (o Options) hooked(client transcript.Client, project string) bool {
	if o.ClientHooked == nil {
		return o.HooksActive(project)
	}
	return o.ClientHooked(client, project)
}

// Guide stands in for Claude Code in the demo.
type Guide interface {
	// Narration is a line on what is happening.
	Narration() string
	// Compact takes the instruction, in place of the clipboard and tmux.
	Compact(instruction string)
}
