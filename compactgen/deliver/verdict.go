// Package deliver gets a /compact to Claude Code, by its tmux pane or by the clipboard.
package deliver

import (
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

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
)

// Sendable reports whether Send would go ahead.
func (v Verdict) Sendable() bool { return v == Ready || v == Draft }

// sight is all that is known of a pane at one moment.
type sight struct {
	pane    tmux.Pane
	screen  string          // with colour codes
	process *client.Process // nil if no client has registered in the pane
	vim     bool
}

// The prompt is followed by a no-break space, unlike the "❯" of menus and history.
const (
	prompt      = "❯\u00a0"
	promptWidth = 2
)

// box is the client's input box.
type box struct {
	text     string // with its prompt, if that has not scrolled away
	hint     bool   // the text is dim: a suggestion, not input
	atStart  bool   // the cursor is before the first character
	footer   string
	headline string // the line above
}

var dim = regexp.MustCompile(`\x1b\[(?:0;)?2m`)

// box finds the box between the last two rules, provided that the cursor is in it.
func (s sight) box() (b box, found bool) {
	coloured := strings.Split(s.screen, "\n")
	lines := strings.Split(ansi.Strip(s.screen), "\n")
	var rules []int
	for i, line := range lines {
		// The upper rule may hold the session's name, and in a narrow pane little else.
		if strings.HasPrefix(line, "───") || (strings.HasPrefix(line, "─") && strings.HasSuffix(strings.TrimSpace(line), "─")) {
			rules = append(rules, i)
		}
	}
	if len(rules) < 2 || len(lines) != len(coloured) {
		return b, false
	}
	top := rules[len(rules)-2]
	bottom := rules[len(rules)-1]
	if s.pane.CursorY <= top || s.pane.CursorY >= bottom {
		return b, false
	}
	return box{
		text:     strings.Join(lines[top+1:bottom], "\n"),
		hint:     dim.MatchString(coloured[top+1]) && !strings.Contains(lines[top+1], "[Pasted text") && !strings.Contains(lines[top+1], "[Image"),
		atStart:  s.pane.CursorY == top+1 && s.pane.CursorX == promptWidth,
		footer:   strings.Join(lines[bottom+1:], "\n"),
		headline: lines[max(0, top-1)],
	}, true
}

// typed is the box's content without its prompt or any white space, which wrapping changes.
func (b box) typed() string { return squash(strings.TrimPrefix(b.text, "❯")) }

func squash(text string) string { return strings.Join(strings.Fields(text), "") }

func (b box) empty() bool { return b.atStart && (b.hint || b.typed() == "") }

// mayBeClient admits clients too old to register themselves.
func mayBeClient(pane tmux.Pane) bool {
	return slices.Contains([]string{"claude", "node"}, pane.Command)
}

func (s sight) verdict(session string) Verdict {
	b, hasBox := s.box()
	status := ""
	if s.process != nil {
		status = s.process.Status
	}
	switch {
	case s.process == nil && (!mayBeClient(s.pane) || !hasBox):
		return NotClaude
	case s.process != nil && s.process.Session != session:
		return OtherSession
	case s.pane.InMode:
		return CopyMode
	case s.pane.Mirrored:
		return Mirrored
	case status == "waiting":
		return Dialog
	case status != "idle" && status != "", strings.Contains(b.footer+b.headline, "esc to interrupt"):
		return Busy
	case strings.Contains(b.footer, "◯ main"): // the box would message the subagent
		return InSubagent
	case hasBox && strings.HasPrefix(b.text, "!"):
		return ShellMode
	case !hasBox || (!strings.HasPrefix(b.text, prompt) && strings.TrimSpace(b.text) != "❯"):
		return NoBox
	case s.vim && !strings.Contains(b.footer, "-- INSERT --"):
		return VimNormal
	case b.empty():
		return Ready
	// A second stash would replace the first. And with no status to go by, a draft may be hiding a dialog.
	case strings.Contains(b.headline+b.footer, "stashed"), status == "":
		return StuckDraft
	}
	return Draft
}
