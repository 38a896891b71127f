package hooks

import (
	"math"
	"time"

	"clamp/compactgen/internal/history"
	"clamp/transcript/plain"
)

// The user waits for a launch, and less so for an exit. Claude Code gives the hooks of an exit 1.5 s.
var (
	atLaunch = history.Effort{Time: 100 * time.Millisecond, Largest: 16 << 20}
	atExit   = history.Effort{Time: 250 * time.Millisecond, Largest: math.MaxInt64}
)

// keepHistory runs once the answer has gone. It needs no database.
func (h *handler) keepHistory() {
	w := h.s.w
	switch h.Moment {
	case Prompted, Compacted:
		h.tolerate(history.MarkOpen(w, h.Session))
	case Launched, Resumed:
		h.tolerate(history.KeepOpen(w, atLaunch))
		h.tolerate(history.ExpireDaily(w))
	case Ended:
		h.tolerate(history.Close(w, h.s.Index.Path))
		h.tolerate(history.Expire(w))
		h.tolerate(history.KeepOpen(w, atExit))
		h.tolerate(history.KeepOld(w, h.s.ProjectKey(), atExit))
	}
}

// followProject notes where the project is, and tells the user if it has moved or is another than before.
func (h *handler) followProject() {
	news, err := h.s.RememberProject()
	h.tolerate(err)
	switch {
	case news.MovedFrom != "":
		h.tell("clamp: this project has moved from %s. Its pins and history have come along.", news.MovedFrom)
	case news.Replaces != "":
		if left := h.s.PinsOfProject(news.Replaces); left > 0 {
			h.tell("clamp: this folder now holds another repository, so it starts without the %s of the one before.", plain.Count(left, "project pin"))
		}
	}
}
