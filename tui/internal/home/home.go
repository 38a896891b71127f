// Package home is the project's home: its sessions, its pins and what fills its
// contexts, each as a list with a preview. Typing filters the list, and among the
// sessions it goes on to search what was said. Outside a project it lists the projects.
package home

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/tmux"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

// Env is all that the home is given.
type Env struct {
	Theme      *widget.Theme
	Workspace  *session.Workspace
	Server     *tmux.Server // nil outside tmux
	Running    func() []client.Process
	AlwaysPick bool // list a project's sessions even if it has only one
	Hooked     func(c transcript.Client, folder string) bool
	Demo       bool // its sessions are made up, so no client is started
}

// page is one of the lists that Tab turns between.
type page interface {
	name() string
	// prompt stands in the empty field.
	prompt() string
	// sync starts the background work that the page needs while it is on screen.
	sync() action.Action
	// items lists what has all the words, which are folded.
	items(words []string) []item
	// progress names the work that may still add items. It is empty when there is none.
	progress() string
	whyEmpty() string
}

// item is a line of a page's list.
type item interface {
	// key stays the same when the list is made again.
	key() string
	// heading is the same for neighbours that form a group.
	heading() string
	line(width int, at position) string
	preview(view viewport) widget.Panel
	// prepare starts reading what the preview needs.
	prepare() action.Action
	// keys act on the item. The first is Enter.
	keys() widget.KeyMap
}

// Home opens before the files have been read, and fills in from the newest.
type Home struct {
	Env
	folder  string // the project's key; empty while the projects are listed
	catalog catalogue

	sessions *sessionPage
	pins     *pinPage
	pack     *packPage
	pages    []page // those that Tab reaches
	page     page

	field   widget.Field
	words   []string // of the field, folded
	list    widget.List
	items   []item
	wanted  string       // the session that the cursor seeks, until the user moves it
	moved   bool         // the user has chosen the cursor's item
	scroll  int          // of the preview, in lines
	waiting []tea.KeyMsg // typed for items that are still being looked for
	visit   visit

	width       int
	height      int // of the frames
	listArea    widget.Area
	previewArea widget.Area
	polls       int
}

// Show asks the app to show a home.
type Show struct {
	action.Marker
	Home *Home
}

// Leave asks the app to go back to the session that the user searched from.
type Leave struct{ action.Marker }

// Chosen asks the app to open a transcript.
type Chosen struct {
	action.Marker
	Path   string
	RowID  string // if set, the row to put the cursor on
	AtPins bool   // open the list of what is kept
	Detour bool   // the user is only looking, so Esc leads back to the same list
}

// Open lists the sessions of a folder's project, from all its worktrees, or all projects if that has none.
// The cursor goes to the wanted session, or else to the newest that works in the folder itself.
func Open(env Env, folder, wanted string) *Home {
	claudeDir := env.Workspace.Dirs.Claude
	key := transcript.ProjectKey(folder)
	files := transcript.ProjectFiles(claudeDir, key)
	if len(files) == 0 && folder != "" {
		folder, files = transcript.ProjectAt(claudeDir, folder)
		key = transcript.ProjectKey(folder)
	}
	if len(files) == 0 {
		return openProjects(env, wanted, newReading(claudeDir))
	}
	h := open(&Home{Env: env, folder: key, wanted: wanted}, files, newReading(claudeDir))
	worksHere := func(e *entry) bool { return e.details != nil && e.details.Project == folder }
	if i := slices.IndexFunc(h.catalog.entries, worksHere); wanted == "" && folder != key && i > 0 {
		h.list.MoveTo(i)
	}
	return h
}

// OnlySession is the transcript of a project that has just one, or "".
func (h *Home) OnlySession() string {
	if h.listsProjects() || len(h.catalog.entries) != 1 {
		return ""
	}
	return h.catalog.entries[0].file.Path
}

func openProjects(env Env, wanted string, known *reading) *Home {
	return open(&Home{Env: env, wanted: wanted}, transcript.Files(env.Workspace.Dirs.Claude), known)
}

// open reads enough of the files for a first screen, the wanted session among them.
func open(h *Home, files []transcript.File, known *reading) *Home {
	h.field = widget.NewField("")
	h.catalog.reading = known
	h.catalog.setFiles(files, h.wanted)
	h.catalog.readFirstScreen()
	h.sessions = newSessionPage(h)
	h.pins = &pinPage{home: h, stale: true}
	h.pack = &packPage{home: h}
	h.page = h.sessions
	h.pages = []page{h.sessions}
	if !h.listsProjects() {
		h.pages = append(h.pages, h.pins, h.pack)
	}
	h.relist()
	return h
}

func (h *Home) listsProjects() bool { return h.folder == "" }

// Sync starts whatever the screen needs and does not have yet.
func (h *Home) Sync() action.Action {
	work := action.Batch{h.catalog.load(h.depth(), h.relist), h.page.sync()}
	if !h.listsProjects() {
		work = append(work, h.pins.sync()) // the first line counts them
	}
	work = append(work, h.pressWaiting())
	if current := h.current(); current != nil {
		work = append(work, current.prepare())
	}
	return work
}

func (h *Home) depth() depth {
	if h.listsProjects() {
		return endsOnly
	}
	return withTitles
}

// current is the item under the cursor, or nil.
func (h *Home) current() item {
	if len(h.items) == 0 {
		return nil
	}
	return h.items[h.list.Cursor]
}

// relist makes the list again. The cursor stays on its item, so that no other slips under Enter.
func (h *Home) relist() {
	was := h.current()
	h.words = strings.Fields(transcript.Fold(h.field.Value()))
	h.items = h.page.items(h.words)
	h.list.Resize(len(h.items))
	place := -1
	switch {
	case h.wanted != "" && !h.moved:
		place = slices.IndexFunc(h.items, func(it item) bool { return holdsSession(it, h.wanted) })
	case was != nil && (h.moved || h.field.Value() == ""):
		place = slices.IndexFunc(h.items, func(it item) bool { return it.key() == was.key() })
	}
	if place >= 0 {
		h.list.MoveTo(place)
	}
	if now := h.current(); was == nil || now == nil || now.key() != was.key() {
		h.scroll = 0
	}
}

// startOver lists a new page or new words, from the top.
func (h *Home) startOver() {
	h.items = nil
	h.list = widget.List{}
	h.wanted = ""
	h.moved = false
	h.waiting = nil
	h.relist()
}

// hasAll reports whether a folded text holds every word.
func hasAll(text string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}
