package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"clamp/compactgen"
	"clamp/compactgen/deliver"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// composer shows the instruction, copies it, and offers the panes to send it to.
type composer struct {
	reader
	a           *app
	instruction string
	advice      string
	courier     deliver.Courier // has no server where only the clipboard is used
	targets     []deliver.Target
	panes       list
	listed      bool
	sendOnList  bool // Enter came before the panes did
	editor      *textarea.Model
}

func (a *app) compose() tea.Cmd {
	c := &composer{a: a, courier: deliver.Courier{Dirs: a.w.Dirs, Transcript: a.tab.Index.Path}}
	if !a.NoTmux {
		c.courier.Server = a.server
	}
	instruction := a.tab.Instruction()
	if instruction == "" {
		a.warn("There is no /compact to send; " + a.tab.WhyNoInstruction() + ".")
		return nil
	}
	if edited := a.tab.edited; edited.from == instruction {
		instruction = edited.to
	}
	a.dialog = c
	return tea.Batch(c.use(instruction), c.refresh())
}

func (c *composer) use(instruction string) tea.Cmd {
	a := c.a
	c.instruction, c.reader = instruction, reader{doc: render.TextDocument(compactgen.Command + instruction)}
	if a.Guide != nil {
		c.advice = "Outside the demo, this is also copied, and can be sent to Claude Code's tmux pane."
		return nil
	}
	c.advice = "Copying…"
	clipboard := deliver.Clipboard{Getenv: a.w.Getenv, Terminal: a.terminal}
	byHook := a.tab.Steers(instruction) && a.HooksActive(a.tab.project)
	return func() tea.Msg {
		copied := clipboard.Copy(instruction, byHook)
		return step(just(func() { c.advice = copied.Advice }))
	}
}

// refresh looks at the panes again, so that their states stay current.
func (c *composer) refresh() tea.Cmd {
	if c.courier.Server == nil {
		return nil
	}
	return func() tea.Msg {
		targets, err := c.courier.Targets()
		return step(func() tea.Cmd {
			if c.a.dialog != c || c.a.failed(err) {
				return nil
			}
			chosen := 0
			if len(c.targets) > 0 {
				chosen = slices.IndexFunc(targets, func(t deliver.Target) bool { return t.ID == c.targets[c.panes.cursor].ID })
			}
			c.targets, c.listed, c.panes.count = targets, true, len(targets)
			if c.panes.moveTo(chosen); c.sendOnList {
				return c.send()
			}
			return nil
		})
	}
}

func (c *composer) keys() []binding {
	if c.editor != nil {
		return []binding{
			{on("enter"), "Enter", "", "done", c.finishEditing},
			{on("esc"), "Esc", "", "discard the edit", just(func() { c.editor = nil })},
		}
	}
	moves, enter, arrows := mover(c), "close", "scroll"
	if c.a.Guide != nil {
		enter = "compact"
	} else if c.courier.Server != nil {
		moves, enter, arrows = &c.panes, "send", "pane"
	}
	return append(moveKeys(moves),
		binding{on("e"), "e", "", "edit", just(c.edit)},
		binding{show: "↑↓", hint: arrows},
		binding{keys: on("J"), do: just(func() { c.by(c.page()) })},
		binding{keys: on("K"), do: just(func() { c.by(-c.page()) })},
		binding{on("enter"), "Enter", "", enter, c.send},
		binding{on("esc", "q"), "Esc", "", "back", just(c.a.closeDialog)},
	)
}

func (c *composer) press(key tea.KeyMsg) tea.Cmd {
	if c.editor != nil && key.Type != tea.KeyEnter && key.Type != tea.KeyEsc {
		*c.editor, _ = c.editor.Update(safeKey(key))
		return nil
	}
	return dispatch(key, c.keys())
}

func (c *composer) edit() {
	if c.a.bare {
		c.a.warn("Leave bare mode to edit the text.")
		return
	}
	editor := textarea.New()
	editor.Prompt, editor.ShowLineNumbers, editor.MaxHeight, editor.MaxWidth = " ", false, 0, 0
	editor.FocusedStyle = textarea.Style{Base: lipgloss.NewStyle()}
	editor.KeyMap.Paste.SetEnabled(false)
	editor.Cursor.SetMode(cursor.CursorStatic)
	editor.SetWidth(c.a.width - 1)
	editor.SetValue(c.instruction)
	editor.CursorStart()
	editor.Focus()
	c.editor = &editor
}

func (c *composer) finishEditing() tea.Cmd {
	edited := &c.a.tab.edited
	edited.from = c.a.tab.Instruction()
	edited.to, c.editor = cmp.Or(plain.Line(c.editor.Value()), edited.from), nil
	return c.use(edited.to)
}

func (c *composer) footer(width int) []string { return []string{c.a.hints(width, c.keys())} }

func (c *composer) body(width, height int) []string {
	a := c.a
	if c.editor != nil {
		c.editor.SetWidth(width - 1)
		c.editor.SetHeight(height - 1)
		return append([]string{a.Rule(a.In(render.Bold, "Edit what follows /compact"), width)}, strings.Split(c.editor.View(), "\n")...)
	}
	below := append([]string{""}, a.wrapped(render.Cyan, c.advice, width)...)
	if c.courier.Server != nil {
		const mostPanes = 4
		below = append(append(below, a.Rule(a.In(render.Bold, "Send to"), width)), c.panes.draw(mostPanes, c.target)...)
		if c.listed && len(c.targets) == 0 {
			below = append(below, a.In(render.Faint, " There is no other tmux pane."))
		}
	}
	room := max(1, height-1-len(below))
	text := []string{a.In(render.Faint, " "+hiddenText)}
	if !a.bare {
		text = c.draw(a, width, room, "")
	}
	facts := fmt.Sprintf(" · %d characters%s", plain.Units(compactgen.Command+c.instruction), c.position())
	if edited := a.tab.edited; edited.to == c.instruction && edited.to != edited.from {
		facts = " · edited" + facts
	}
	if c.more {
		facts += " (J K)"
	}
	return slices.Concat([]string{a.Rule(a.In(render.Bold, "Instruction")+a.In(render.Faint, facts), width)}, render.Height(text, room), below)
}

func (c *composer) target(i int) []string {
	a, t := c.a, c.targets[i]
	mark, ink, name := " ", render.Yellow, t.ID+a.unlessBare(" "+render.Cut(plain.Line(t.Command), 10), "")
	if i == c.panes.cursor {
		mark = a.In(render.Cyan, "▌")
	}
	switch {
	case t.Verdict.Sendable():
		ink = render.Green
	case t.Verdict == deliver.NotClaude:
		ink = render.Faint
	}
	if t.Ours {
		name = t.ID + " this session"
	}
	line := mark + render.Fit(name, 17) + a.In(ink, string(t.Verdict))
	if a.width >= 80 {
		line = render.Spread(line, a.In(render.Faint, a.unlessBare(render.Cut(plain.Line(t.Place), 18), "")+" "), a.width)
	}
	return []string{line}
}
