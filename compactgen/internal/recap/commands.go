package recap

import (
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/transcript"
)

// clampCommand names the order to clamp that a message is, such as "pin:". It is "" for a part of the conversation.
// A pin comes back as a pin, or was taken back. clamp's own /compact names the DROPs, and can go astray as a prompt.
func clampCommand(text string) string {
	const longestCarry = 60 // bytes; a longer one goes on to ask for something, as a second line does
	verb, _ := transcript.PinCommand(text)
	_, isCarry := transcript.CarryCommand(text)
	start, _, _ := strings.Cut(text, "[")
	opensWithHeading := slices.Contains([]string{keeplist.PreserveHeading, keeplist.FocusHeading, keeplist.DiscardHeading}, start)
	switch {
	case verb != "":
		return verb + ":"
	case isCarry && len(text) <= longestCarry && !strings.Contains(strings.TrimSpace(text), "\n"):
		return "carry:"
	case keeplist.HoldsInstruction(text) && (opensWithHeading || strings.Contains(text, compactCommand)):
		return compactCommand
	}
	return ""
}

// command has an entry if the agent went to work on it, as it does for a skill.
func (r reader) command(position int) []Entry {
	for i := position + 1; i < len(r.rows); i++ {
		switch next := r.rows[i]; {
		case next.Kind == transcript.Reply, next.Kind == transcript.Tool:
			return []Entry{{Kind: Start, Text: r.rows[position].Subject()}}
		case next.Kind == transcript.Prompt, next.Kind == transcript.Summary, next.IsCommand():
			return nil
		}
	}
	return nil
}

// clampCommandEntries has an entry if the agent went to work on an order to clamp, or was stopped.
// Without it, that would read as the end of the request before.
func (r reader) clampCommandEntries(position int, name string) []Entry {
	if r.isMidTurn(position) {
		return nil
	}
	for _, next := range r.rows[position+1:] {
		switch {
		case next.State == transcript.Rewound:
		case next.Kind == transcript.Tool, r.isStop(next):
			return []Entry{{Kind: Start, Text: name}}
		case next.Kind == transcript.Prompt, next.IsCommand(), next.Category() == transcript.Subagents:
			return nil // what follows a job's report belongs to the request that started the job
		}
	}
	return nil
}

// isMidTurn reports whether a message was typed while the agent was at work on an earlier one.
func (r reader) isMidTurn(position int) bool {
	for _, row := range slices.Backward(r.rows[:position]) {
		switch {
		case row.State == transcript.Rewound:
		case row.Kind == transcript.Reply, row.Kind == transcript.Summary, r.isStop(row):
			return false
		case row.Kind == transcript.Tool:
			return true
		}
	}
	return false
}

// isStop finds the client's note that the user pressed Esc.
func (r reader) isStop(row *transcript.Row) bool {
	if row.Kind != transcript.Context {
		return false
	}
	effect, _ := transcript.EffectOf(r.index, row) // the row's own reading reports an error
	return effect.Stopped
}

// onlyTakesNote reports whether a reply answers an order to clamp. It would state a pin's rule again, also after it is unpinned.
// The closing reply of a turn in which the order was only queued is the answer to that turn's request.
func (r reader) onlyTakesNote(position int, reply Entry) (bool, error) {
	before := r.neighbour(position, -1)
	if before == nil || !before.FromUser() {
		return false, nil
	}
	said, _, err := r.index.Said(before)
	if err != nil || clampCommand(said) == "" {
		return false, err
	}
	return reply.Midway || !r.isMidTurn(position), nil
}
