package home

import (
	"os"

	"clamp/transcript"
	"clamp/tui/internal/action"
)

// visit is how the user came to the home.
type visit struct {
	toSearch bool // from a session, to which Esc goes back
	oldWords bool // the words are from last time, so typing replaces them
}

// Search turns the home to its sessions, with the words of last time, for a user who comes from a transcript.
func (h *Home) Search(path string) action.Action {
	h.visit = visit{toSearch: true, oldWords: true}
	h.catalog.keepOutsider(path)
	if h.page != h.sessions {
		h.page = h.sessions
		h.field.Reset()
		h.startOver()
	}
	h.sessions.search.forget()
	h.relist()
	return action.Batch{Show{Home: h}, h.refresh()}
}

// Return shows the home as the user left it.
func (h *Home) Return() action.Action {
	return action.Batch{Show{Home: h}, h.refresh()}
}

// Covers reports whether this is the home of a folder's project.
func (h *Home) Covers(folder string) bool {
	return folder != "" && h.folder == transcript.ProjectKey(folder)
}

// Poll looks for what the clients have done. It runs about once a second, and reports whether the screen is affected.
func (h *Home) Poll() (work action.Action, changed bool) {
	// A listing is slow among thousands of files, and a new session nearly always comes with a new state.
	const pollsPerListing = 20
	h.polls++
	if h.sessions.noteStates() || h.polls%pollsPerListing == 0 {
		h.relist()
		return h.refresh(), true
	}
	for id := range h.sessions.states {
		changed = h.catalog.noteGrowth(id) || changed
	}
	if changed {
		h.relist()
	}
	return nil, changed
}

// ShowsProgress reports whether the screen has a figure that moves by itself.
func (h *Home) ShowsProgress() bool { return h.page == h.pack && h.pack.progress() != "" }

// TagsChanged tells the home that another process, or another screen, has written to the store.
func (h *Home) TagsChanged() { h.pins.stale = true }

// refresh lists the files again, in the background.
func (h *Home) refresh() action.Background {
	claudeDir := h.Workspace.Dirs.Claude
	folder := h.folder
	return func() action.Func {
		var files []transcript.File
		if folder == "" {
			files = transcript.Files(claudeDir)
		} else {
			files = transcript.ProjectFiles(claudeDir, folder)
		}
		return action.Just(func() {
			h.catalog.setFiles(files, "")
			h.sessions.noteStates()
			h.relist()
		})
	}
}

// Close stops the background work of a home that will not be shown again.
func (h *Home) Close() {
	h.sessions.search.stop()
	h.pack.stop()
}

// fileAt describes a transcript as it is now.
func fileAt(path string) (transcript.File, bool) {
	info, err := os.Stat(path)
	if err != nil {
		return transcript.File{}, false
	}
	return transcript.File{Path: path, Modified: info.ModTime(), Size: info.Size()}, true
}
