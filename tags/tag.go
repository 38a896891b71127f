// Package tags stores what the user has marked, in one SQLite database that the
// app, the commands and the hooks share.
package tags

import (
	"fmt"
	"strings"
	"time"

	"clamp/transcript"
	"clamp/transcript/plain"
)

// Kind is a tag's meaning.
type Kind string

// The kinds of tag.
const (
	None Kind = ""
	Pin  Kind = "pin"
	Drop Kind = "drop"
	Arch Kind = "arch"
	Bug  Kind = "bug"
	Task Kind = "task"
	API  Kind = "api"
)

// ParseKind reads a kind's name in any case. "none" is None.
func ParseKind(name string) (Kind, error) {
	switch kind := Kind(strings.ToLower(name)); kind {
	case Pin, Drop, Arch, Bug, Task, API:
		return kind, nil
	case "none":
		return None, nil
	}
	return None, fmt.Errorf("%q is not a tag: use pin, drop, arch, bug, task, api or none", name)
}

// IsFocus reports whether the kind asks the summary to dwell on a row.
func (k Kind) IsFocus() bool { return k != None && k != Pin && k != Drop }

// Word is the kind as it is shown.
func (k Kind) Word() string { return strings.ToUpper(string(k)) }

// Limits, in UTF-16 units. A row's text is stored up to MaxText, which is well
// over what a hook can deliver; the transcript has the rest.
const (
	MaxNote = 2000
	MaxText = 32_000
)

// Tag is one marked row. It holds all that a hook needs, so that no hook has to
// index a transcript.
type Tag struct {
	ID      string // the row's
	Kind    Kind
	Note    string
	Excerpt string
	Rank    int64 // orders the Keep List

	UUID      string // empty for a free-text pin
	ToolUseID string
	RowKind   transcript.Kind
	Source    string
	Label     string
	Text      string // empty for a DROP
	Gist      string // the sentences that carry the point of Text
	Answering string // the gist of the reply before a prompt that means nothing without it
	Pending   bool   // the row is a tool call, and Text lacks its result so far
	Time      time.Time
	Origin    string // the transcript that the row is in

	State    transcript.State
	Tokens   int
	Offset   int64
	Previous string // the id of the turn before, which tells neighbours
}

// FreeText is a pin that belongs to no row. The same text always has the same id.
func FreeText(text string, now time.Time) (Tag, error) {
	text = strings.TrimSpace(plain.Text(text))
	switch {
	case text == "":
		return Tag{}, fmt.Errorf("there is no text to pin")
	case plain.Units(text) > MaxText:
		return Tag{}, fmt.Errorf("a pin can hold at most %d characters", MaxText)
	}
	const labelUnits = 120
	return Tag{
		ID: transcript.PinID(text), Kind: Pin, Rank: now.UnixMicro(),
		RowKind: transcript.Prompt, Source: "You", Label: plain.Clip(plain.Line(text), labelUnits), Text: text, Time: now,
		State: transcript.Compacted, Tokens: transcript.Estimate(text),
	}, nil
}

// IsFreeText reports whether the tag belongs to no row.
func (t Tag) IsFreeText() bool { return t.UUID == "" }

// Row is the tag's row as it was last seen, for when the transcript no longer has it.
func (t Tag) Row() *transcript.Row {
	return &transcript.Row{
		ID: t.ID, UUID: t.UUID, ToolUseID: t.ToolUseID, Kind: t.RowKind, State: t.State,
		Source: t.Source, Label: t.Label, Time: t.Time, Tokens: t.Tokens,
	}
}

// Only returns the tags of one kind, in their order.
func Only(kind Kind, all []Tag) (chosen []Tag) {
	for _, tag := range all {
		if tag.Kind == kind {
			chosen = append(chosen, tag)
		}
	}
	return chosen
}
