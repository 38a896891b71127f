package rewrite

import (
	"slices"

	"clamp/transcript"
)

// isAnchored is true for a message that stays however old it is.
func (p *pruner) isAnchored(message Placed) bool {
	if ids := message.callIDs(); len(ids) > 0 {
		return p.fixed[ids[0]]
	}
	switch {
	case slices.ContainsFunc(message.rows(), p.isTagged), slices.ContainsFunc(message.Own, p.standing.has):
		return true
	case standsForEarlierTalk(message) && len(message.Own) > 0:
		return p.Recap == nil || !p.Retells(message.Own[0])
	case message.isNote(noteOpening):
		return p.standing.notes[message.Text] != nothing
	}
	return len(message.Own) == 0 // no recap can tell what is not written yet
}

// findCut is the position of the first message that is not folded into the recap.
func (p *pruner) findCut(messages []Placed) int {
	// What an earlier prune has folded stays folded.
	earliest := 0
	for i, message := range messages {
		if message.isNote(gapNote) {
			earliest = i + 1
		}
	}
	if p.Recap == nil {
		return earliest
	}
	sizes, rest := p.measureTalk(messages)
	p.recapRoom = min(mostRecap, max(leastRecap, rest/2))
	room := max(leastTalk, rest-p.recapRoom)
	leftBy := func(cut int) (left int) {
		for _, size := range sizes[cut:] {
			left += size
		}
		if prompt := promptOf(messages, cut); prompt >= 0 && prompt < cut {
			left += sizes[prompt]
		}
		return left
	}
	left := leftBy(earliest)
	// With no recap so far, the talk can have its room too.
	if left <= room || (left <= rest && !p.hasEarlierTalk) {
		return earliest
	}
	// A cut between two exchanges is worth some of the room.
	cut := earliest
	found := false
	for _, at := range openPlaces(messages, earliest) {
		left = leftBy(at)
		switch {
		case found && left < room*2/3:
			return cut
		case left <= room && messages[at].isPrompt():
			return at
		case !found:
			cut = at
			found = left <= room
		}
	}
	return cut
}

// measureTalk gives the tokens that folding each message would free, and the room that is left for them and the recap.
func (p *pruner) measureTalk(messages []Placed) (sizes []int, room int) {
	room = min(mostLeft, p.CompactsAt/leftShare)
	for _, message := range messages {
		size := tokens(message, p)
		freed := size
		for _, row := range message.Attached {
			if p.standing.has(row) {
				freed -= row.Tokens
			}
		}
		if p.isAnchored(message) {
			freed = 0
		}
		if len(message.Own) == 0 || p.Traits(message.Own[0]).Use != transcript.Loader {
			room -= size - freed
		}
		sizes = append(sizes, freed)
	}
	return sizes, room
}

// openPlaces are the positions after a first one that split no reply, and no call from its result.
// The last of them starts the last reply, which is never folded.
func openPlaces(messages []Placed, after int) (places []int) {
	lastReply := 0
	for i, message := range messages {
		if message.Role == assistant && (i == 0 || messages[i-1].Role == user) {
			lastReply = i
		}
	}
	var walked list
	for i, message := range messages[:min(lastReply+1, len(messages))] {
		if i > after && walked.isOpenBefore(message) {
			places = append(places, i)
		}
		walked.add(message)
	}
	return places
}

// promptOf is the position of the last prompt at or before a position, or -1.
func promptOf(messages []Placed, position int) int {
	for i := min(position, len(messages)-1); i >= 0; i-- {
		if messages[i].isPrompt() {
			return i
		}
	}
	return -1
}

// fold takes out the messages before the cut, but for those that are anchored.
func (p *pruner) fold(messages []Placed, cut int) []Placed {
	// A turn that the cut goes through keeps the prompt that it works on.
	prompt := promptOf(messages, cut)
	var left list
	hasGap := false
	for i, message := range messages[:cut] {
		if !p.isAnchored(message) && i != prompt {
			hasGap = true
			left.skip(message)
			left.hold(p.rescued(message)...)
			continue
		}
		// A prompt and a reply that are far apart must not read as one exchange.
		if isTalk(message) && left.isOpenBefore(message) {
			if hasGap && slices.ContainsFunc(left.messages, isTalk) {
				left.hold(note(gapNote))
			}
			hasGap = false
		}
		left.add(message)
	}
	// This note also tells the next prune where the recap ends.
	if cut > 0 && len(left.messages)+len(left.held) > 0 {
		left.hold(note(gapNote))
	}
	return append(left.finish(), messages[cut:]...)
}
