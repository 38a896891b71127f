package home

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

// Footer is the main keys. They are written short where that lets more of them fit.
func (h *Home) Footer(width int) string {
	keys := slices.Concat(h.listKeys(), h.screenKeys())
	if h.isCramped() {
		for i := range keys {
			keys[i].Label = strings.Replace(keys[i].Label, "Ctrl-", "^", 1)
		}
	}
	return h.Theme.Hints(width, keys)
}

// isCramped reports whether the footer lacks room for its long words. A hit has more keys than a session.
func (h *Home) isCramped() bool {
	const forSessions, forHits = 78, 120
	return h.width < forSessions || (len(h.words) > 0 && h.width < forHits)
}

// listKeys move through the list, or act on its current item.
func (h *Home) listKeys() widget.KeyMap {
	move := func(items int) action.Func { return action.Just(func() { h.moveBy(items) }) }
	page := h.list.PageSize()
	keys := widget.KeyMap{
		{Keys: "up", Do: move(-1)},
		{Keys: "down", Do: move(1)},
		{Keys: "pgup", Do: move(-page)},
		{Keys: "pgdown", Do: move(page)},
		{Keys: "home", Do: move(-len(h.items))},
		{Keys: "end", Do: move(len(h.items))},
	}
	if current := h.current(); current != nil {
		keys = append(keys, current.keys()...)
	}
	return keys
}

func (h *Home) screenKeys() widget.KeyMap {
	scroll := func(direction int) action.Func {
		return action.Just(func() { h.scrollBy(direction * max(1, h.previewArea.Height/2)) })
	}
	keys := widget.KeyMap{
		{Keys: "shift+up", Do: scroll(-1)},
		{Keys: "shift+down", Do: scroll(1)},
		{Keys: "tab", Do: action.Just(func() { h.turnBy(1) })},
		{Keys: "shift+tab", Do: action.Just(func() { h.turnBy(-1) })},
	}
	switch h.page {
	case h.sessions:
		keys = append(keys, h.sessions.search.whoseKey())
	case h.pack:
		keys = append(keys, h.pack.allKey())
	}
	if len(h.pages) > 1 && h.field.Value() == "" {
		keys = append(keys, widget.Binding{Label: "Tab", Hint: h.pageAfter(1).name(), Spare: true})
	}
	keys = append(keys, h.escapeKey())
	if h.field.Value() == "" {
		keys = append(keys, widget.Binding{Keys: "?", Label: "?", Hint: "help", Do: h.help})
	}
	return keys
}

// escapeKey undoes the user's last step.
func (h *Home) escapeKey() widget.Binding {
	escape := widget.Binding{Keys: "esc", Label: "Esc", Spare: true}
	switch {
	case h.visit.toSearch:
		escape.Hint = "back"
		escape.Spare = false
		escape.Do = action.Return(Leave{})
	case h.field.Value() != "":
		escape.Hint = "clear"
		escape.Do = action.Just(h.clearField)
	case h.page != h.sessions:
		escape.Do = action.Just(func() { h.turnTo(h.sessions) })
	case h.listsProjects():
		escape.Hint = "quit"
		escape.Label = "Ctrl-C"
		escape.Do = action.Return(nil)
	default:
		escape.Hint = "projects"
		escape.Do = h.showProjects
	}
	return escape
}

func (h *Home) clearField() {
	h.field.Reset()
	h.sessions.search.stop()
	h.startOver()
}

func (h *Home) showProjects() action.Action {
	wanted := ""
	if len(h.catalog.entries) > 0 {
		wanted = h.catalog.entries[0].id
	}
	return Show{Home: openProjects(h.Env, wanted, h.catalog.reading)}
}

func (h *Home) pageAfter(direction int) page {
	i := slices.Index(h.pages, h.page) + direction
	return h.pages[(i+len(h.pages))%len(h.pages)]
}

func (h *Home) turnBy(direction int) { h.turnTo(h.pageAfter(direction)) }

func (h *Home) turnTo(p page) {
	if p != h.page {
		h.page = p
		h.pack.due = p == h.pack
		h.clearField()
	}
}

func (h *Home) moveBy(items int) {
	h.moved = true
	h.scroll = 0
	h.list.MoveBy(items)
}

// scrollBy may go past the preview's end. Drawing brings it back.
func (h *Home) scrollBy(lines int) { h.scroll = max(0, h.scroll+lines) }

// Press moves, acts on an item, or types into the field.
func (h *Home) Press(key tea.KeyMsg) action.Action {
	if key.Type == tea.KeyEsc {
		h.waiting = nil
	}
	if keys := h.screenKeys(); keys.Has(key) {
		return keys.Press(key)
	}
	if (len(h.waiting) > 0 || h.isLooking()) && slices.Contains(itemKeys, key.Type) {
		h.waiting = append(h.waiting, key)
		return nil
	}
	if keys := h.listKeys(); keys.Has(key) {
		return keys.Press(key)
	}
	h.edit(key)
	return nil
}

func (h *Home) edit(key tea.KeyMsg) {
	before := h.field.Value()
	if h.visit.oldWords && key.Type == tea.KeyRunes {
		h.field.Reset()
	}
	h.visit.oldWords = false
	h.field.Press(key)
	if h.field.Value() != before {
		h.startOver()
	}
}

// itemKeys are meant for an item, even if it has not been found yet.
var itemKeys = []tea.KeyType{tea.KeyEnter, tea.KeyUp, tea.KeyDown, tea.KeyCtrlR, tea.KeyCtrlN, tea.KeyCtrlP, tea.KeyCtrlT}

// isLooking reports whether the item that the user has typed for is still being looked for.
func (h *Home) isLooking() bool {
	_, onOldHit := h.current().(hitItem)
	onNothing := h.current() == nil
	return h.page == h.sessions && h.page.progress() != "" && (onOldHit || onNothing)
}

// pressWaiting presses the keys that waited, up to the first that does more than move.
func (h *Home) pressWaiting() action.Action {
	if len(h.waiting) == 0 || h.isLooking() {
		return nil
	}
	waiting := h.waiting
	h.waiting = nil
	for _, key := range waiting {
		if result := h.listKeys().Press(key); result != nil {
			return result
		}
	}
	return nil
}

// Mouse scrolls, turns to a page or moves the cursor. A click on the cursor's item opens it.
func (h *Home) Mouse(m widget.Mouse) action.Action {
	const linesPerNotch = 3
	inPreview := m.X >= h.previewArea.X && m.Y >= h.previewArea.Y
	h.waiting = nil
	switch {
	case inPreview:
		h.scrollBy(m.Wheel * linesPerNotch)
	case m.Wheel != 0:
		h.moveBy(m.Wheel)
	case m.Y == 0:
		h.turnTo(h.pageAt(m.X))
	default:
		before := h.list.Cursor
		if !h.list.Click(m.Y - h.listArea.Y) {
			return nil
		}
		h.moveBy(0)
		if h.list.Cursor == before {
			return h.current().keys()[0].Do()
		}
	}
	return nil
}
