package dialog

import (
	"cmp"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen"
	"clamp/compactgen/deliver"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// Draft is the user's last edit of an instruction. It holds until the tags give another instruction.
type Draft struct{ from, to string }

// CompactOptions are what the Compact dialog works with.
type CompactOptions struct {
	Theme       *widget.Theme
	Instruction string // as the tags give it
	Draft       *Draft
	// Copy returns the work that copies an instruction, which in turn returns advice. It is nil in the demo.
	Copy func(instruction string) func() string
	// Panes lists where it could be sent. It is nil without tmux.
	Panes func() ([]deliver.Target, error)
}

// Send is the result of the Compact dialog.
type Send struct {
	action.Marker
	Instruction string
	Pane        string // empty in the demo
	Dialog      Dialog // to open again if the pane refuses
}

type compact struct {
	widget.Pager
	CompactOptions
	text       string // the instruction, with any edit
	advice     string
	panes      paneList
	wantsPanes bool // Enter came before the list of panes
	editor     *widget.Editor
}

// Compact shows the instruction for /compact, copies it, and offers the panes to send it to.
func Compact(options CompactOptions) action.Action {
	c := &compact{CompactOptions: options}
	text := options.Instruction
	if options.Draft.from == text {
		text = options.Draft.to
	}
	return action.Batch{Open{Dialog: c}, c.use(text), c.Poll()}
}

func (c *compact) use(text string) action.Action {
	c.text = text
	c.Pager = widget.Pager{Doc: render.TextDocument(compactgen.Command + text)}
	if c.Copy == nil {
		c.advice = "Outside the demo, this is also copied, and can be sent to Claude Code's tmux pane."
		return nil
	}
	c.advice = "Copying…"
	work := c.Copy(text)
	return action.Background(func() action.Func {
		advice := work()
		return action.Just(func() { c.advice = advice })
	})
}

// Poll looks at the panes again, so that their states stay current.
func (c *compact) Poll() action.Action {
	if c.Panes == nil {
		return nil
	}
	return action.Background(func() action.Func {
		targets, err := c.Panes()
		return func() action.Action {
			if err != nil {
				return action.Fail(err)
			}
			c.panes.set(targets)
			if c.wantsPanes {
				return c.send()
			}
			return nil
		}
	})
}

func (c *compact) send() action.Action {
	c.wantsPanes = false
	switch {
	case c.Copy == nil:
		return Close{Result: Send{Instruction: c.text}}
	case c.Panes == nil:
		return Close{}
	case !c.panes.known:
		c.wantsPanes = true
		return nil
	case c.panes.Count == 0:
		return action.Warn("There is no other tmux pane. Paste it instead.")
	}
	return Close{Result: Send{Instruction: c.text, Pane: c.panes.chosen(), Dialog: c}}
}

func (c *compact) keys() widget.KeyMap {
	if c.editor != nil {
		return widget.KeyMap{
			{Keys: "enter", Label: "Enter", Hint: "done", Do: c.finishEditing},
			{Keys: "esc", Label: "Esc", Hint: "discard the edit", Do: action.Just(func() { c.editor = nil })},
		}
	}
	var mover widget.Mover = c
	enter := "close"
	arrows := "scroll"
	switch {
	case c.Copy == nil:
		enter = "compact"
	case c.Panes != nil:
		mover = &c.panes
		enter = "send"
		arrows = "pane"
	}
	return append(widget.MoveKeys(mover), widget.KeyMap{
		{Keys: "e", Label: "e", Hint: "edit", Do: c.edit},
		{Label: "↑↓", Hint: arrows},
		{Keys: "J", Do: action.Just(func() { c.MoveBy(c.PageSize()) })},
		{Keys: "K", Do: action.Just(func() { c.MoveBy(-c.PageSize()) })},
		{Keys: "enter", Label: "Enter", Hint: enter, Do: c.send},
		{Keys: "esc q", Label: "Esc", Hint: "back", Do: cancel},
	}...)
}

func (c *compact) Press(key tea.KeyMsg) action.Action {
	c.wantsPanes = false // any later key takes an early Enter back
	keys := c.keys()
	if c.editor != nil && !keys.Has(key) {
		c.editor.Press(key)
		return nil
	}
	return keys.Press(key)
}

func (c *compact) edit() action.Action {
	if c.Theme.Bare {
		return action.Warn("Leave bare mode to edit the text.")
	}
	c.editor = widget.NewEditor(c.text)
	return nil
}

func (c *compact) finishEditing() action.Action {
	text := cmp.Or(plain.Line(c.editor.Value()), c.Instruction)
	*c.Draft = Draft{from: c.Instruction, to: text}
	c.editor = nil
	return c.use(text)
}

func (c *compact) Footer(width int) []string { return []string{c.Theme.Hints(width, c.keys())} }

func (c *compact) Body(width, height int) []string {
	theme := c.Theme
	if c.editor != nil {
		return append([]string{theme.Rule(theme.In(render.Bold, "Edit what follows /compact"), width)}, c.editor.Draw(width, height-1)...)
	}
	below := append([]string{""}, theme.Paragraph(render.Cyan, c.advice, width)...)
	if c.Panes != nil {
		below = append(below, c.panes.draw(theme, width)...)
	}
	room := max(1, height-1-len(below))
	text := []string{theme.In(render.Faint, " "+widget.HiddenText)}
	if !theme.Bare {
		text = c.Draw(theme, width, room, "")
	}
	facts := fmt.Sprintf(" · %d characters%s", plain.Units(compactgen.Command+c.text), c.Position())
	if c.text != c.Instruction {
		facts = " · edited" + facts
	}
	if c.HasMore() {
		facts += " (J K)"
	}
	return slices.Concat([]string{theme.Rule(theme.Title("Instruction", facts), width)}, render.Height(text, room), below)
}
