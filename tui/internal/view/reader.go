package view

import (
	"clamp/compactgen/session"
	"clamp/tui/internal/action"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
)

// backgroundReader asks a session slow questions off the main loop. A session
// belongs to one goroutine, so it asks a second one that shares only the index.
type backgroundReader struct {
	workspace *session.Workspace
	first     *live.Session
	second    *session.Session // kept, since it remembers the messages that it has read
	busy      bool
}

func newBackgroundReader(env Env) backgroundReader {
	return backgroundReader{workspace: env.Workspace, first: env.Session}
}

// start runs read on the session as it is now. It must not be called while the reader is busy.
func (r *backgroundReader) start(read func(*session.Session) action.Func) action.Action {
	r.busy = true
	current := *r.first.Session
	folder := r.first.Folder
	return r.first.Read(func() action.Func {
		var finish action.Func
		if err := r.catchUp(&current, folder); err != nil {
			finish = action.Return(action.Fail(err))
		} else {
			finish = read(r.second)
		}
		return func() action.Action {
			r.busy = false
			return finish()
		}
	})
}

// catchUp gives the second session the index of the first, and the tags that are stored.
func (r *backgroundReader) catchUp(current *session.Session, folder string) error {
	if r.second == nil {
		second, err := r.workspace.ForProject(folder)
		if err != nil {
			return err
		}
		second.ID = current.ID
		r.second = second
	}
	r.second.Warning = nil // the first session reports these
	return r.second.Replace(current)
}

// showText fills the detail for an item whose text is not in the transcript.
func (v *rowView) showText(text string) {
	_ = v.SyncDetail() // only so that the detail lets go of its last row
	if v.Detail.Source != nil && v.Detail.Source.Text() == text {
		return
	}
	v.Detail.Source = render.TextDocument(text)
	v.Detail.Doc = v.Detail.Source
	v.Detail.Top = 0
}
