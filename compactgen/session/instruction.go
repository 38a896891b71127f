package session

import (
	"clamp/compactgen"
	"clamp/compactgen/internal/hooks"
	"clamp/tags"
)

// Instruction is what follows /compact for the session's tags, where no hook restores the pins.
func (s *Session) Instruction() string { return compactgen.Instruction(s.Tags()) }

// BriefInstruction is Instruction for when the hooks are installed. The client
// copies a /compact into the new context, so it says as little as will do.
func (s *Session) BriefInstruction() string {
	brief := s.BriefInstructionFor(s.Tags())
	if brief == "" && s.Totals().Pins > 0 {
		return "clamp restores the pins by itself. " + hooks.CutTheRest
	}
	return brief
}

// BriefInstructionFor is BriefInstruction for some of the session's tags. It names no row that the plugin will remove.
func (s *Session) BriefInstructionFor(chosen []tags.Tag) string {
	brief := compactgen.Brief(chosen)
	if !s.w.Plugin(s.ID).Drops {
		return brief
	}
	rest := compactgen.Brief(hooks.WithoutDrops(chosen, func(string) bool { return true }))
	leaveIn := hooks.LeaveIn(s.Tags(), chosen)
	if rest == "" && brief+leaveIn != "" {
		rest = hooks.CutTheRest
	}
	return leaveIn + rest
}

// WhyNoInstruction explains an empty instruction.
func (s *Session) WhyNoInstruction() string {
	if s.Totals().Tags > 0 {
		return "nothing to ask for: every tag is a DROP that has already left the context"
	}
	return "nothing is tagged: tag a turn first"
}

// Steers reports whether a plain /compact, steered by the hook, would ask for the same as this instruction.
func (s *Session) Steers(instruction string) bool {
	return instruction == s.BriefInstruction() || instruction == compactgen.Steering(s.Tags())
}
