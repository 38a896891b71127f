package tui

import (
	"clamp/compactgen/deliver"
	"clamp/transcript/client"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/home"
	"clamp/tui/internal/render"
	"clamp/tui/internal/view"
)

// homeState is the project's home, and what the app still owes for it.
type homeState struct {
	home   *home.Home // the last one shown, which keeps its words and its cursor
	atHome bool       // it covers the tabs

	searchedFrom string // the session that the user left for the home
	chosen       *tab   // the last that the home opened
	detour       bool   // it was opened only for a look, so that Esc leads back to the same list
	rowID        string // the row to put its cursor on, until that is done
}

func (a *app) homeEnv() home.Env {
	server := a.server
	if a.NoTmux {
		server = nil
	}
	return home.Env{
		Theme:      a.theme,
		Workspace:  a.workspace,
		Server:     server,
		Running:    func() []client.Process { return a.running },
		Hooked:     a.hooked,
		Demo:       a.Guide != nil,
		AlwaysPick: a.AlwaysPick,
	}
}

func (a *app) doForHome(request action.Action) {
	switch r := request.(type) {
	case home.Show:
		a.showHome(r.Home)
	case home.Leave:
		a.leaveHome()
	case home.Chosen:
		a.do(a.openChosen(r))
	case home.Take:
		a.do(a.takeHit(r))
	case home.CopyCommand:
		a.do(a.copyCommand(r))
	case home.TagsWritten:
		a.reloadTags()
	}
}

func (a *app) showHome(h *home.Home) {
	if a.home != nil && a.home != h {
		a.home.Close()
	}
	a.home = h
	a.atHome = true
	h.TagsChanged() // the store tells only of what other processes write
}

// leaveHome goes back to the session that the user searched from, unless its tab has gone.
func (a *app) leaveHome() {
	if from := a.tabOf(a.searchedFrom); from != nil {
		a.visit(from)
	}
	a.atHome = false
}

// noteOrigin remembers where the user works. A session that was opened only to look at a hit is not that place.
func (a *app) noteOrigin() {
	if !a.isOnDetour() {
		a.searchedFrom = a.tab.ID
	}
}

func (a *app) isOnDetour() bool { return a.tab == a.chosen && a.detour }

// goHome shows the home of the current session's project, with the cursor on that session.
func (a *app) goHome() action.Action {
	a.noteOrigin()
	if a.isOnDetour() {
		a.detour = false
		return a.home.Return()
	}
	return home.Show{Home: home.Open(a.homeEnv(), a.tab.Folder, a.tab.ID)}
}

// openSearch shows the home as a search, with the words of last time.
func (a *app) openSearch() action.Action {
	a.noteOrigin()
	h := a.home
	if h == nil || !h.Covers(a.tab.Folder) {
		h = home.Open(a.homeEnv(), a.tab.Folder, a.tab.ID)
	}
	return h.Search(a.tab.Index.Path)
}

func (a *app) openChosen(chosen home.Chosen) action.Action {
	if err := a.open(chosen.Path); err != nil {
		return action.Fail(err)
	}
	a.chosen = a.tab
	a.detour = chosen.Detour
	a.rowID = chosen.RowID
	switch {
	case chosen.AtPins:
		a.tab.show(view.Keep)
	case chosen.RowID != "":
		a.tab.show(view.Turns)
	}
	return nil
}

// copyCommand also shows the command, since not every terminal takes a copy.
func (a *app) copyCommand(request home.CopyCommand) action.Background {
	clipboard := deliver.Clipboard{Getenv: a.workspace.Getenv, Terminal: a.terminal}
	shown := a.theme.UnlessBare(request.Command, "…")
	return func() action.Func {
		outcome := clipboard.CopyText(request.Command)
		return action.Return(action.Say(outcome + " In a shell, this " + request.Purpose + ":\n" + shown))
	}
}

func (a *app) drawHome() []string {
	bottom := a.drawNotice(a.notice)
	if a.notice.Level == action.Info {
		// It may hold a command, which is of no use unless it is whole.
		bottom = render.FirstLines(a.theme.Paragraph(render.Plain, a.notice.Text, a.width), a.height/2, a.width)
	}
	if a.dialog != nil {
		bottom = append(bottom, a.dialog.Footer(a.width)...)
	}
	height := a.height - max(1, len(bottom))
	var lines []string
	if page, covers := a.dialog.(dialog.Page); covers {
		lines = append([]string{a.home.DrawTitle(a.width)}, page.Body(a.width, height-1)...)
	} else {
		lines = a.home.Draw(a.width, height)
	}
	if len(bottom) == 0 {
		bottom = []string{a.home.Footer(a.width)}
	}
	return append(render.Height(lines, height), bottom...)
}
