package hooks

import (
	"clamp/compactgen/internal/ledger"
	"clamp/transcript"
)

// A prompt's hook cannot know whether its prompt will go out: another hook may block it, or
// the user may press Esc. The client then writes neither the prompt nor what clamp sent with it.
// Only the next turn shows that, since by then the client has written all of this one.

// showsHookText reports whether the transcript can be trusted to hold all that hooks have given.
func (h *handler) showsHookText() bool {
	window := h.s.window
	if window == nil || h.Client.WritesHookTextFrom == "" {
		return window != nil
	}
	return window.Version != "" && !transcript.Older(window.Version, h.Client.WritesHookTextFrom)
}

// isOver reports whether a turn has ended. A prompt that is queued behind a running turn has that turn's id.
func (h *handler) isOver(turn string) bool { return turn != "" && h.Turn != "" && turn != h.Turn }

// wasNotSent is for a delivery that the transcript does not show.
func (h *handler) wasNotSent(d ledger.Delivery) bool {
	return d.WithPrompt && h.isOver(d.Turn) && h.showsHookText()
}

// noteTyping says that the model is about to get a pin as the prompt itself.
func (h *handler) noteTyping(pin string) error {
	entry := h.s.Ledger().Typing()
	typing, _ := entry.Load()
	if h.isOver(typing.Turn) && transcript.EndOf(h.s.Index.Path).Offset > 0 {
		typing.Pins = nil
	}
	h.s.typing = append(typing.Pins, pin)
	return entry.Save(ledger.Typing{Turn: h.Turn, Pins: h.s.typing})
}

// endTyping lets the transcript answer for the pins that were typed in an earlier turn.
func (h *handler) endTyping() error {
	entry := h.s.Ledger().Typing()
	if typing, _ := entry.Load(); !h.isOver(typing.Turn) || transcript.EndOf(h.s.Index.Path).Offset == 0 {
		return nil
	}
	h.s.typing = nil
	return entry.Remove()
}
