package hooks

import (
	"fmt"
	"os"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
)

// saveAdvice names /clamp-save only in the client that has it.
func (h *handler) saveAdvice() string {
	if !transcript.ClientOf(h.s.Index.Path).Steerable {
		return "Pin what must last with `pin:`."
	}
	return "Pin what must last with `pin:`, or run /clamp-save and then /clear."
}

// remind tells the user of a large transcript or a full context, each once until the next compaction.
func (h *handler) remind() error {
	const megabyte = 1_000_000
	config := h.s.w.Config
	info, err := os.Stat(h.s.Index.Path)
	if err != nil {
		return nil // it is not written yet
	}
	if size := info.Size() / megabyte; config.SizeMB > 0 && size >= int64(config.SizeMB) {
		if err := h.remindOnce("size", fmt.Sprintf("the transcript has reached %d MB. %s", size, h.saveAdvice())); err != nil {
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
	clues := h.s.w.WithVariables(client.WithGlance(stored.Clues, glance))
	limit := h.s.w.Limit(clues, h.s.Project(), glance.Context)
	percent := limit.Percent(glance.Context)
	if limit.Source == client.Assumed || limit.CompactsAt == 0 || percent < config.FillPercent {
		return nil
	}
	// The client compacts straight after this hook if the prompt fills the context. The last reply is not counted yet.
	const usualReply = 1000
	if glance.Context+usualReply+transcript.Estimate(h.Prompt) >= limit.CompactsAt {
		return nil
	}
	return h.remindOnce("fill", fmt.Sprintf("the context is %d%% of the way to automatic compaction. %s", percent, h.fillAdvice()))
}

// fillAdvice names the easiest way to free room that the session has.
func (h *handler) fillAdvice() string {
	w := h.s.w
	if !w.Plugin(h.Session).Prunes {
		if w.PluginIsInstalled() || !transcript.ClientOf(h.s.Index.Path).Steerable {
			return h.saveAdvice()
		}
		return h.saveAdvice() + " With `clamp install --prune`, /clamp-prune frees room at once."
	}
	command := "/compact " + PruneWords
	if plugin, _ := h.s.Ledger().Plugin().Load(); plugin.HasCommand {
		command = "/clamp-prune"
	}
	if w.Config.Prune {
		return "clamp will prune it then; " + command + " does so now."
	}
	return command + " frees room now, with no summary."
}

func (h *handler) remindOnce(subject, text string) error {
	isNew, err := h.s.w.Store.Learn(h.Session, tags.Reminded, subject)
	if isNew {
		h.tell("clamp: %s", text)
	}
	return err
}
