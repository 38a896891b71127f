// Package compactgen turns tags into text: the instruction that steers a
// summary, the Keep List that follows one, and the audit of what it lost. It
// also finds rows worth tagging. It reads and writes no files.
package compactgen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

const (
	// Command starts the line that the user sends.
	Command = "/compact "
	// hookLimit is the most UTF-16 units that the client takes from one hook.
	hookLimit = 10_000

	entryUnits  = 2000
	markerUnits = 60 // enough of a dropped turn for the summariser to find it
)

type section struct {
	heading string
	entries []string
}

// Instruction is what follows Command, on one line. It is empty if the tags ask for nothing.
func Instruction(all []tags.Tag) string { return render(sections(all), 2*entryUnits) }

// Steering is the instruction within a hook's limit. When it is over, entries
// are shortened, and then the last are left out and counted.
func Steering(all []tags.Tag) string { return renderForHook(sections(all)) }

func renderForHook(parts []section) string {
	const shortest = 60
	for limit := 2 * entryUnits; limit >= shortest; limit = limit * 3 / 4 {
		text := render(parts, limit)
		if plain.Units(text) < hookLimit {
			return text
		}
	}
	const notice, framing = 300, 6
	room := hookLimit - notice
	for i, part := range parts {
		for n, entry := range part.entries {
			room -= plain.Units(quote(entry, shortest)) + framing
			if room < 0 {
				parts[i].entries = append(part.entries[:n:n], fmt.Sprintf("and %d more that did not fit", len(part.entries)-n))
				break
			}
		}
	}
	return render(parts, shortest)
}

// HoldsInstruction reports whether the text of a /compact is clamp's, perhaps edited.
func HoldsInstruction(text string) bool { return keeplist.HoldsInstruction(text) }

func sections(all []tags.Tag) []section {
	preserve := section{heading: keeplist.PreserveHeading}
	for _, pin := range tags.Only(tags.Pin, all) {
		preserve.entries = append(preserve.entries, Entry(pin))
	}
	inOrder := inFileOrder(all)
	discard := section{heading: keeplist.DiscardHeading, entries: discards(inOrder, markerUnits)}
	return []section{preserve, focusSection(inOrder), discard}
}

func focusSection(inOrder []tags.Tag) section {
	focus := section{heading: keeplist.FocusHeading}
	for _, tag := range inOrder {
		if tag.Kind.IsFocus() {
			focus.entries = append(focus.entries, keeplist.FocusName(tag.Kind)+": "+Entry(tag))
		}
	}
	return focus
}

func inFileOrder(all []tags.Tag) []tags.Tag {
	return slices.SortedStableFunc(slices.Values(all), func(a, b tags.Tag) int { return cmp.Compare(a.Offset, b.Offset) })
}

func render(parts []section, limit int) string {
	var text strings.Builder
	for _, part := range parts {
		var quoted []string
		seen := map[string]bool{}
		for _, entry := range part.entries {
			if !seen[entry] {
				quoted = append(quoted, quote(entry, limit))
				seen[entry] = true
			}
		}
		if len(quoted) > 0 {
			text.WriteString(part.heading + strings.Join(quoted, ", ") + ". ")
		}
	}
	if text.Len() == 0 {
		return ""
	}
	return text.String() + keeplist.InstructionClosing
}

// Escaping keeps quoted text from closing its entry and passing for an instruction.
var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quote(entry string, limit int) string {
	return `["` + escaper.Replace(plain.Clip(plain.Line(entry), limit)) + `"]`
}

// Entry says which turn a tag is on and why it matters, on one line.
func Entry(tag tags.Tag) string {
	content := cmp.Or(tag.Excerpt, tag.Gist, tag.Text)
	// The summariser cannot look up what it no longer sees.
	carried := tag.Kind == tags.Pin && tag.State != transcript.Live && !keeplist.IsFileRead(tag)
	if carried && tag.Excerpt == "" && plain.Units(tag.Text) <= entryUnits {
		content = tag.Text
	}
	if isToolLike(tag) {
		nameSuffices := tag.Kind == tags.Pin || keeplist.IsFileRead(tag)
		if nameSuffices && tag.Excerpt == "" && !carried {
			content = ""
		}
		content = joinPresent(": ", name(tag, entryUnits), content)
	}
	if tag.Answering != "" {
		content += " (in answer to: " + tag.Answering + ")"
	}
	return plain.Line(joinPresent(" — ", tag.Note, plain.Clip(cmp.Or(content, tag.Label), entryUnits)))
}

func isToolLike(tag tags.Tag) bool { return tag.RowKind == transcript.Tool || keeplist.IsFileRead(tag) }

// name is a row's label, with the tool that it called.
func name(tag tags.Tag, limit int) string {
	switch {
	case tag.Row().Category() == transcript.Reads, tag.Row().Category() == transcript.Edits:
		return tag.Row().Name() + " " + pathEnd(tag.Label, limit)
	case isToolLike(tag):
		return tag.Row().Name() + " " + plain.Clip(tag.Label, limit)
	}
	return plain.Clip(tag.Label, limit)
}

// pathEnd shortens a path by its first folders, because the last parts tell files apart.
func pathEnd(path string, limit int) string {
	rest := path
	for plain.Units(rest) > limit {
		slash := strings.IndexAny(rest, `/\`)
		if slash < 0 {
			return plain.Clip(rest, limit)
		}
		rest = rest[slash+1:]
	}
	if rest == path {
		return path
	}
	return "…/" + rest
}

func joinPresent(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
