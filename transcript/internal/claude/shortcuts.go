package claude

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// This file reads lines without decoding them. A quotation mark inside a JSON string is
// always escaped, so a member's name that is found in the bytes is never part of some text.
// A line with another layout than the client's own is only slower to search.

var (
	parentMember = []byte(`"parentUuid":`)
	uuidMember   = []byte(`"uuid":`)

	boundaryMark  = lines.NewNeedle(`compact_boundary"`) // it also ends "microcompact_boundary"
	modelMark     = lines.NewNeedle(`"modelId"`)
	summaryMark   = lines.NewNeedle(`"summary"`)
	textMark      = lines.NewNeedle(`"text"`)
	nextBlockMark = lines.NewNeedle(`},{"`)
	uuidMark      = lines.NewNeedle(`"uuid"`)
	copyOfMark    = lines.NewNeedle(`"copyOf"`)
	resultMark    = lines.NewNeedle(`"tool_use_id"`)
	callMark      = lines.NewNeedle(`tool_use"`) // it ends the type of each kind of call
	previewMark   = lines.NewNeedle(strings.Trim(sideFileMark, "<>"))
)

// MayCompact implements row.Shortcuts.
func (Client) MayCompact(line []byte) bool { return boundaryMark.IsIn(line) }

// MayDescribe implements row.Shortcuts.
func (Client) MayDescribe(line []byte) bool {
	// A long line only mentions a title.
	const longest = 4 << 10
	return len(line) < longest && (bytes.Contains(line, []byte(`Title"`)) || summaryMark.IsIn(line) || modelMark.IsIn(line))
}

// stringAt is the string that data starts with, which must have no escapes; else "".
func stringAt(data []byte) string {
	rest, isString := bytes.CutPrefix(bytes.TrimLeft(data, " \t"), []byte(`"`))
	if !isString {
		return ""
	}
	text, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(text)
}

// Parent is the uuid of a line's parent, or "" for a null one. Bookkeeping lines are not linked at all.
func (Client) Parent(line []byte) (parent string, linked bool) {
	_, rest, linked := bytes.Cut(line, parentMember)
	return stringAt(rest), linked
}

// UUIDs yields a line's own uuid, and those of any records that it embeds.
func (Client) UUIDs(line []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			_, rest, found := bytes.Cut(line, uuidMember)
			if !found || !yield(stringAt(rest)) {
				return
			}
			line = rest
		}
	}
}

// longestOpening is how far into a line its type, and the start of its first block, are looked for.
const longestOpening = 1024

// Outline implements row.Shortcuts.
func (Client) Outline(line []byte) row.Outline {
	topLevel, _, _ := bytes.Cut(line[min(len(line), 1):min(len(line), longestOpening)], []byte("{"))
	// Both names below are split, so that the search for them starts at a rare letter.
	before, rest, _ := bytes.Cut(topLevel, []byte(`ype":"`))
	if !bytes.HasSuffix(before, []byte(`"t`)) {
		return row.Outline{Shown: line}
	}
	kind, rest, _ := bytes.Cut(rest, []byte(`"`))
	switch {
	case string(kind) == "progress", string(kind) == "api-request", string(kind) == "file-history-snapshot":
		return row.Outline{}
	case string(kind) != "user" || !bytes.HasSuffix(rest, []byte(`"message":`)):
		return row.Outline{Shown: line}
	}
	// The client's copy of a result follows the message.
	before, display, found := bytes.Cut(line, []byte(`UseResult":`))
	if !found || !bytes.HasSuffix(before, []byte(`,"tool`)) || displayedAnswers(display) != nil {
		return row.Outline{Shown: line, Input: true, Answers: found}
	}
	return row.Outline{Shown: before, Input: true}
}

// Author implements row.Shortcuts.
func (Client) Author(o row.Outline) row.Author {
	opening := o.Shown[:min(len(o.Shown), longestOpening)]
	if o.Input {
		if at := bytes.Index(opening, []byte(`"type":"tool_result"`)); at >= 0 && isOnlyOutput(o, at) {
			return row.ByTool
		}
		return row.ByUser
	}
	_, message, _ := bytes.Cut(opening, []byte(`"message":{`))
	beforeContent, content, _ := bytes.Cut(message, []byte(`"content":`))
	switch {
	case !bytes.Contains(beforeContent, []byte(`"role":"assistant"`)):
		return row.ByUser
	case bytes.HasPrefix(content, []byte(`[{"type":"t`)) && !textMark.IsIn(o.Shown):
		return row.ByTool
	}
	return row.ByModel
}

// isOnlyOutput reports whether the result at a place is the line's only block, and has no words of the user's.
func isOnlyOutput(o row.Outline, at int) bool {
	const firstWords = 256
	has := func(text string) bool {
		return bytes.Contains(o.Shown[at:min(len(o.Shown), at+firstWords)], []byte(text))
	}
	responds := o.Answers || slices.ContainsFunc(answerOpenings, has) || slices.ContainsFunc(rejectionOpenings, has)
	return !responds && !nextBlockMark.IsIn(o.Shown)
}

// uuidGives reports whether one of the first blocks of a line's record would have an id.
func uuidGives(line []byte, id string) bool {
	const positions = 3
	for at := uuidMark.Index(line); at >= 0; at = uuidMark.Index(line) {
		line = bytes.TrimLeft(line[at+uuidMark.Len():], `: "`)
		uuid, _, _ := bytes.Cut(line, []byte(`"`))
		for position := range positions {
			if row.NewID(string(uuid), position) == id {
				return true
			}
		}
	}
	return false
}

// MayHoldRow implements row.Shortcuts. An id is a hash, so no file spells it. Nearly all
// come from a line's uuid, and most others are of the user's words.
func (c Client) MayHoldRow(line []byte, id string) bool {
	o := c.Outline(line)
	return len(o.Shown) > 0 && (c.Author(o) == row.ByUser || (!o.Input && uuidGives(line, id)))
}

// MayHoldAnyRow implements row.Shortcuts. The rare ids are of late blocks, and of copies.
func (c Client) MayHoldAnyRow(line []byte) bool {
	o := c.Outline(line)
	return len(o.Shown) > 0 && !o.Input && (nextBlockMark.IsIn(line) || copyOfMark.IsIn(line) || !uuidMark.IsIn(line))
}

// MayCall implements row.Shortcuts.
func (Client) MayCall(o row.Outline) (string, bool) {
	if o.Input || !callMark.IsIn(o.Shown) {
		return "", false
	}
	_, rest, found := bytes.Cut(o.Shown, []byte(`"content":[{"type":"tool_use","id":"`))
	id, rest, _ := bytes.Cut(rest, []byte(`"`))
	if !found || bytes.Contains(rest, []byte(`"type":"tool_use"`)) {
		return "", true
	}
	return string(id), true
}

// MayAnswer implements row.Shortcuts.
func (Client) MayAnswer(o row.Outline, callID string) bool {
	rest := o.Shown
	for at := resultMark.Index(rest); at >= 0; at = resultMark.Index(rest) {
		rest = bytes.TrimLeft(rest[at+resultMark.Len():], ": \t")
		if stringAt(rest) == callID {
			return true
		}
	}
	return false
}

// MayPreview implements row.Shortcuts.
func (Client) MayPreview(shown []byte) bool { return previewMark.IsIn(shown) }
