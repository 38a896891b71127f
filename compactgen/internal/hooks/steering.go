package hooks

import (
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/compactgen/internal/keeplist"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

const (
	// CutTheRest ends an instruction. Only a user who asks for a compaction can be taken to want that.
	CutTheRest = keeplist.InstructionClosing

	// PruneWords and leaveInWords speak to the plugin, through the only text that a /compact carries.
	PruneWords   = "clamp prune"
	leaveInWords = "clamp leaves in:"
)

var leaveInList = plain.Pattern(leaveInWords + `((?: \w+)+)`)

func asksForPrune(instruction string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(instruction)), PruneWords)
}

// leftIn is the ids of the DROPs that an instruction switches off.
func leftIn(instruction string) []string {
	if match := leaveInList().FindStringSubmatch(instruction); match != nil {
		return strings.Fields(match[1])
	}
	return nil
}

// LeaveIn names the live DROPs that are not among the chosen tags. It is empty if there are none.
func LeaveIn(all, chosen []tags.Tag) string {
	var ids []string
	for _, drop := range tags.Only(tags.Drop, all) {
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

// WithoutDrops leaves out some of the DROPs.
func WithoutDrops(all []tags.Tag, unwanted func(id string) bool) []tags.Tag {
	return slices.DeleteFunc(slices.Clone(all), func(tag tags.Tag) bool { return tag.Kind == tags.Drop && unwanted(tag.ID) })
}

// steering is what the summariser is told beyond the user's own text. Removed is the DROPs that it will not see.
func (s *session) steering(e Event, removed []string) string {
	typed := e.Instructions
	spared := leftIn(typed)
	all := WithoutDrops(s.Tags(), func(id string) bool { return slices.Contains(removed, id) || slices.Contains(spared, id) })
	switch {
	case keeplist.HoldsInstruction(typed):
		return s.dropsLeftUnsaid(typed, all)
	case e.Manual:
		return compactgen.Brief(all)
	}
	return strings.TrimSpace(strings.TrimSuffix(compactgen.Steering(all), CutTheRest))
}

// dropsLeftUnsaid asks for the DROPs that clamp's instruction has left to the plugin, and the plugin has not removed.
func (s *session) dropsLeftUnsaid(typed string, all []tags.Tag) string {
	if !s.w.Plugin(s.ID).Drops || strings.Contains(typed, "Discard: [") {
		return ""
	}
	return strings.TrimSpace(strings.TrimSuffix(compactgen.Brief(tags.Only(tags.Drop, all)), CutTheRest))
}
