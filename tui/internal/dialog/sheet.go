package dialog

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

type sheet struct {
	widget.Pager
	theme  *widget.Theme
	title  string
	layout func(width int) *render.Document
	width  int // that the document was laid out for
}

// Read shows a document, which is laid out anew for each width. It has no result.
func Read(theme *widget.Theme, title string, layout func(width int) *render.Document) Open {
	return Open{Dialog: &sheet{theme: theme, title: title, layout: layout}}
}

// ReadText shows a text of the user's, which bare mode hides.
func ReadText(theme *widget.Theme, title, text string) Open {
	return Read(theme, title, func(int) *render.Document {
		return render.TextDocument(theme.UnlessBare(text, widget.HiddenText))
	})
}

func (s *sheet) keys() widget.KeyMap {
	return append(widget.MoveKeys(s), widget.KeyMap{
		{Label: "↑↓", Hint: "scroll"},
		{Keys: "space", Do: action.Just(func() { s.MoveBy(s.PageSize()) })},
		{Keys: "esc q ? enter w", Label: "Esc", Hint: "close", Do: cancel},
	}...)
}

func (s *sheet) Press(key tea.KeyMsg) action.Action { return s.keys().Press(key) }

func (s *sheet) Scroll(lines int) { s.MoveBy(lines) }

func (s *sheet) Footer(width int) []string { return []string{s.theme.Hints(width, s.keys())} }

func (s *sheet) Body(width, height int) []string {
	return s.theme.Frame(width, height, func(in widget.Area) widget.Panel {
		if s.width != in.Width {
			s.width = in.Width
			s.Pager = widget.Pager{Doc: s.layout(in.Width - 2)}
		}
		lines := s.Draw(s.theme, in.Width, in.Height, "")
		return widget.Panel{Title: s.theme.Title(s.title, ""), Status: strings.TrimPrefix(s.Position(), " · "), Lines: lines}
	})
}
