package tui

import (
	"slices"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/view"
	"clamp/tui/internal/widget"
)

// splitKeys undoes how the terminal joins fast typing into one message.
func (a *app) splitKeys(msg tea.KeyMsg) (keys []tea.KeyMsg) {
	if msg.Paste {
		return []tea.KeyMsg{msg}
	}
	switch {
	case a.windows:
		msg.Alt = msg.Alt && !typedWithAltGr(msg)
	case msg.Alt && a.dialog == nil:
		// A terminal sends Esc and a quick key as it sends Alt with that key.
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEsc})
		msg.Alt = false
	}
	if msg.Type != tea.KeyRunes {
		return append(keys, msg)
	}
	for _, r := range msg.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: msg.Alt})
	}
	return keys
}

// typedWithAltGr tells AltGr from Alt, which Windows reports alike. No layout needs AltGr for a to z or a digit.
func typedWithAltGr(msg tea.KeyMsg) bool {
	return msg.Type == tea.KeyRunes && !slices.ContainsFunc(msg.Runes, func(r rune) bool {
		alphanumeric := unicode.IsLetter(r) || unicode.IsDigit(r)
		return alphanumeric && r <= unicode.MaxASCII
	})
}

// pressAll syncs after each key, so that the next one acts on what the user would have seen.
func (a *app) pressAll(keys []tea.KeyMsg) {
	for len(keys) > 0 {
		a.notice = action.Notice{}
		a.do(a.press(keys[0]))
		a.sync()
		keys = slices.Insert(keys[1:], 0, a.nextKeys...)
		a.nextKeys = nil
	}
}

func (a *app) press(key tea.KeyMsg) action.Action {
	switch {
	case key.Type == tea.KeyCtrlC:
		return action.Quit{}
	case a.dialog != nil:
		return a.dialog.Press(key)
	case a.atHome:
		return a.home.Press(key)
	}
	v := a.tab.view()
	keptBack := a.typeAhead.keepBack(v, key)
	if keptBack {
		return nil
	}
	for _, makeKeys := range []func() widget.KeyMap{v.Keys, v.TagKeys, a.keys} {
		if keys := makeKeys(); keys.Has(key) {
			return keys.Press(key)
		}
	}
	return nil
}

func (a *app) mouse(msg tea.MouseMsg) action.Action {
	if msg.Action != tea.MouseActionPress {
		return nil
	}
	m := widget.Mouse{X: msg.X, Y: msg.Y}
	switch msg.Button {
	case tea.MouseButtonLeft:
	case tea.MouseButtonWheelUp:
		m.Wheel = -1
	case tea.MouseButtonWheelDown:
		m.Wheel = 1
	default:
		return nil
	}
	a.typeAhead.drop() // the mouse may move what they were meant for
	switch {
	case a.dialog != nil:
		if scroller, scrolls := a.dialog.(dialog.Scroller); scrolls {
			scroller.Scroll(m.Wheel)
		}
		return nil
	case a.atHome:
		return a.home.Mouse(m)
	}
	top := a.header()
	if m.Wheel == 0 && m.Y < len(top.lines) {
		if id, hit := top.viewAt(m.X, m.Y); hit {
			return view.Show{ID: id}
		}
		return nil
	}
	m.Y -= len(top.lines)
	a.tab.view().Mouse(m)
	return nil
}
