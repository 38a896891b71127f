package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// standing is what the client brings back after a summary, and not after a prune: a
// skill's body, a folder's CLAUDE.md, a job that runs, open to-dos, loaded tools, plan
// mode. It has the newest word on each subject that has not ended.
//
// A call stays as it is. An attachment stays with its message, or else is restated in a note.
type standing struct {
	rows  map[*transcript.Row]extent
	notes map[string]extent // by their texts
}

// extent is how much stays of something.
type extent int

const (
	nothing extent = iota
	named          // only its name, and how to print it
	whole
)

// The newest come first in these rooms, which are in tokens.
const (
	roomForCalls = 4000
	roomForTexts = 8500
	// longestText is as much of a skill as the client brings back after a summary.
	longestText = 5000
)

func standingIn(messages []Placed, source Source) standing {
	s := standing{rows: map[*transcript.Row]extent{}, notes: map[string]extent{}}
	settled := map[string]bool{"": true}
	calls, texts := roomForCalls, roomForTexts
	take := func(subject string, size int, room *int) extent {
		if settled[subject] {
			return nothing
		}
		settled[subject] = true
		if size > *room {
			return named
		}
		*room -= size
		return whole
	}
	for _, message := range slices.Backward(messages) {
		for _, row := range slices.Backward(message.rows()) {
			traits := source.Traits(row)
			settled[traits.Ends] = true
			switch {
			case traits.Attached:
				s.rows[row] = take(traits.Keeps, min(row.Tokens, longestText), &texts)
			case row.Kind != transcript.Tool || row.IsPlan() || traits.Use == transcript.Loader:
				s.rows[row] = take(traits.Keeps, 0, &calls) // the plan and the tools stay at any size
			default:
				s.rows[row] = take(traits.Keeps, row.Tokens, &calls)
			}
		}
		if subject := message.keeps(); subject != "" {
			s.notes[message.Text] = max(s.notes[message.Text], take(subject, min(transcript.Estimate(message.Text), longestText), &texts))
		}
	}
	return s
}

func (s standing) has(row *transcript.Row) bool { return s.rows[row] == whole }

// rescued is what must stay of the attachments of a message that goes, or is built again.
func (p *pruner) rescued(message Placed) (notes []Placed) {
	for _, row := range message.Attached {
		if extent := p.standing.rows[row]; extent != nothing {
			notes = append(notes, p.standing.fit(keptNote(row, p), extent))
		}
	}
	return notes
}

// fit cuts a note down to its extent, and has it stand from then on.
func (s standing) fit(kept Placed, extent extent) Placed {
	if heading, _, hasText := strings.Cut(kept.Text, keptEnding); extent == named && hasText {
		kept = note(heading + ", but has no room for its text.]")
	}
	s.notes[kept.Text] = whole
	return kept
}

const (
	keptOpening = "[clamp kept "
	keptWayBack = " (`clamp show "
	keptEnding  = ", which still holds:]\n"
)

// keptNote restates an attachment.
func keptNote(row *transcript.Row, source Source) Placed {
	text := source.Text(row)
	if inner, isWrapped := strings.CutPrefix(text, "<system-reminder>\n"); isWrapped {
		text = strings.TrimSuffix(strings.TrimSpace(inner), "\n</system-reminder>")
	}
	if size := transcript.Estimate(text); size > longestText {
		text = plain.Clip(text, plain.Units(text)*longestText/size) + "\n[clamp cut the rest.]"
	}
	return note(fmt.Sprint(keptOpening, source.Traits(row).Keeps, keptWayBack, row.ID, "`)", keptEnding, keeplist.Escape(text)))
}

// keeps is the subject of a note from keptNote, or "".
func (p Placed) keeps() string {
	if !p.isNote(keptOpening) {
		return ""
	}
	subject, _, _ := strings.Cut(strings.TrimPrefix(p.Text, keptOpening), keptWayBack)
	return subject
}
