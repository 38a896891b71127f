package session

import (
	"strings"

	"clamp/compactgen"
)

// cutTheRest ends an instruction. Only a user who asks for a compaction can be taken to want that.
const cutTheRest = "Summarize everything else aggressively."

// Instruction is what follows /compact for the session's tags, where no hook restores the pins.
func (s *Session) Instruction() string { return compactgen.Instruction(s.Tags()) }

// BriefInstruction is Instruction for when the hooks are installed. The client
// copies a /compact into the new context, so it says as little as will do.
func (s *Session) BriefInstruction() string {
	brief := compactgen.Brief(s.Tags())
	if brief == "" && s.totals.Pins > 0 {
		return "clamp restores the pins by itself. " + cutTheRest
	}
	return brief
}

// WhyNoInstruction explains an empty instruction.
func (s *Session) WhyNoInstruction() string {
	if s.totals.Tags > 0 {
		return "nothing to ask for: every tag is a DROP that has already left the context"
	}
	return "nothing is tagged: tag a turn first"
}

// Steers reports whether a plain /compact, steered by the hook, would ask for the same as this instruction.
func (s *Session) Steers(instruction string) bool {
	return instruction == s.BriefInstruction() || instruction == compactgen.Steering(s.Tags())
}

// steering is what the summariser is told beyond the user's own text.
func (s *Session) steering(trigger, typed string) string {
	switch {
	case compactgen.HoldsInstruction(typed):
		return ""
	case trigger == "manual":
		return compactgen.Brief(s.Tags())
	}
	return strings.TrimSpace(strings.TrimSuffix(compactgen.Steering(s.Tags()), cutTheRest))
}
