package hooks

import (
	"os"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
)

const reminderAdvice = "Pin what must last with `pin:`, or run /clamp-save and then /clear."

// remind tells the user of a large transcript or a full context, each once until the next compaction.
func (h *handler) remind() error {
	const megabyte = 1_000_000
	config := h.s.w.Config
	info, err := os.Stat(h.s.Index.Path)
	if err != nil {
		return nil // it is not written yet
	}
	if size := info.Size() / megabyte; config.SizeMB > 0 && size >= int64(config.SizeMB) {
		if err := h.remindOnce("size", "clamp: the transcript has reached %d MB. %s", int(size)); err != nil {
			return err
		}
	}
	if config.FillPercent == 0 {
		return nil
	}
	stored, err := h.s.w.Store.Find(h.Session)
	if err != nil {
		return err
	}
	glance := transcript.File{Path: h.s.Index.Path}.Glance()
	clues := h.s.w.WithVariables(stored.Clues.WithModel(glance.Model, glance.Version))
	limit := h.s.w.Limit(clues, h.s.Project(), glance.Context)
	percent := limit.Percent(glance.Context)
	if limit.Source == client.Assumed || limit.CompactsAt == 0 || percent < config.FillPercent {
		return nil
	}
	return h.remindOnce("fill", "clamp: the context is %d%% of the way to automatic compaction. %s", percent)
}

func (h *handler) remindOnce(subject, format string, figure int) error {
	isNew, err := h.s.w.Store.Record(h.Session, tags.Reminded, subject)
	if isNew {
		h.tell(format, figure, reminderAdvice)
	}
	return err
}
