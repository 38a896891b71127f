package tui

import (
	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/search"
	"clamp/tui/internal/view"
)

// projectSearch is the search dialog, and what the app still owes for it.
type projectSearch struct {
	dialog *search.Dialog
	origin string // the session that the user searched from
	opened *tab   // that of the last hit that was opened
	rowID  string // the hit's row, until the cursor is on it
}

func (a *app) openSearch() action.Action {
	if a.tab != a.search.opened {
		a.search.origin = a.tab.ID
	}
	return a.search.dialog.Open(a.tab.Folder, a.tab.Index.Path)
}

func (a *app) showHit(hit transcript.Hit) action.Action {
	if err := a.open(hit.Session.Path); err != nil {
		return action.Fail(err)
	}
	a.tab.show(view.Turns)
	a.search.opened = a.tab
	a.search.rowID = hit.Row.ID
	return nil
}

// revealHit puts the cursor on the hit that was opened, as soon as its row has been read.
func (a *app) revealHit() action.Action {
	id := a.search.rowID
	t := a.tab
	revealer, canReveal := t.view().(view.Revealer)
	switch {
	case id == "":
		return nil
	case t != a.search.opened || !canReveal:
		a.search.rowID = "" // the user has gone on
	case t.Index.Find(id) != nil:
		if revealer.Reveal(id) {
			a.search.rowID = ""
		}
		return t.view().Sync(a.dialog == nil)
	case t.Complete():
		a.search.rowID = ""
		return action.Warn("The session does not list that row. `clamp show " + id + "` prints it.")
	}
	return nil
}

// receiver is the tab that a hit is brought into: the one that the user searched
// from, unless Claude Code runs only another session of the project.
func (a *app) receiver() *tab {
	from := a.tabOf(a.search.origin)
	if from == nil {
		from = a.tab
	}
	if session.IsRunning(a.running, from.ID) {
		return from
	}
	for _, t := range a.tabs {
		if session.IsRunning(a.running, t.ID) && transcript.ProjectKey(t.Folder) == transcript.ProjectKey(from.Folder) {
			return t
		}
	}
	return from
}

func (a *app) bringHit(request search.Bring) action.Action {
	t := a.receiver()
	if err := t.Bring(request.Hit, request.Content, request.AsPin); err != nil {
		return action.Fail(err)
	}
	t.Changed()
	where := "this session"
	if t != a.tab {
		where = "the session “" + a.theme.UnlessBare(t.Index.Title(), "…") + "”"
	}
	news := "Queued for the next prompt in " + where + "."
	warning := ""
	if request.AsPin {
		news = "Pinned in " + where + "."
		warning = t.BudgetWarning()
	}
	if !a.HooksActive(t.Folder) {
		warning = "Claude gets it only once you run `clamp install`."
	}
	if warning != "" {
		return action.Warn(news + " " + warning)
	}
	return action.Say(news)
}
