package tui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript/client"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/view"
)

const (
	tickEvery      = 400 * time.Millisecond
	ticksPerClient = 2  // between looks at which clients run
	ticksPerSearch = 14 // between looks for new sessions
)

type tick struct{}

func nextTick() tea.Cmd {
	return tea.Tick(tickEvery, func(time.Time) tea.Msg { return tick{} })
}

// poll looks for what other processes have done, and reports whether the screen is affected.
func (a *app) poll() (changed bool) {
	a.ticks++
	for _, t := range a.tabs {
		changed = a.pollTranscript(t) || changed
	}
	changed = a.pollStore() || changed
	changed = changed || (a.atHome && a.home.ShowsProgress())
	if a.Guide != nil && a.Guide.Narration() != a.narration {
		a.narration = a.Guide.Narration()
		changed = true
	}
	if a.ticks%ticksPerClient == 0 {
		changed = a.pollClients() || changed
		changed = a.pollScreen() || changed
	}
	if a.ticks%ticksPerSearch == 0 {
		a.do(a.discover())
	}
	return changed
}

func (a *app) pollTranscript(t *tab) bool {
	news := t.Poll(a.ticks%ticksPerSearch == 0)
	a.do(action.Fail(news.Err))
	if news.Compacted {
		t.draft = dialog.Draft{}
	}
	if t != a.tab {
		return news.Changed
	}
	if news.NewTrouble {
		a.notice = action.Notice{} // it would cover the trouble
	}
	if news.Compacted {
		a.do(compactionRan)
	}
	return news.Changed || news.Stale
}

func (a *app) pollStore() bool {
	version, err := a.workspace.Store.Version()
	if err != nil || version == a.storeVersion {
		return false
	}
	a.storeVersion = version
	a.reloadTags()
	return true
}

func (a *app) reloadTags() {
	if a.home != nil {
		a.home.TagsChanged()
	}
	for _, t := range a.tabs {
		a.do(action.Fail(t.Reload()))
		t.Changed()
	}
}

func (a *app) pollClients() bool {
	a.running = client.Running(a.workspace.Dirs.Claude)
	if a.dialog != nil {
		return false // it belongs to the session that it was opened on
	}
	moved := a.followClear()
	a.matchClients()
	if moved != nil && moved == a.tab {
		a.do(action.Say("Claude Code has moved on to a new session, and so has this tab."))
	}
	return moved != nil
}

// pollScreen lets the dialog or the view look at what only it watches.
func (a *app) pollScreen() bool {
	if a.atHome {
		work, changed := a.home.Poll()
		a.do(work)
		return changed
	}
	poller, polls := a.dialog.(view.Poller)
	if !polls {
		poller, polls = a.tab.view().(view.Poller)
	}
	if !polls {
		return false
	}
	before := a.tab.Version()
	a.do(poller.Poll())
	return a.tab.Version() != before
}
