package hooks

import "clamp/transcript/plain"

func (h *handler) keepHistory() {}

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
