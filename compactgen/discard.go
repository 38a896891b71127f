package compactgen

import (
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// IsTurn reports whether a kind of row parts two DROPs. Thinking and the
// client's notices lie between most turns, and nobody tags each of those.
func IsTurn(kind transcript.Kind) bool { return keeplist.IsTurn(kind) }

// dropRuns groups the live DROPs that are neighbours.
func dropRuns(inOrder []tags.Tag) [][]tags.Tag {
	var runs [][]tags.Tag
	var before *tags.Tag // the DROP that the next one may follow
	for _, tag := range inOrder {
		if tag.State != transcript.Live {
			continue
		}
		if tag.Kind != tags.Drop {
			before = nil
			continue
		}
		if before == nil || !follows(tag, *before) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], tag)
		before = &tag
	}
	return runs
}

// discards names each run of DROPs by its ends alone, in at most limit units
// each, because a manual /compact copies all that it quotes into the new context.
func discards(inOrder []tags.Tag, limit int) []string {
	var entries []string
	for _, run := range dropRuns(inOrder) {
		entry := joinPresent("; keep only the lesson: ", describeRun(run, limit), lessons(run))
		if entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

func follows(tag, before tags.Tag) bool {
	if IsTurn(before.RowKind) {
		return tag.Previous == before.ID
	}
	return tag.Previous == before.Previous
}

// describeRun is empty for a run that the summariser could not find by any name.
func describeRun(run []tags.Tag, limit int) string {
	named := slices.DeleteFunc(slices.Clone(run), isNameless)
	ends := slices.DeleteFunc(slices.Clone(named), func(tag tags.Tag) bool { return !IsTurn(tag.RowKind) })
	if len(ends) == 0 {
		ends = named
	}
	if len(ends) == 0 {
		if lessons(run) != "" {
			return "the reasoning"
		}
		return ""
	}
	first := name(ends[0], limit)
	last := ends[len(ends)-1]
	switch {
	case len(ends) > 1:
		return fmt.Sprintf("the %d turns from '%s' through '%s'", len(run), first, name(last, limit))
	case last.Excerpt != "":
		return first + ", the part '" + plain.Clip(plain.Line(last.Excerpt), limit) + "'"
	case keeplist.IsFileRead(last):
		return "the output of " + first // not the file, which the work may still need
	}
	return first
}

// isNameless finds a row with no text of its own, such as thinking that the client did not record.
func isNameless(tag tags.Tag) bool {
	return !isToolLike(tag) && (tag.Label == "" || tag.Row().IsBlank())
}

func lessons(run []tags.Tag) string {
	var notes []string
	for _, tag := range run {
		if tag.Note != "" && !slices.Contains(notes, tag.Note) {
			notes = append(notes, tag.Note)
		}
	}
	return strings.Join(notes, "; ")
}
