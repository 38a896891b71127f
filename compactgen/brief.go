package compactgen

import (
	"cmp"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// briefUnits is enough of a row for the summariser to find it, unless another starts alike.
const briefUnits = 40

// Brief is the instruction for a manual /compact when the hooks are installed.
// The client copies that instruction into the new context, where a pin would
// stand twice and a dropped row would come back. So Brief names pins and drops
// in as few words as identify them, and leaves out the pins that the summariser
// no longer sees. It fits a hook's output, and is empty if there is nothing to ask for.
func Brief(all []tags.Tag) string {
	var pins []string
	for _, pin := range tags.Only(tags.Pin, all) {
		if pin.State == transcript.Live && !isNameless(pin) {
			pins = append(pins, pinName(pin))
		}
	}
	inOrder := inFileOrder(all)
	return renderForHook([]section{
		{heading: keeplist.PreserveHeading, entries: openings(pins)},
		focusSection(inOrder),
		{heading: keeplist.DiscardHeading, entries: discards(inOrder, dropUnits(inOrder))},
	})
}

func pinName(pin tags.Tag) string {
	if isToolLike(pin) {
		return name(pin, briefUnits)
	}
	return plain.Line(cmp.Or(pin.Excerpt, pin.Label))
}

// openings cuts each text after the first word that is past briefUnits, or later if another text starts alike.
func openings(texts []string) []string {
	cut := make([]string, len(texts))
	for i, text := range texts {
		length := briefUnits
		for _, other := range texts {
			if other != text {
				length = max(length, commonStart(text, other)+1)
			}
		}
		cut[i] = plain.Clip(text, briefUnits+length)
		if length < len(text) {
			space := strings.IndexByte(text[length:], ' ')
			if space >= 0 && space < briefUnits {
				cut[i] = text[:length+space] + "…"
			}
		}
	}
	return cut
}

func commonStart(a, b string) int {
	length := 0
	for length < len(a) && length < len(b) && a[length] == b[length] {
		length++
	}
	return length
}

// dropUnits is longer than briefUnits where that would give a DROP the name of another tagged row.
func dropUnits(all []tags.Tag) int {
	dropped := map[string]string{}
	for _, tag := range tags.Only(tags.Drop, all) {
		dropped[name(tag, briefUnits)] = tag.Label
	}
	for _, tag := range all {
		label, found := dropped[name(tag, briefUnits)]
		if found && label != tag.Label {
			return markerUnits
		}
	}
	return briefUnits
}
