package tui

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript/plain"
)

// binding is a key with what it does. The help and the footer are made from the same bindings.
type binding struct {
	keys []string
	show string // how the keys are written; empty keeps it out of the help
	help string
	hint string // its word in the footer, if it belongs there
	do   func() tea.Cmd
}

func on(keys ...string) []string { return keys }

// just makes an action of something that starts no command.
func just(action func()) func() tea.Cmd {
	return func() tea.Cmd {
		action()
		return nil
	}
}

func withoutHints(keys []binding) []binding {
	for i := range keys {
		keys[i].hint = ""
	}
	return keys
}

func dispatch(key tea.KeyMsg, groups ...[]binding) tea.Cmd {
	name := key.String()
	for _, group := range groups {
		for _, b := range group {
			if slices.Contains(b.keys, name) {
				return b.do()
			}
		}
	}
	return nil
}

// keys are those that work in every view.
func (a *app) keys() []binding {
	keys := []binding{
		{on("g"), "g", "generate the /compact, copy it and send it", "compact", a.compose},
		{on("u"), "u", "undo the last change of tags, or dismissal", "", just(a.undo)},
		{on("S"), "S", "save a snapshot from the tags, for /clear", "", just(a.saveSnapshot)},
		{nil, "1-6", "Turns, Pack, Keep, Lost, Audit, Hints", "", nil},
		{on("tab"), "Tab", "next active session (Shift-Tab: previous)", "", just(func() { a.cycle(1) })},
		{on("shift+tab"), "", "", "", just(func() { a.cycle(-1) })},
		{on("B"), "B", "bare mode: hide all text, for screenshots", "", just(func() { a.bare = !a.bare })},
		{on("esc"), "Esc", "back, and at last to the session picker", "", just(a.back)},
		{on("?"), "?", "this help", "help", just(func() { a.read("Help", a.help) })},
		{on("q"), "q", "quit", "", a.quit},
	}
	for i := range viewNames {
		keys = append(keys, binding{keys: on(strconv.Itoa(i + 1)), do: just(func() { a.tab.turnTo(viewID(i)) })})
	}
	return keys
}

func (a *app) back() {
	switch {
	case a.tab.view().back():
	case a.stopWaiting != nil:
		a.stopWaiting()
	case a.tab.companion != nil:
		a.tab.companion = nil
	case a.tab.current != turnsView:
		a.tab.turnTo(turnsView)
	default:
		a.pickAround(a.tab)
	}
}

func (a *app) quit() tea.Cmd {
	count := 0
	for _, t := range a.tabs {
		if t.visited {
			count += t.Totals().Tags
		}
	}
	if count == 0 {
		return tea.Quit
	}
	a.dialog = &question{a, "Quit? Saved: " + plain.Count(count, "tag") + ".", func() tea.Cmd { return tea.Quit }}
	return nil
}

func (a *app) undo() {
	ids, err := a.tab.Undo()
	switch {
	case a.failed(err):
	case len(ids) == 0:
		a.say("Nothing to undo.")
	default:
		a.tab.changed()
		a.say("Undone: " + plain.Count(len(ids), "row") + ".")
	}
}

func (a *app) saveSnapshot() {
	if _, err := a.tab.SaveFromTags(); !a.failed(err) {
		a.tab.changed()
		a.say("Snapshot saved. /clear in Claude Code now carries it over, with the pins.")
	}
}
