package tui

import (
	"fmt"
	"strings"

	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/view"
	"clamp/tui/internal/widget"
)

// viewKeys turn to each view.
var viewKeys = func() (keys widget.KeyMap) {
	var names []string
	for id, entry := range view.All {
		names = append(names, entry.Name)
		keys = append(keys, widget.Binding{Keys: view.ID(id).Key(), Do: action.Return(view.Show{ID: view.ID(id)})})
	}
	return append(keys, widget.Binding{Label: fmt.Sprintf("1-%d", len(names)), Help: strings.Join(names, ", ")})
}()

// keys are those that work in every view.
func (a *app) keys() widget.KeyMap {
	keys := widget.KeyMap{
		{Keys: "g", Label: "g", Help: "compact now: check the /compact, copy it and send it", Hint: "compact", Do: a.openCompact},
		{Keys: "A", Label: "A", Help: "search all sessions of the project", Do: a.openSearch},
		{Keys: "u", Label: "u", Help: "undo the last change of tags, or dismissal", Do: a.undo},
		{Keys: "S", Label: "S", Help: "save the tags as a snapshot: a note that carries the work over a /clear", Do: a.saveSnapshot},
	}
	keys = append(keys, viewKeys...)
	return append(keys, widget.KeyMap{
		{Keys: "tab", Label: "Tab", Help: "next active session (Shift-Tab: previous)", Do: action.Just(func() { a.nextTab(1) })},
		{Keys: "shift+tab", Do: action.Just(func() { a.nextTab(-1) })},
		{Keys: "B", Label: "B", Help: "bare mode: hide all text, for screenshots", Do: action.Just(func() { a.theme.Bare = !a.theme.Bare })},
		{Keys: "esc", Label: "Esc", Help: "back, and at last to the project's home", Do: a.back},
		{Keys: "?", Label: "?", Help: "this help", Hint: "help", Do: a.help},
		{Keys: "q", Label: "q", Help: "quit", Do: a.quit},
	}...)
}

func (a *app) help() action.Action {
	v := a.tab.view()
	return dialog.Help(a.theme,
		dialog.KeyGroup{Title: "On the selected rows", Keys: v.TagKeys()},
		dialog.KeyGroup{Title: "In " + view.All[a.tab.current].Name, Keys: v.Keys()},
		dialog.KeyGroup{Title: "Everywhere", Keys: a.keys()},
	)
}

func (a *app) back() action.Action {
	t := a.tab
	handled := t.view().Back()
	switch {
	case handled:
	case a.stopWaiting != nil:
		a.cancelWaiting()
	case len(t.pushed) > 0:
		t.pushed = t.pushed[:len(t.pushed)-1]
	case t.current != view.Turns:
		t.show(view.Turns)
	default:
		return a.goHome()
	}
	return nil
}

func (a *app) quit() action.Action {
	count := 0
	for _, t := range a.tabs {
		if t.visited {
			count += t.Totals().Tags
		}
	}
	if count == 0 || a.Guide != nil {
		return action.Quit{}
	}
	return dialog.Confirm(a.theme, "Quit? Saved: "+plain.Count(count, "tag")+".", action.Quit{})
}

func (a *app) undo() action.Action {
	ids, err := a.tab.Undo()
	switch {
	case err != nil:
		return action.Fail(err)
	case len(ids) == 0:
		return action.Say("Nothing to undo.")
	}
	a.tab.Changed()
	return action.Say("Undone: " + plain.Count(len(ids), "row") + ".")
}

func (a *app) saveSnapshot() action.Action {
	if _, err := a.tab.SaveFromTags(); err != nil {
		return action.Fail(err)
	}
	a.tab.Changed()
	return action.Say("Snapshot saved. /clear in " + a.tab.Client.Title + " now carries it over, with the pins.")
}
