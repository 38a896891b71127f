package widget

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
)

// Binding is a key with what it does. The help and the footer are made from the same bindings.
type Binding struct {
	Keys  string // Bubble Tea's names, with spaces between; the space bar is "space"
	Label string // how the help and the footer write the keys
	Help  string // its line in the help, if it has one
	Hint  string // its word in the footer, if it belongs there
	Spare bool   // its hint is among the first to give way in a narrow footer
	Do    action.Func
}

// KeyMap is bindings, of which the first that fits a key wins.
type KeyMap []Binding

func (m KeyMap) find(key tea.KeyMsg) *Binding {
	if key.Paste {
		return nil
	}
	pressed := key.String()
	if pressed == " " {
		pressed = "space"
	}
	for i := range m {
		for name := range strings.FieldsSeq(m[i].Keys) {
			if name == pressed {
				return &m[i]
			}
		}
	}
	return nil
}

// Has reports whether a key is bound.
func (m KeyMap) Has(key tea.KeyMsg) bool { return m.find(key) != nil }

// Press does what a key is bound to, if anything.
func (m KeyMap) Press(key tea.KeyMsg) action.Action {
	if binding := m.find(key); binding != nil {
		return binding.Do()
	}
	return nil
}

// WithoutHints takes the bindings out of the footer.
func (m KeyMap) WithoutHints() KeyMap {
	for i := range m {
		m[i].Hint = ""
	}
	return m
}

// Hints is a footer line of the main keys. Where they do not all fit, the spare
// ones go from the right, and then any but the last two.
func (t *Theme) Hints(width int, maps ...KeyMap) string {
	const gap = "  "
	hinted := slices.DeleteFunc(slices.Concat(maps...), func(b Binding) bool { return b.Hint == "" })
	draw := func() string {
		hints := make([]string, len(hinted))
		for i, binding := range hinted {
			hints[i] = t.In(render.Cyan, binding.Label) + " " + t.In(render.Faint, binding.Hint)
		}
		return " " + strings.Join(hints, gap)
	}
	for len(hinted) > 2 && render.Width(draw()) > width {
		leaving := len(hinted) - 3
		for i, binding := range hinted {
			if binding.Spare {
				leaving = i
			}
		}
		hinted = slices.Delete(hinted, leaving, leaving+1)
	}
	return draw()
}

// Mover is a list, or a text that scrolls.
type Mover interface {
	MoveBy(lines int)
	MoveToStart()
	MoveToEnd()
	PageSize() int
}

// MoveKeys are the keys that move through anything.
func MoveKeys(m Mover) KeyMap {
	return KeyMap{
		{Keys: "up k", Label: "↑ ↓ j k", Help: "move", Do: action.Just(func() { m.MoveBy(-1) })},
		{Keys: "down j", Do: action.Just(func() { m.MoveBy(1) })},
		{Keys: "pgup ctrl+b ctrl+u", Label: "PgUp PgDn", Help: "move by a page", Do: action.Just(func() { m.MoveBy(-m.PageSize()) })},
		{Keys: "pgdown ctrl+f ctrl+d", Do: action.Just(func() { m.MoveBy(m.PageSize()) })},
		{Keys: "home", Label: "Home End", Help: "first, last", Do: action.Just(m.MoveToStart)},
		{Keys: "end G", Do: action.Just(m.MoveToEnd)},
	}
}

// Mouse is a click, or a turn of the wheel, at a cell counted from a component's top left.
type Mouse struct {
	X, Y  int
	Wheel int // -1 up, 1 down, 0 for a click
}
