package home

import (
	"maps"
	"slices"
	"strings"

	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
)

// sessionPage lists the sessions or the projects that match, and below them the rows that do.
type sessionPage struct {
	home          *Home
	search        search
	states        map[string]client.State // of the sessions that are running
	calendar      calendar
	matching      int
	longestBranch int

	endings loader[ending]
}

func newSessionPage(h *Home) *sessionPage {
	p := &sessionPage{home: h, search: search{home: h}}
	p.noteStates()
	return p
}

func (p *sessionPage) name() string { return "Sessions" }

func (p *sessionPage) prompt() string { return "Type to filter or search" }

func (p *sessionPage) sync() action.Action { return p.search.sync() }

// noteStates reports whether any session has started, stopped or changed its state.
func (p *sessionPage) noteStates() bool {
	states := client.States(p.home.Running())
	changed := !maps.Equal(states, p.states)
	p.states = states
	return changed
}

func (p *sessionPage) countWaiting() (count int) {
	for id, state := range p.states {
		if state == client.NeedsYou && p.home.catalog.byID[id] != nil {
			count++
		}
	}
	return count
}

func (p *sessionPage) items(words []string) (items []item) {
	p.calendar = calendarAt(p.home.Workspace.Now())
	if p.home.listsProjects() {
		items = p.projects(words)
	} else {
		items = p.sessions(words)
	}
	p.matching = len(items)
	if p.matching > 0 && p.search.isNear() {
		return items // guesses would only distract from a title that fits
	}
	return append(items, p.search.items()...)
}

func (p *sessionPage) sessions(words []string) (items []item) {
	for _, e := range p.home.catalog.entries {
		if e.details != nil {
			p.longestBranch = max(p.longestBranch, len(e.details.Branch))
		}
		lacks := func(word string) bool { return !p.matches(e, word) }
		if !slices.ContainsFunc(words, lacks) {
			items = append(items, sessionItem{home: p.home, entry: e})
		}
	}
	return items
}

// matches looks for a word anywhere in a title or a branch. It counts for an id, a client, a day or a state only as their start.
func (p *sessionPage) matches(e *entry, word string) bool {
	text := e.known().sessionWords
	if e.known().carries {
		text = transcript.Fold(p.home.catalog.titleOf(e.id) + " " + e.known().Branch)
	}
	if strings.Contains(text, word) {
		return true
	}
	names := append(p.calendar.names(e.file.Modified), e.id, e.known().client)
	names = append(names, strings.Fields(string(p.states[e.id]))...)
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(transcript.Fold(name), word) })
}

func (p *sessionPage) progress() string {
	switch {
	case p.search.isBehind():
		return "searching…"
	case p.home.catalog.isFilling():
		return "reading…"
	}
	return ""
}

// summary counts what the words have found.
func (p *sessionPage) summary() string {
	noun := "session"
	if p.home.listsProjects() {
		noun = "project"
	}
	switch {
	case len(p.home.words) > 0 && p.matching == 0:
		return p.search.summary()
	case len(p.home.words) > 0 && p.search.isNear():
		return plain.Count(p.matching, noun)
	case len(p.home.words) > 0, p.home.listsProjects():
		return joinFacts(plain.Count(p.matching, noun), p.search.summary())
	}
	return ""
}

func (p *sessionPage) whyEmpty() string {
	switch {
	case p.progress() != "":
		return ""
	case p.search.problem != nil:
		return p.home.Theme.UnlessBare(plain.Line(p.search.problem.Error()), "The search failed.")
	case len(p.home.words) > 0 && p.search.mine:
		return "None of your own messages has those words. Ctrl-O searches everything."
	case len(p.home.words) > 0:
		return "Nothing has those words. Try fewer."
	}
	return "No sessions yet. Start Claude Code in a project, or try `clamp demo`."
}

// holdsSession reports whether an item is a session, or that session's project.
func holdsSession(it item, id string) bool {
	switch it := it.(type) {
	case sessionItem:
		return it.id == id
	case *projectItem:
		return slices.ContainsFunc(it.entries, func(e *entry) bool { return e.id == id })
	}
	return false
}
