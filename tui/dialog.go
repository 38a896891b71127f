package tui

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// dialog takes the keys until it closes itself.
type dialog interface {
	press(key tea.KeyMsg) tea.Cmd
	footer(width int) []string
}

// page is a dialog that also covers the view.
type page interface {
	dialog
	body(width, height int) []string
}

func (a *app) closeDialog() { a.dialog = nil }

// question goes ahead on y or Enter, and closes on any other key.
type question struct {
	a    *app
	text string
	yes  func() tea.Cmd
}

func (q *question) press(key tea.KeyMsg) tea.Cmd {
	q.a.closeDialog()
	return dispatch(key, []binding{{keys: on("y", "Y", "enter"), do: q.yes}})
}

func (q *question) footer(width int) []string {
	return q.a.wrapped(render.Bold, q.text+" y/n", width)
}

// field is a one-line text input that draws with the app's palette.
type field struct{ textinput.Model }

func newField(text string) field {
	f := field{textinput.New()}
	f.KeyMap.Paste.SetEnabled(false) // the terminal's own paste needs no clipboard program
	f.Cursor.SetMode(cursor.CursorStatic)
	f.SetValue(text)
	f.Focus()
	return f
}

func (f *field) press(key tea.KeyMsg) { f.Model, _ = f.Update(safeKey(key)) }

// safeKey keeps what is pasted from reaching the screen as anything but text.
func safeKey(key tea.KeyMsg) tea.KeyMsg {
	key.Runes = []rune(plain.Text(string(key.Runes)))
	return key
}

func (f *field) draw(a *app, width int) string {
	runes := []rune(f.Value() + " ")
	if a.bare {
		runes = []rune(strings.Repeat("*", len(runes)-1) + " ")
	}
	at := f.Position()
	before := string(runes[max(0, at-width):at])
	if render.Width(before) > width-2 {
		before = render.FitEnd(before, width-2)
	}
	return before + a.In(render.Selected, string(runes[at])) + string(runes[at+1:min(len(runes), at+width)])
}

// prompt asks for a line of text.
type prompt struct {
	field
	a     *app
	label string
	done  func(text string) step
}

func (a *app) ask(label, text string, done func(string) step) {
	a.dialog = &prompt{newField(text), a, label, done}
}

func (p *prompt) press(key tea.KeyMsg) tea.Cmd {
	switch key.Type {
	case tea.KeyEnter:
		p.a.closeDialog()
		cmd := p.done(p.Value())()
		if p.a.notice.ink == render.Red {
			p.a.dialog = p // what was typed is not lost to an error
		}
		return cmd
	case tea.KeyEsc:
		p.a.closeDialog()
	default:
		p.field.press(key)
	}
	return nil
}

func (p *prompt) footer(width int) []string {
	return []string{" " + p.a.In(render.Bold, p.label) + p.draw(p.a, width-len(p.label)-1)}
}

// sheet shows a text to read.
type sheet struct {
	reader
	a      *app
	title  string
	layout func(width int) *render.Document
}

func (a *app) read(title string, layout func(width int) *render.Document) {
	a.dialog = &sheet{a: a, title: title, layout: layout}
}

func (s *sheet) keys() []binding {
	return append(moveKeys(s),
		binding{show: "↑↓", hint: "scroll"},
		binding{keys: on(" "), do: just(func() { s.by(s.page()) })},
		binding{on("esc", "q", "?", "enter", "w"), "Esc", "", "close", just(s.a.closeDialog)})
}

func (s *sheet) press(key tea.KeyMsg) tea.Cmd { return dispatch(key, s.keys()) }

func (s *sheet) footer(width int) []string { return []string{s.a.hints(width, s.keys())} }

func (s *sheet) body(width, height int) []string {
	if s.doc == nil || s.width != width-2 {
		s.doc, s.top = s.layout(width-2), 0
	}
	lines := s.draw(s.a, width, height-1, "")
	return append([]string{s.a.Rule(s.a.In(render.Bold, s.title)+s.a.In(render.Faint, s.position()), width)}, lines...)
}
