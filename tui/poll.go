package tui

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/client"
)

const (
	tickEvery      = 400 * time.Millisecond
	ticksPerClient = 2  // between looks at which clients run
	ticksPerSearch = 14 // between looks for new sessions
	mostTabs       = 9
)

type tick struct{}

func (a *app) nextTick() tea.Cmd {
	return tea.Tick(tickEvery, func(time.Time) tea.Msg { return tick{} })
}

// poll looks for what other processes have done, and reports whether the screen is affected.
func (a *app) poll() (changed bool, cmd tea.Cmd) {
	a.ticks++
	for _, t := range a.tabs {
		changed = t.follow() || changed
	}
	if version, err := a.w.Store.Version(); err == nil && version != a.storeVersion {
		a.storeVersion, changed = version, true
		for _, t := range a.tabs {
			a.failed(t.Reload())
			t.changed()
		}
	}
	if a.Guide != nil && a.Guide.Narration() != a.narration {
		a.narration, changed = a.Guide.Narration(), true
	}
	if a.ticks%ticksPerClient == 0 {
		a.running = client.Running(a.w.Dirs.Claude)
		changed = a.followClear() || changed
		a.noteClients()
		cmd = a.refreshOutside()
	}
	if a.ticks%ticksPerSearch == 0 {
		cmd = tea.Batch(cmd, a.discover())
	}
	return changed, cmd
}

// refreshOutside updates what is on screen from places that are not watched otherwise.
func (a *app) refreshOutside() tea.Cmd {
	if a.picker != nil {
		return nil
	}
	if live, ok := a.dialog.(interface{ refresh() tea.Cmd }); ok {
		return live.refresh()
	}
	if live, ok := a.tab.view().(interface{ refresh() tea.Cmd }); ok {
		return live.refresh()
	}
	return nil
}

func (a *app) noteClients() {
	for _, t := range a.tabs {
		if i := slices.IndexFunc(a.running, func(p client.Process) bool { return p.Session == t.ID }); i >= 0 {
			t.pid = a.running[i].PID
		}
	}
}

// followClear moves each tab to the session that its client has gone on to.
func (a *app) followClear() bool {
	if a.dialog != nil {
		return false // it belongs to the session that it was opened on
	}
	for i, old := range a.tabs {
		at := slices.IndexFunc(a.running, func(p client.Process) bool { return p.PID == old.pid && p.Session != old.ID })
		if at < 0 {
			continue
		}
		path, err := a.w.Named(a.running[at].Session)
		if err != nil {
			continue // its file is not written yet
		}
		s, err := a.w.Preview(path)
		if err != nil {
			continue
		}
		next := a.newTab(s)
		next.current, next.visited = old.current, old.visited
		if a.tab == old || a.tab != nil && a.tab.ID == s.ID {
			a.tab = next
			a.say("Claude Code has moved on to a new session, and so has this tab.")
		}
		a.tabs[i] = next
		a.tabs = slices.DeleteFunc(a.tabs, func(t *tab) bool { return t != next && t.ID == s.ID })
		a.left = append(a.left, old.ID)
		return true
	}
	return false
}

// discover opens a tab for each active session, and closes those that have gone quiet.
func (a *app) discover() tea.Cmd {
	w, running, left := a.w, a.running, slices.Clone(a.left)
	var open []string
	for _, t := range a.tabs {
		open = append(open, t.Index.Path)
	}
	return func() tea.Msg {
		active := slices.DeleteFunc(w.Active(running), func(f transcript.File) bool {
			return slices.Contains(left, f.ID()) && !session.IsRunning(running, f.ID())
		})
		active = active[:min(len(active), mostTabs)]
		var found []*session.Session
		for _, file := range active {
			if slices.Contains(open, file.Path) {
				continue
			}
			if s, err := w.Preview(file.Path); err == nil {
				found = append(found, s)
			}
		}
		return step(just(func() { a.setTabs(active, found) }))
	}
}

func (a *app) setTabs(active []transcript.File, found []*session.Session) {
	a.tabs = slices.DeleteFunc(a.tabs, func(t *tab) bool {
		return t != a.tab && !slices.ContainsFunc(active, func(f transcript.File) bool { return f.Path == t.Index.Path })
	})
	for _, s := range found {
		if !slices.ContainsFunc(a.tabs, func(t *tab) bool { return t.ID == s.ID }) {
			a.tabs = append(a.tabs, a.newTab(s))
		}
	}
	a.noteClients()
}
