package tui

import (
	"slices"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/tui/internal/action"
	"clamp/tui/internal/live"
	"clamp/tui/internal/view"
)

const mostTabs = 9

// tabSet is a tab for each active session, and for the one that the user opened.
type tabSet struct {
	tabs    []*tab
	tab     *tab // the current one; nil until one is opened
	running []client.Process

	workspace *session.Workspace
	viewEnv   view.Env // all but the session
	cleared   []string // sessions that a tab has moved on from
}

func (s *tabSet) newTab(opened *session.Session) *tab {
	env := s.viewEnv
	env.Session = live.New(s.workspace, opened)
	return newTab(env)
}

// tabOf is the tab of the session with an id, or nil.
func (s *tabSet) tabOf(id string) *tab {
	for _, t := range s.tabs {
		if t.ID == id {
			return t
		}
	}
	return nil
}

// openTab makes a transcript the current tab. Only its end is read here, so that it is on screen at once.
func (s *tabSet) openTab(path string) (warning action.Action, err error) {
	t := s.tabOf(transcript.IDOf(path))
	if t == nil {
		opened, err := s.workspace.Preview(path)
		if err != nil {
			return nil, err
		}
		t = s.newTab(opened)
		s.tabs = append(s.tabs, t)
		warning = action.Fail(opened.Warning)
	}
	s.visit(t)
	s.matchClients()
	return warning, nil
}

func (s *tabSet) visit(t *tab) {
	s.tab = t
	t.visited = true
}

func (s *tabSet) nextTab(direction int) {
	i := slices.Index(s.tabs, s.tab) + direction
	s.visit(s.tabs[(i+len(s.tabs))%len(s.tabs)])
}

// matchClients notes which process runs each tab's session.
func (s *tabSet) matchClients() {
	for _, process := range s.running {
		if t := s.tabOf(process.Session); t != nil {
			t.pid = process.PID
		}
	}
}

// followClear moves a tab to the session that its client has gone on to, and returns the new tab, or nil.
func (s *tabSet) followClear() *tab {
	for i, old := range s.tabs {
		opened := s.successorOf(old)
		if opened == nil {
			continue
		}
		next := s.newTab(opened)
		next.current = old.current
		next.visited = old.visited
		if s.tab != nil && slices.Contains([]string{old.ID, next.ID}, s.tab.ID) {
			s.tab = next
		}
		s.tabs[i] = next
		s.tabs = slices.DeleteFunc(s.tabs, func(t *tab) bool { return t != next && t.ID == next.ID })
		s.cleared = append(s.cleared, old.ID)
		return next
	}
	return nil
}

// successorOf is the session that a tab's client runs now, if that is another and its file has been written.
func (s *tabSet) successorOf(t *tab) *session.Session {
	i := slices.IndexFunc(s.running, func(p client.Process) bool { return p.PID == t.pid && p.Session != t.ID })
	if i < 0 {
		return nil
	}
	path, err := s.workspace.Named(s.running[i].Session)
	if err != nil {
		return nil
	}
	opened, err := s.workspace.Preview(path)
	if err != nil {
		return nil
	}
	return opened
}

// discover opens a tab for each active session, and closes those that have gone quiet.
func (s *tabSet) discover() action.Background {
	running := s.running
	cleared := slices.Clone(s.cleared)
	var open []string
	for _, t := range s.tabs {
		open = append(open, t.ID)
	}
	return func() action.Func {
		files := slices.DeleteFunc(s.workspace.Active(running), func(f transcript.File) bool {
			return slices.Contains(cleared, f.ID()) && !session.IsRunning(running, f.ID())
		})
		var active []string
		var found []*session.Session
		for _, file := range files[:min(len(files), mostTabs)] {
			active = append(active, file.ID())
			if slices.Contains(open, file.ID()) {
				continue
			}
			if opened, err := s.workspace.Preview(file.Path); err == nil {
				found = append(found, opened)
			}
		}
		return action.Just(func() { s.setTabs(active, found) })
	}
}

func (s *tabSet) setTabs(active []string, found []*session.Session) {
	s.tabs = slices.DeleteFunc(s.tabs, func(t *tab) bool { return t != s.tab && !slices.Contains(active, t.ID) })
	for _, opened := range found {
		if s.tabOf(opened.ID) == nil {
			s.tabs = append(s.tabs, s.newTab(opened))
		}
	}
	s.matchClients()
}
