package compactgen

import (
	"fmt"
	"slices"
	"strings"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// IsTurn reports whether a kind of row parts two DROPs. Thinking and the
// client's notices lie between most turns, and nobody tags each of those.
func IsTurn(kind transcript.Kind) bool {
	return kind != transcript.Thinking && kind != transcript.Context
}

// discards names each run of neighbouring DROPs by its ends alone, because a
// manual /compact copies all that it quotes into the new context.
func discards(inOrder []tags.Tag) (entries []string) {
	var run []tags.Tag
	finish := func() {
		if len(run) > 0 {
			entries = append(entries, describeRun(run))
			run = nil
		}
	}
	for _, tag := range inOrder {
		switch {
		case tag.State != transcript.Live:
		case tag.Kind != tags.Drop:
			finish()
		default:
			if len(run) > 0 && !follows(tag, run[len(run)-1]) {
				finish()
			}
			run = append(run, tag)
		}
	}
	finish()
	return entries
}

func follows(tag, before tags.Tag) bool {
	if IsTurn(before.RowKind) {
		return tag.Previous == before.ID
	}
	return tag.Previous == before.Previous
}

func describeRun(run []tags.Tag) string {
	var lessons []string
	for _, tag := range run {
		if tag.Note != "" && !slices.Contains(lessons, tag.Note) {
			lessons = append(lessons, tag.Note)
		}
	}
	ends := slices.DeleteFunc(slices.Clone(run), func(tag tags.Tag) bool { return !IsTurn(tag.RowKind) })
	if len(ends) == 0 {
		ends = run
	}
	text := name(ends[0], markerUnits)
	switch last := ends[len(ends)-1]; {
	case len(ends) > 1:
		text = fmt.Sprintf("the %d turns from '%s' through '%s'", len(run), text, name(last, markerUnits))
	case last.Excerpt != "":
		text += ", the part '" + plain.Clip(plain.Line(last.Excerpt), markerUnits) + "'"
	case isFileRead(last):
		text = "the output of " + text // not the file, which the work may still need
	}
	if len(lessons) > 0 {
		text += "; keep only the lesson: " + strings.Join(lessons, "; ")
	}
	return text
}
