package dialog

import (
	"fmt"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

type excerpt struct {
	widget.List
	theme  *widget.Theme
	doc    *render.Document
	accept Accept
}

// ChooseLines asks for some lines of a document, starting at a line. For the whole text, accept gets "".
func ChooseLines(theme *widget.Theme, doc *render.Document, line int, accept Accept) Open {
	list := widget.List{Count: doc.LineCount(), Cursor: line, Top: line}
	return Open{Dialog: &excerpt{List: list, theme: theme, doc: doc, accept: accept}}
}

func (e *excerpt) keys() widget.KeyMap {
	return append(widget.MoveKeys(e), widget.KeyMap{
		{Keys: "v space", Label: "v", Hint: "range", Do: action.Just(e.ToggleRange)},
		{Keys: "x", Label: "x", Hint: "whole text", Do: func() action.Action { return e.accept.finish("") }},
		{Keys: "enter", Label: "Enter", Hint: "keep", Do: e.keep},
		{Keys: "esc q", Label: "Esc", Hint: "cancel", Do: cancel},
	}...)
}

func (e *excerpt) keep() action.Action {
	first, last := e.Range()
	end := len(e.doc.Text())
	if last+1 < e.Count {
		end = e.doc.LineStart(last+1) - 1
	}
	chosen := e.doc.Text()[e.doc.LineStart(first):end]
	// Lines refuses what the command line would refuse, such as only blank lines.
	text, err := session.Lines(chosen, fmt.Sprintf("1-%d", last-first+1))
	if err != nil {
		return action.Fail(err)
	}
	return e.accept.finish(text)
}

func (e *excerpt) Press(key tea.KeyMsg) action.Action { return e.keys().Press(key) }

func (e *excerpt) Scroll(lines int) { e.MoveBy(lines) }

func (e *excerpt) Footer(width int) []string { return []string{e.theme.Hints(width, e.keys())} }

func (e *excerpt) Body(width, height int) []string {
	first, last := e.Range()
	return e.theme.Frame(width, height, func(in widget.Area) widget.Panel {
		return widget.Panel{
			Title: e.theme.Title("Excerpt", fmt.Sprintf(" · lines %d-%d", first+1, last+1)),
			Lines: e.DrawItems(in.Height, func(i int) []string { return e.item(i, in.Width, in.Height) }),
		}
	})
}

func (e *excerpt) item(i, width, height int) (lines []string) {
	digits := len(strconv.Itoa(e.Count))
	first, last := e.Range()
	selected := i >= first && i <= last
	ink := render.Faint
	if selected {
		ink = render.Selected
	}
	number := strconv.Itoa(i + 1)
	for _, row := range e.doc.DrawLine(e.theme.Palette, i, width-digits-3, height) {
		lines = append(lines, e.theme.CursorMark(selected)+e.theme.In(ink, render.Right(number, digits))+" "+row.Text)
		number = ""
	}
	return lines
}
