package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/deliver"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/picker"
	"clamp/tui/internal/search"
	"clamp/tui/internal/view"
)

// do carries out what a component has asked for. Every kind of action has its case here.
func (a *app) do(request action.Action) {
	switch r := request.(type) {
	case action.Batch:
		for _, part := range r {
			a.do(part)
		}
	case action.Background:
		a.commands = append(a.commands, inBackground(r))
	case action.Notice:
		a.showNotice(r)
	case view.Receipt:
		a.showReceipt(r)
	case action.DropTypedAhead:
		a.typeAhead.drop()
	case action.Press:
		a.nextKeys = append(a.nextKeys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r.Key}})
	case action.Copy:
		a.do(a.copyText(r.Text))
	case action.Quit:
		a.commands = append(a.commands, tea.Quit)
	case dialog.Open:
		a.dialog = r.Dialog
	case dialog.Close:
		a.dialog = nil
		a.do(r.Result)
	case dialog.Send:
		a.do(a.send(r))
	case sendWhenIdle:
		a.do(a.waitAndSend(r.request))
	case view.Show:
		a.tab.show(r.ID)
	case view.Push:
		if r.Over == nil || r.Over == a.focusedView() {
			a.tab.pushed = append(a.tab.pushed, r.View)
		}
	case search.Show:
		a.do(a.showHit(r.Hit))
	case search.Bring:
		a.do(a.bringHit(r))
	case picker.Show:
		a.picker = r.Picker
	case picker.Chosen:
		a.do(action.Fail(a.open(r.Path)))
	}
}

// inBackground makes a command whose message is the action.Func that finishes the work.
func inBackground(work action.Background) tea.Cmd {
	return func() tea.Msg {
		if finish := work(); finish != nil {
			return finish
		}
		return nil
	}
}

func (a *app) copyText(text string) action.Background {
	clipboard := deliver.Clipboard{Getenv: a.workspace.Getenv, Terminal: a.terminal}
	return func() action.Func { return action.Return(action.Say(clipboard.CopyText(text))) }
}

// open shows a transcript in a tab.
func (a *app) open(path string) error {
	warning, err := a.openTab(path)
	if err != nil {
		return err
	}
	a.picker = nil
	a.do(warning)
	return nil
}

// sync starts whatever the screen needs and does not have yet.
func (a *app) sync() {
	if a.picker != nil {
		a.do(a.picker.Sync())
		return
	}
	a.do(a.tab.Load())
	a.do(a.tab.view().Sync(a.dialog == nil))
	a.do(a.revealHit())
	a.announce()
}
