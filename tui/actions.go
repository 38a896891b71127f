package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/deliver"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/view"
)

// do carries out what a component has asked for. Every kind of action has its case here, or in doForHome.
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
	default:
		a.doForHome(request)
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
	a.atHome = false
	a.do(warning)
	return nil
}

// sync starts whatever the screen needs and does not have yet.
func (a *app) sync() {
	if a.atHome && a.width > 0 { // its reading would hold the first frame up
		a.do(a.home.Sync())
	}
	if a.atHome { // still, since a key that waited may have opened a session
		return
	}
	a.do(a.tab.Load())
	a.do(a.tab.view().Sync(a.dialog == nil))
	a.do(a.revealRow())
	a.announce()
}
