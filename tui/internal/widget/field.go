package widget

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textarea"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// safeKey keeps what is pasted from reaching the screen as anything but text.
func safeKey(key tea.KeyMsg) tea.KeyMsg {
	key.Runes = []rune(plain.Text(string(key.Runes)))
	return key
}

// Field is a text input of one line.
type Field struct{ textinput.Model }

// NewField starts with the cursor after text.
func NewField(text string) Field {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // the terminal's own paste needs no clipboard program
	input.Cursor.SetMode(cursor.CursorStatic)
	input.SetValue(text)
	input.Focus()
	return Field{Model: input}
}

// Press types or edits.
func (f *Field) Press(key tea.KeyMsg) { f.Model, _ = f.Update(safeKey(key)) }

// Draw shows the text around the cursor.
func (f *Field) Draw(theme *Theme, width int) string {
	runes := []rune(f.Value() + " ")
	if theme.Bare {
		runes = []rune(strings.Repeat("*", len(runes)-1) + " ")
	}
	width = max(1, width)
	at := f.Position()
	before := string(runes[max(0, at-width):at])
	if render.Width(before) > width-2 {
		before = render.FitEnd(before, width-2)
	}
	after := string(runes[at+1 : min(len(runes), at+width)])
	return before + theme.In(render.Selected, string(runes[at])) + after
}

// Editor is a text input of several lines. It does not hide its text in bare mode.
type Editor struct{ textarea.Model }

// NewEditor starts with the cursor before the last line of text.
func NewEditor(text string) *Editor {
	area := textarea.New()
	area.Prompt = " "
	area.ShowLineNumbers = false
	area.MaxHeight = 0
	area.MaxWidth = 0
	area.FocusedStyle = textarea.Style{Base: lipgloss.NewStyle()}
	area.KeyMap.Paste.SetEnabled(false)
	area.Cursor.SetMode(cursor.CursorStatic)
	area.SetValue(text)
	area.CursorStart()
	area.Focus()
	return &Editor{Model: area}
}

// Press types or edits.
func (e *Editor) Press(key tea.KeyMsg) { e.Model, _ = e.Update(safeKey(key)) }

// Draw shows the text around the cursor.
func (e *Editor) Draw(width, height int) []string {
	e.SetWidth(width - 1)
	e.SetHeight(height)
	return strings.Split(e.View(), "\n")
}
