package dialog

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// sentenceKeys choose a sentence directly. They leave out the letters that move and leave.
const sentenceKeys = "123456789abcdefghilmnoprstuvwxyz"

type sentenceChoice struct {
	widget.List
	theme     *widget.Theme
	sentences []string
	accept    Accept
}

// ChooseSentence asks for one of some sentences, with the cursor on the likeliest. Each has a key of its own.
func ChooseSentence(theme *widget.Theme, sentences []string, likeliest int, accept Accept) Open {
	const above = 4
	list := widget.List{Count: len(sentences), Cursor: likeliest, Top: max(0, likeliest-above)}
	return Open{Dialog: &sentenceChoice{List: list, theme: theme, sentences: sentences, accept: accept}}
}

func keyOfSentence(i int) string { return string(sentenceKeys[i%len(sentenceKeys)]) }

func (s *sentenceChoice) keys() widget.KeyMap {
	choose := func(i int) action.Func {
		return func() action.Action { return s.accept.finish(s.sentences[i]) }
	}
	keys := widget.MoveKeys(s)
	// The keys repeat down a long text, so they count from the top of the window.
	top := max(0, min(s.Top, s.Count-len(sentenceKeys)))
	for i := top; i < min(s.Count, top+len(sentenceKeys)); i++ {
		keys = append(keys, widget.Binding{Keys: keyOfSentence(i), Do: choose(i)})
	}
	return append(keys, widget.KeyMap{
		{Label: "1-9 a-z", Hint: "pin that one"},
		{Label: "↑↓", Hint: "move"},
		{Keys: "enter", Label: "Enter", Hint: "pin", Do: choose(s.Cursor)},
		{Keys: "esc q", Label: "Esc", Hint: "cancel", Do: cancel},
	}...)
}

func (s *sentenceChoice) Press(key tea.KeyMsg) action.Action { return s.keys().Press(key) }

func (s *sentenceChoice) Scroll(lines int) { s.MoveBy(lines) }

func (s *sentenceChoice) Footer(width int) []string { return []string{s.theme.Hints(width, s.keys())} }

func (s *sentenceChoice) Body(width, height int) []string {
	return s.theme.Frame(width, height, func(in widget.Area) widget.Panel {
		return widget.Panel{
			Title:  s.theme.Title("Pin one sentence", ""),
			Status: s.Place(),
			Lines:  s.DrawItems(min(in.Height, len(sentenceKeys)), func(i int) []string { return s.item(i, in.Width) }),
		}
	})
}

func (s *sentenceChoice) item(i, width int) (lines []string) {
	ink := render.Plain
	if i == s.Cursor {
		ink = render.Selected
	}
	key := s.theme.In(render.Cyan, keyOfSentence(i))
	text := render.WithoutMarks(strings.TrimPrefix(s.sentences[i], "- "))
	for _, line := range render.Wrap(text, width-4) {
		lines = append(lines, s.theme.CursorMark(i == s.Cursor)+key+" "+s.theme.In(ink, line))
		key = " "
	}
	return lines
}
