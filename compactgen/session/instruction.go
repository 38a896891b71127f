package session

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
)

const (
	// cutTheRest ends an instruction. Only a user who asks for a compaction can be taken to want that.
	cutTheRest = "Summarize everything else aggressively."

	// These two speak to the plugin, through the only text that a /compact carries.
	pruneWords   = "clamp prune"
	leaveInWords = "clamp leaves in:"
)

var leaveInList = regexp.MustCompile(leaveInWords + `((?: \w+)+)`)

func asksForPrune(instruction string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(instruction)), pruneWords)
}

// leftIn is the ids of the DROPs that an instruction switches off.
func leftIn(instruction string) []string {
	if match := leaveInList.FindStringSubmatch(instruction); match != nil {
		return strings.Fields(match[1])
	}
	return nil
}

// leaveIn names the live DROPs that are not among the chosen tags. It is empty if there are none.
func (s *Session) leaveIn(chosen []tags.Tag) string {
	var ids []string
	for _, drop := range tags.Only(tags.Drop, s.Tags()) {
		isChosen := slices.ContainsFunc(chosen, func(tag tags.Tag) bool { return tag.ID == drop.ID })
		if !isChosen && drop.State == transcript.Live {
			ids = append(ids, drop.ID)
		}
	}
	if len(ids) == 0 {
		return ""
	}
	return leaveInWords + " " + strings.Join(ids, " ") + ". "
}

// Instruction is what follows /compact for the session's tags, where no hook restores the pins.
func (s *Session) Instruction() string { return compactgen.Instruction(s.Tags()) }

// BriefInstruction is Instruction for when the hooks are installed. The client
// copies a /compact into the new context, so it says as little as will do.
func (s *Session) BriefInstruction() string {
	brief := s.BriefInstructionFor(s.Tags())
	if brief == "" && s.totals.Pins > 0 {
		return "clamp restores the pins by itself. " + cutTheRest
	}
	return brief
}

// BriefInstructionFor is BriefInstruction for some of the session's tags. It names no row that the plugin will remove.
func (s *Session) BriefInstructionFor(chosen []tags.Tag) string {
	brief := compactgen.Brief(chosen)
	if !s.w.Plugin(s.ID).Drops {
		return brief
	}
	rest := compactgen.Brief(withoutDrops(chosen, func(string) bool { return true }))
	leaveIn := s.leaveIn(chosen)
	if rest == "" && brief+leaveIn != "" {
		rest = cutTheRest
	}
	return leaveIn + rest
}

// PruneInstruction is what follows /compact for a prune with some of the session's DROPs.
// The error says why there can be none.
func (s *Session) PruneInstruction(chosen []tags.Tag) (string, error) {
	if plugin := s.w.Plugin(s.ID); !plugin.Prunes {
		return "", errors.New(plugin.WhyNot)
	}
	isLive := func(tag tags.Tag) bool { return tag.State == transcript.Live }
	if s.PruneFrees(chosen) == 0 && !slices.ContainsFunc(tags.Only(tags.Drop, chosen), isLive) {
		return "", errors.New(nothingToPrune)
	}
	return strings.TrimSpace(pruneWords + " " + s.leaveIn(chosen)), nil
}

func withoutDrops(all []tags.Tag, unwanted func(id string) bool) []tags.Tag {
	return slices.DeleteFunc(slices.Clone(all), func(tag tags.Tag) bool { return tag.Kind == tags.Drop && unwanted(tag.ID) })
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

// steering is what the summariser is told beyond the user's own text. Removed is the DROPs that it will not see.
func (s *Session) steering(trigger, typed string, removed []string) string {
	spared := leftIn(typed)
	all := withoutDrops(s.Tags(), func(id string) bool { return slices.Contains(removed, id) || slices.Contains(spared, id) })
	switch {
	case compactgen.HoldsInstruction(typed):
		return s.dropsLeftUnsaid(typed, all)
	case trigger == "manual":
		return compactgen.Brief(all)
	}
	return strings.TrimSpace(strings.TrimSuffix(compactgen.Steering(all), cutTheRest))
}

// dropsLeftUnsaid asks for the DROPs that clamp's instruction has left to the plugin, and the plugin has not removed.
func (s *Session) dropsLeftUnsaid(typed string, all []tags.Tag) string {
	if !s.w.Plugin(s.ID).Drops || strings.Contains(typed, "Discard: [") {
		return ""
	}
	return strings.TrimSpace(strings.TrimSuffix(compactgen.Brief(tags.Only(tags.Drop, all)), cutTheRest))
}
