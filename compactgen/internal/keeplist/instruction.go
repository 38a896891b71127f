package keeplist

import (
	"slices"
	"strings"

	"clamp/transcript"
)

// The fixed parts of a /compact instruction. Transcripts hold these, so they must not change.
const (
	PreserveHeading    = "Always preserve: "
	FocusHeading       = "Focus summary on: "
	DiscardHeading     = "Discard: "
	InstructionClosing = "Summarize everything else aggressively."
)

// HoldsInstruction reports whether the text of a /compact is clamp's, perhaps edited.
func HoldsInstruction(text string) bool {
	marks := []string{PreserveHeading + "[", FocusHeading + "[", DiscardHeading + "[", InstructionClosing}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) })
}

// IsTurn is false for thinking and the client's notices, which lie between most turns.
func IsTurn(kind transcript.Kind) bool {
	return kind != transcript.Thinking && kind != transcript.Context
}
