package hooks

import (
	"slices"
	"strings"

	"clamp/compactgen/internal/tagset"
	"clamp/tags"
	"clamp/transcript"
)

var scopeOf = map[string]tagset.Scope{"pin": tagset.ThisSession, "pin project": tagset.WholeProject}

// obeyPinCommand carries out a prompt that starts with "pin:", "pin project:"
// or "unpin:". It returns the id of a pin that it has made.
func (h *handler) obeyPinCommand() (pinned string) {
	var err error
	switch verb, text := transcript.PinCommand(h.Prompt); {
	case verb == "":
	case !h.isUsersOwn():
		h.tell("clamp changed no pin: that prompt was scheduled, and you did not type it.")
	case verb == "unpin":
		err = h.unpin(text)
	default:
		pinned, err = h.pin(text, scopeOf[verb])
	}
	if err != nil {
		h.tell("%s", h.Failure(err))
		h.tolerate(err)
	}
	return pinned
}

// isUsersOwn must hold for any prompt that clamp takes as a command. The model can schedule
// a prompt with any text. Notices, teammates' messages and subagents' prompts do not get this far.
func (h *handler) isUsersOwn() bool {
	h.s.w.AwaitTranscript(h.Session)
	return !transcript.Scheduled(h.s.Index.Path, h.Prompt)
}

func (h *handler) pin(text string, scope tagset.Scope) (string, error) {
	s := h.s
	pin, err := tags.FreeText(text, s.w.Now())
	if err != nil {
		h.tell("clamp did not pin that: %v.", err)
		return "", nil
	}
	// The model gets it as this very prompt.
	pin.State = transcript.Live
	pin.Offset = transcript.EndOf(s.Index.Path).Offset
	id, advice, err := s.AddPin(pin, scope)
	if err != nil {
		return "", err
	}
	h.tolerate(h.noteTyping(id))
	where := "this session"
	if slices.ContainsFunc(s.AllPins(), func(pin tagset.Pin) bool { return pin.ID == id && pin.ForProject }) {
		where = "every session of this project"
	}
	h.tell("clamp pinned that for %s: %s. %s", where, tagset.Quote(pin), advice)
	return id, nil
}

func (h *handler) unpin(text string) error {
	const mostListed = 8
	fitting := h.s.PinsThatFit(text)
	switch {
	case len(fitting) == 0:
		h.tell("clamp removed nothing: no pin has those words. `clamp pins list` shows them all.")
		return nil
	case len(fitting) > 1:
		var listed []string
		for _, pin := range fitting[:min(len(fitting), mostListed)] {
			listed = append(listed, pin.ID+" "+tagset.Quote(pin.Tag))
		}
		h.tell("clamp removed nothing: %d pins fit: %s. Send `unpin:` with one's id.", len(fitting), strings.Join(listed, ", "))
		return nil
	}
	pin := fitting[0]
	if err := h.s.RefuseShared(pin.ID); err != nil {
		h.tell("clamp removed nothing: %v.", err)
		return nil
	}
	if err := h.s.WithdrawFromQueue([]string{pin.ID}); err != nil {
		return err
	}
	var removal tagset.Change
	h.s.Remove(&removal, pin.ID)
	if err := h.s.Edit(removal); err != nil {
		return err
	}
	scope := "this session"
	if pin.ForProject {
		scope = "the project"
	}
	h.tell("clamp unpinned %s from %s.", tagset.Quote(pin.Tag), scope)
	return nil
}
