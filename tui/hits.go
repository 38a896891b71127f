package tui

import (
	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/home"
	"clamp/tui/internal/view"
	"clamp/tui/internal/widget"
)

// revealRow puts the cursor on the row that the home has opened, as soon as it has been read.
func (a *app) revealRow() action.Action {
	id := a.rowID
	t := a.tab
	revealer, canReveal := t.view().(view.Revealer)
	switch {
	case id == "":
		return nil
	case t != a.chosen || !canReveal:
		a.rowID = "" // the user has gone on
	case t.Index.Find(id) != nil:
		if revealer.Reveal(id) {
			a.rowID = ""
		}
		return t.view().Sync(a.dialog == nil)
	case t.Complete():
		a.rowID = ""
		return action.Warn("The session does not list that row. `clamp show " + id + "` prints it.")
	}
	return nil
}

// receiver is the tab that a hit is taken into: the one that the user searched from, unless only
// another session of the project is running. With neither, it is the project's newest session.
func (a *app) receiver(request home.Take) (*tab, error) {
	from := a.tabOf(a.searchedFrom)
	folder := request.Hit.Project
	if from != nil {
		if session.IsRunning(a.running, from.ID) {
			return from, nil
		}
		folder = from.Folder
	}
	for _, t := range a.tabs {
		if session.IsRunning(a.running, t.ID) && transcript.ProjectKey(t.Folder) == transcript.ProjectKey(folder) {
			return t, nil
		}
	}
	if from != nil {
		return from, nil
	}
	if t := a.tabOf(transcript.IDOf(request.Newest)); t != nil {
		return t, nil
	}
	opened, err := a.workspace.Preview(request.Newest)
	if err != nil {
		return nil, err
	}
	return a.newTab(opened), nil
}

func (a *app) takeHit(request home.Take) action.Action {
	t, err := a.receiver(request)
	if err != nil {
		return action.Fail(err)
	}
	if err := t.Bring(request.Hit, request.Content, request.As == home.Pinned); err != nil {
		return action.Fail(err)
	}
	t.Changed()
	a.home.TagsChanged()
	where := widget.Quote(a.theme.UnlessBare(t.Index.Title(), "…"))
	news := "It will be sent back with your next prompt in " + where + "."
	warning := ""
	if request.As == home.Pinned {
		news = "Pinned in " + where + "."
		warning = t.BudgetWarning()
	}
	if !a.hooked(t.Client, t.Folder) {
		warning = t.Client.Agent + " gets it only once you run " + t.InstallCommand() + "."
	}
	if warning != "" {
		return action.Warn(news + " " + warning)
	}
	return action.Say(news)
}
