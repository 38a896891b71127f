package tui

import (
	"errors"
	"io/fs"
	"slices"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/transcript"
)

type viewID int

const (
	turnsView viewID = iota
	packView
	keepView
	lostView
	auditView
	hintsView
)

var viewNames = [...]string{"Turns", "Pack", "Keep", "Lost", "Audit", "Hints"}

// view is one screen of a tab. All embed a pane, which has most of these methods.
type view interface {
	keys() []binding
	tagKeys() []binding
	draw(width, height int) []string
	mouse(x, y, wheel int)
	// settle brings the view up to date with its tab, once it is on screen.
	settle() tea.Cmd
	// back undoes the view's innermost mode, and reports whether there was one.
	back() bool
}

// tab is an open session, with the state of its views.
type tab struct {
	*session.Session
	a *app

	views     [len(viewNames)]view
	current   viewID
	companion *browser // a subagent's rows, shown in place of the view

	project   string
	pid       int // of the client that runs it, to follow it through /clear
	visited   bool
	restored  int // how many tags it had when it was opened
	perPrompt int
	trouble   error
	edited    struct{ from, to string } // the user's last edit of an instruction

	// Views compare these with what they last saw.
	rowsVersion, tagsVersion int

	stale    bool // the file must be read again
	loading  bool
	progress atomic.Int32 // percent
	readers  int          // background work on the index, which must not be updated meanwhile
}

func (a *app) newTab(s *session.Session) *tab {
	t := &tab{Session: s, a: a, stale: s.Index.Partial, restored: s.Totals().Tags}
	t.views = [...]view{newBrowser(t, false), newPack(t), newKeep(t), newBrowser(t, true), newAudit(t), newHints(t)}
	t.rowsChanged()
	return t
}

// show makes a transcript the current tab. Its end is on screen at once, and load reads the rest.
func (a *app) show(path string) error {
	i := slices.IndexFunc(a.tabs, func(t *tab) bool { return t.Index.Path == path })
	if i < 0 {
		s, err := a.w.Preview(path)
		if err != nil {
			return err
		}
		i, a.tabs = len(a.tabs), append(a.tabs, a.newTab(s))
		a.failed(s.Warning)
	}
	a.tab, a.picker = a.tabs[i], nil
	a.tab.visited = true
	a.noteClients()
	return nil
}

func (a *app) cycle(by int) {
	a.tab = a.tabs[(slices.Index(a.tabs, a.tab)+by+len(a.tabs))%len(a.tabs)]
	a.tab.visited = true
}

func (t *tab) view() view {
	if t.companion != nil {
		return t.companion
	}
	return t.views[t.current]
}

func (t *tab) turnTo(id viewID) {
	t.current, t.companion = id, nil
	t.changed() // what a view shows from outside the store may have changed too
}

func (t *tab) changed() { t.tagsVersion++ }

func (t *tab) rowsChanged() {
	t.rowsVersion++
	t.project, t.perPrompt = t.Project(), t.Index.TokensPerPrompt()
	t.changed()
}

// load reads the whole file in the background, if that is due.
func (t *tab) load() tea.Cmd {
	if !t.stale || t.loading {
		return nil
	}
	t.loading = true
	w, path := t.a.w, t.Index.Path
	return func() tea.Msg {
		fresh, err := w.Open(path, func(share float64) { t.progress.Store(int32(share * 100)) })
		return step(func() tea.Cmd {
			t.loading, t.stale = false, false
			if t.trouble = err; err == nil {
				if t.Index.Partial {
					t.restored = fresh.Totals().Tags
				}
				t.a.failed(errors.Join(t.Replace(fresh), fresh.Warning))
				t.rowsChanged()
			}
			return nil
		})
	}
}

// follow takes in what Claude Code has written, and reports whether the screen is affected.
func (t *tab) follow() bool {
	if t.loading || t.readers > 0 {
		return t.loading
	}
	if t.companion != nil {
		// Its rows stay as they were if its file has gone.
		if grown, _ := t.companion.index.Update(); grown {
			t.rowsVersion++
			return true
		}
	}
	compactions, before := len(t.Index.Compactions), t.trouble
	changed, err := t.Follow()
	switch {
	case errors.Is(err, transcript.ErrReload):
		// A file that is no transcript any more is tried again now and then, not on every tick.
		t.stale = t.trouble == nil || t.a.ticks%ticksPerSearch == 0 || errors.Is(t.trouble, fs.ErrNotExist)
		return t.stale && t == t.a.tab
	case errors.Is(err, fs.ErrNotExist):
		t.trouble = gone{err}
	case changed:
		t.trouble = nil
		t.a.failed(err)
		t.rowsChanged()
	default:
		t.trouble = err
	}
	if before == nil && t.trouble != nil && t == t.a.tab {
		t.a.notice = notice{} // it would cover the trouble
	}
	if len(t.Index.Compactions) > compactions && t == t.a.tab {
		t.a.sayCompacted()
	}
	return changed || (before == nil) != (t.trouble == nil)
}

type gone struct{ error }

func (gone) Error() string { return "The transcript has been deleted. Its tags are kept." }

func (g gone) Unwrap() error { return g.error }

// read runs work that reads the index in the background. The work returns what to do with its result.
func (t *tab) read(work func() step) tea.Cmd {
	t.readers++
	return func() tea.Msg {
		finish := work()
		return step(func() tea.Cmd {
			t.readers--
			return finish()
		})
	}
}
