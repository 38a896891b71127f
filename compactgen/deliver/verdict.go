// Package deliver gets a /compact to Claude Code, by its tmux pane or by the clipboard.
package deliver

import (
	"slices"
	"strings"

	"clamp/tmux"
	"clamp/transcript/client"
)

// Verdict says whether a pane may be typed into, and if not, why.
type Verdict string

// The verdicts.
const (
	Ready        Verdict = "idle"
	Draft        Verdict = "idle; your draft is kept"
	Busy         Verdict = "busy"
	NotClaude    Verdict = "not Claude Code"
	OtherSession Verdict = "runs another session"
	Dialog       Verdict = "a dialog is open; answer it first"
	ShellMode    Verdict = "in ! shell mode; leave it first"
	InSubagent   Verdict = "shows a subagent; go back to main first"
	VimNormal    Verdict = "in vim normal mode; press i there first"
	CopyMode     Verdict = "in tmux copy mode; leave it first"
	Mirrored     Verdict = "synchronize-panes is on; turn it off first"
	NoBox        Verdict = "its input box is not showing"
	StuckDraft   Verdict = "its draft cannot be stashed; clear it first"

	noStashKey  Verdict = "keybindings.json leaves no key to stash its draft; clear it first"
	noSubmitKey Verdict = "keybindings.json is broken, or has no submit key that clamp can press"
)

// Sendable reports whether Send would go ahead.
func (v Verdict) Sendable() bool { return v == Ready || v == Draft }

// paneState is all that is known of a pane at one moment.
type paneState struct {
	pane    tmux.Pane
	screen  string          // with colour codes
	process *client.Process // nil if no client has registered in the pane

	// From the user's settings.
	vim       bool
	vimHidden bool // the screen does not show vim's mode
	keys      keyMap
}

// mayBeClient admits clients too old to register themselves.
func mayBeClient(pane tmux.Pane) bool {
	return slices.Contains([]string{"claude", "node"}, pane.Command)
}

// What the client says of itself. One that is too old says nothing.
const (
	statusIdle    = "idle"
	statusShell   = "shell" // idle, with a command running in the background
	statusWaiting = "waiting"
)

func isIdle(status string) bool { return status == statusIdle || status == statusShell }

func (s paneState) status() string {
	if s.process == nil {
		return ""
	}
	return s.process.Status
}

func (s paneState) busy() bool {
	b, _ := s.inputBox()
	saysSo := s.status() != "" && !isIdle(s.status())
	return saysSo || strings.Contains(b.footer+b.headline, "esc to interrupt")
}

// verdict adds the user's settings to what the screen says.
func (s paneState) verdict(session string) Verdict {
	verdict := s.screenVerdict(session)
	b, _ := s.inputBox()
	switch {
	case !verdict.Sendable():
		return verdict
	case s.keys.submit == nil:
		return noSubmitKey
	case s.vim && !s.vimHidden && !strings.Contains(b.footer, "-- INSERT --"):
		return VimNormal
	case verdict == Draft && s.keys.stash == nil:
		return noStashKey
	}
	return verdict
}

func (s paneState) screenVerdict(session string) Verdict {
	b, hasBox := s.inputBox()
	looksLikeClient := mayBeClient(s.pane) && hasBox
	switch {
	case s.process == nil && !looksLikeClient:
		return NotClaude
	case s.process != nil && s.process.Session != session:
		return OtherSession
	case s.pane.InMode:
		return CopyMode
	case s.pane.Mirrored:
		return Mirrored
	case s.status() == statusWaiting:
		return Dialog
	case s.busy():
		return Busy
	case strings.Contains(b.footer, "◯ main"): // the box would message the subagent
		return InSubagent
	case strings.HasPrefix(b.text, "!"):
		return ShellMode
	case !b.forPrompts():
		return NoBox
	case b.empty():
		return Ready
	// A second stash would replace the first. And with no status to go by, a draft may be hiding a dialog.
	case b.hasStash(), s.status() == "":
		return StuckDraft
	}
	return Draft
}
