package session

import (
	"strings"

	"clamp/tags"
	"clamp/transcript"
)

// obeyPinCommand carries out a prompt that starts with "pin:", "pin project:"
// or "unpin:". It returns the id of a pin that it has made.
func (h *handling) obeyPinCommand() (pinned string) {
	var err error
	switch verb, text := transcript.PinCommand(h.Prompt); verb {
	case "":
	case "unpin":
		err = h.unpin(text)
	default:
		pinned, err = h.pin(text, verb == "pin project")
	}
	if err != nil {
		h.tell("%s", h.Failure(err).ForUser)
		h.tolerate(err)
	}
	return pinned
}

func (h *handling) pin(text string, forProject bool) (string, error) {
	s := h.s
	pin, err := tags.FreeText(text, s.w.Now())
	if err != nil {
		h.tell("clamp did not pin that: %v.", err)
		return "", nil
	}
	// The model gets it as this very prompt.
	pin.State = transcript.Live
	pin.Offset = transcript.EndOf(s.Index.Path).Offset
	id, advice, err := s.addPin(pin, forProject)
	if err != nil {
		return "", err
	}
	scope := "this session"
	if _, inProject := s.projectPins[id]; inProject || s.sharedPin(id).SharedIn != "" {
		scope = "every session of this project"
	}
	h.tell("clamp pinned that for %s: %s. %s", scope, quote(pin), advice)
	return id, nil
}

func (h *handling) unpin(text string) error {
	const mostListed = 8
	fitting := h.s.pinsThatFit(text)
	switch {
	case len(fitting) == 0:
		h.tell("clamp removed nothing: no pin has those words. `clamp pins list` shows them all.")
		return nil
	case len(fitting) > 1:
		var listed []string
		for _, pin := range fitting[:min(len(fitting), mostListed)] {
			listed = append(listed, pin.ID+" "+quote(pin.Tag))
		}
		h.tell("clamp removed nothing: %d pins fit: %s. Send `unpin:` with one's id.", len(fitting), strings.Join(listed, ", "))
		return nil
	}
	pin := fitting[0]
	if err := h.s.refuseShared(pin.ID); err != nil {
		h.tell("clamp removed nothing: %v.", err)
		return nil
	}
	if err := h.s.Mark(Edit{}, pin.Row()); err != nil {
		return err
	}
	scope := "this session"
	if pin.ForProject {
		scope = "the project"
	}
	h.tell("clamp unpinned %s from %s.", quote(pin.Tag), scope)
	return nil
}
