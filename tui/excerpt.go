package tui

import (
	"fmt"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/tui/internal/render"
)

// excerpt lets the user choose lines of a row's text.
type excerpt struct {
	list
	a      *app
	doc    *render.Document
	anchor int
	done   func(text string)
}

func newExcerpt(a *app, doc *render.Document, place int, done func(string)) *excerpt {
	line := doc.LineAt(place)
	return &excerpt{list{count: doc.LineCount(), cursor: line, top: line}, a, doc, noRange, done}
}

func (e *excerpt) keys() []binding {
	return append(moveKeys(e),
		binding{on("v", " "), "v", "", "range", just(func() { e.anchor = toggled(e.anchor, e.cursor) })},
		binding{on("x"), "x", "", "whole text", just(func() { e.finish("") })},
		binding{on("enter"), "Enter", "", "keep", just(e.keep)},
		binding{on("esc", "q"), "Esc", "", "cancel", just(e.a.closeDialog)},
	)
}

func (e *excerpt) keep() {
	first, last := e.between(e.anchor)
	end := len(e.doc.Text())
	if last+1 < e.count {
		end = e.doc.LineStart(last+1) - 1
	}
	if text, err := session.Lines(e.doc.Text()[e.doc.LineStart(first):end], fmt.Sprintf("1-%d", last-first+1)); !e.a.failed(err) {
		e.finish(text)
	}
}

func (e *excerpt) finish(text string) {
	e.a.closeDialog()
	e.done(text)
}

func (e *excerpt) press(key tea.KeyMsg) tea.Cmd { return dispatch(key, e.keys()) }

func (e *excerpt) footer(width int) []string { return []string{e.a.hints(width, e.keys())} }

func (e *excerpt) body(width, height int) []string {
	a, digits := e.a, len(strconv.Itoa(e.count))
	first, last := e.between(e.anchor)
	lines := e.draw(height-1, func(i int) (lines []string) {
		number, ink, mark := strconv.Itoa(i+1), render.Faint, " "
		if i >= first && i <= last {
			ink, mark = render.Selected, a.In(render.Cyan, "▌")
		}
		for _, row := range e.doc.DrawLine(a.Palette, i, width-digits-3, height-1) {
			lines, number = append(lines, mark+a.In(ink, render.Right(number, digits))+" "+row.Text), ""
		}
		return lines
	})
	return append([]string{a.Rule(a.In(render.Bold, fmt.Sprintf("Excerpt · lines %d-%d", first+1, last+1)), width)}, lines...)
}
