package deliver

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"clamp/transcript/plain"
)

// The prompt is followed by a no-break space, unlike the "❯" of menus and history.
const (
	prompt      = "❯\u00a0"
	promptWidth = 2
)

// inputBox is the client's input box.
type inputBox struct {
	text     string // with its prompt, if that has not scrolled away
	hint     bool   // the text is dim: a suggestion, not input
	atStart  bool   // the cursor is before the first character
	footer   string
	headline string // the line above
}

var dim = plain.Pattern(`\x1b\[(?:0;)?2m`)

// inputBox finds the box between the last two rules, provided that the cursor is in it.
func (s paneState) inputBox() (b inputBox, found bool) {
	coloured := strings.Split(s.screen, "\n")
	lines := strings.Split(ansi.Strip(s.screen), "\n")
	var rules []int
	for i, line := range lines {
		// The upper rule may hold the session's name, and in a narrow pane little else.
		named := strings.HasPrefix(line, "─") && strings.HasSuffix(strings.TrimSpace(line), "─")
		if named || strings.HasPrefix(line, "───") {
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
	return inputBox{
		text:     strings.Join(lines[top+1:bottom], "\n"),
		hint:     dim().MatchString(coloured[top+1]) && !strings.Contains(lines[top+1], "[Pasted text") && !strings.Contains(lines[top+1], "[Image"),
		atStart:  s.pane.CursorY == top+1 && s.pane.CursorX == promptWidth,
		footer:   strings.Join(lines[bottom+1:], "\n"),
		headline: lines[max(0, top-1)],
	}, true
}

// typed is the box's content without its prompt or any white space, which wrapping changes.
func (b inputBox) typed() string { return squash(strings.TrimPrefix(b.text, "❯")) }

func squash(text string) string { return strings.Join(strings.Fields(text), "") }

func (b inputBox) empty() bool {
	blank := b.hint || b.typed() == ""
	return b.atStart && blank
}

// forPrompts tells the session's own box from a menu, and from the box of the list of agents.
func (b inputBox) forPrompts() bool {
	if b.hint && strings.Contains(b.text, "describe a task") {
		return false
	}
	return strings.HasPrefix(b.text, prompt) || strings.TrimSpace(b.text) == "❯"
}

func (b inputBox) hasStash() bool {
	return strings.Contains(strings.ToLower(b.headline+b.footer), "stashed")
}
