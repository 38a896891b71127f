// Package search is the dialog that searches every session of a project as the user types.
package search

import (
	"context"
	"os"
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/widget"
)

const mostHits = 50

// Show asks the app to open a hit's session, with the cursor on its row.
type Show struct {
	action.Marker
	Hit transcript.Hit
}

// Bring asks the app to take a hit into the running session.
type Bring struct {
	action.Marker
	Hit     transcript.Hit
	Content session.Content
	AsPin   bool // else it goes with the next prompt
}

// Dialog keeps its words and its hits while it is closed, so that the user can go back to them.
type Dialog struct {
	widget.List
	theme     *widget.Theme
	workspace *session.Workspace

	folder  string
	files   func() []transcript.File // slow the first time
	field   widget.Field
	mine    bool // only the user's own words
	hits    []transcript.Hit
	problem error
	cancel  context.CancelFunc // set while a search runs
	waiting []tea.KeyMsg       // typed for the hits that it will find
	resumed bool               // the words are from last time, so typing replaces them
}

// New is a dialog with no words yet.
func New(theme *widget.Theme, workspace *session.Workspace) *Dialog {
	return &Dialog{theme: theme, workspace: workspace, field: widget.NewField("")}
}

// Open shows the dialog for the project of a session, given its folder and its transcript.
func (d *Dialog) Open(folder, path string) action.Action {
	d.folder = folder
	d.files = sync.OnceValue(func() []transcript.File { return withOpenSession(d.workspace.ProjectSessions(folder), path) })
	d.resumed = true
	return action.Batch{dialog.Open{Dialog: d}, d.search(d.Cursor)}
}

// withOpenSession makes sure of the transcript that is on screen, which may lie outside Claude Code's folder.
func withOpenSession(files []transcript.File, path string) []transcript.File {
	info, err := os.Stat(path)
	if err != nil {
		return files // the session has no transcript yet
	}
	open := transcript.File{Path: path, Modified: info.ModTime(), Size: info.Size()}
	others := slices.DeleteFunc(files, func(f transcript.File) bool { return f.ID() == open.ID() })
	return append(others, open)
}

func (d *Dialog) stop() {
	if d.cancel != nil {
		d.cancel()
		d.cancel = nil
	}
	d.waiting = nil
}

// search replaces any search that runs. The old hits stay on screen until the new ones come.
func (d *Dialog) search(cursor int) action.Background {
	d.stop()
	ctx, cancel := context.WithCancel(context.Background())
	d.cancel = cancel
	files := d.files
	query := transcript.Query{Text: d.field.Value(), Mine: d.mine, Limit: mostHits}
	return func() action.Func {
		hits, err := transcript.Search(ctx, files(), query)
		return func() action.Action {
			if ctx.Err() != nil {
				return nil
			}
			d.Cursor = cursor
			return d.takeHits(hits, err)
		}
	}
}

// takeHits shows the hits, and presses the keys that waited for them, up to the first that does more than move.
func (d *Dialog) takeHits(hits []transcript.Hit, err error) action.Action {
	waiting := d.waiting
	d.stop()
	d.hits = hits
	d.problem = err
	d.Resize(len(hits))
	for _, key := range waiting {
		if result := d.hitKeys().Press(key); result != nil {
			return result
		}
	}
	return nil
}

// hitKeys act on the list. They are none that the text field needs.
func (d *Dialog) hitKeys() widget.KeyMap {
	keys := widget.KeyMap{
		{Keys: "enter", Label: "Enter", Hint: "open", Do: d.onHit(d.show)},
		{Keys: "ctrl+p", Label: "^P", Hint: "pin", Do: d.onHit(func(hit transcript.Hit) action.Action { return bring(hit, true) })},
		{Keys: "ctrl+r", Label: "^R", Hint: "with next prompt", Do: d.onHit(func(hit transcript.Hit) action.Action { return bring(hit, false) })},
		{Keys: "up", Do: action.Just(func() { d.MoveBy(-1) })},
		{Keys: "down", Do: action.Just(func() { d.MoveBy(1) })},
		{Keys: "pgup", Do: action.Just(func() { d.MoveBy(-hitsPerPage) })},
		{Keys: "pgdown", Do: action.Just(func() { d.MoveBy(hitsPerPage) })},
	}
	if d.Count == 0 {
		return keys.WithoutHints()
	}
	return keys
}

func (d *Dialog) ownKeys() widget.KeyMap {
	whose := "mine only"
	if d.mine {
		whose = "everything"
	}
	return widget.KeyMap{
		{Keys: "tab", Label: "Tab", Hint: whose, Do: d.switchWhose},
		{Keys: "esc", Label: "Esc", Hint: "close", Do: d.close},
	}
}

func (d *Dialog) switchWhose() action.Action {
	d.mine = !d.mine
	return d.search(0)
}

func (d *Dialog) close() action.Action {
	d.stop()
	return dialog.Close{}
}

// Press acts on a hit, or types.
func (d *Dialog) Press(key tea.KeyMsg) action.Action {
	switch {
	case d.ownKeys().Has(key):
		return d.ownKeys().Press(key)
	case d.hitKeys().Has(key) && d.cancel != nil:
		d.waiting = append(d.waiting, key)
		return nil
	case d.hitKeys().Has(key):
		return d.hitKeys().Press(key)
	}
	before := d.field.Value()
	if d.resumed && key.Type == tea.KeyRunes {
		d.field.Reset()
	}
	d.resumed = false
	d.field.Press(key)
	if d.field.Value() == before {
		return nil
	}
	return d.search(0)
}

// Scroll follows the mouse wheel.
func (d *Dialog) Scroll(lines int) { d.MoveBy(lines) }

func (d *Dialog) onHit(act func(transcript.Hit) action.Action) action.Func {
	return func() action.Action {
		if d.Count == 0 {
			return nil
		}
		return act(d.hits[d.Cursor])
	}
}

// show reads a subagent's row on a page of its own, since no session lists it.
func (d *Dialog) show(hit transcript.Hit) action.Action {
	if !hit.Subagent {
		return dialog.Close{Result: Show{Hit: hit}}
	}
	return dialog.Close{Result: withBody(hit, func(body transcript.Body) action.Action {
		return dialog.ReadText(d.theme, "From a subagent", body.Text())
	})}
}

func bring(hit transcript.Hit, asPin bool) action.Action {
	return withBody(hit, func(body transcript.Body) action.Action {
		return Bring{Hit: hit, Content: session.ContentOf(hit.Row, body), AsPin: asPin}
	})
}

// withBody reads a hit's text and makes an action of it, both in the background.
func withBody(hit transcript.Hit, makeAction func(transcript.Body) action.Action) action.Background {
	return func() action.Func {
		body, err := hit.Body()
		if err != nil {
			return action.Return(action.Fail(err))
		}
		return action.Return(makeAction(body))
	}
}
