package codex

import (
	"strings"

	"clamp/transcript/internal/row"
)

// compacted notes what only the record of a compaction knows.
type compacted struct {
	kept    map[row.TextHash]int // how often the new context has each message; nil if the record does not say
	summary string               // its label, which the reply in which the model wrote it has too
}

func (compacted) IsNote() {}

// readCompaction reads the record that replaces the context. The messages that stay stand before the summary.
func (rec *record) readCompaction(p *payload) {
	rec.link(row.Attachment)
	rec.Boundary = &row.Boundary{Anchor: rec.UUID, Scattered: true}
	summary := rec.addText(0, row.Summary, row.SourceSummary, p.content)
	note := compacted{kept: rec.readKept(p.history)}
	if summary.Label == "" {
		summary.Label = row.Encrypted
	} else if preamble, text, found := strings.Cut(p.content.text(), "\n"); found && strings.HasPrefix(preamble, "Another language model") {
		summary.Label = row.LabelOf(text)
		note.summary = summary.Label
	}
	rec.Note = note
}

// readKept lists the user's messages in the boundary, by their fingerprints and as the pins that they made.
func (rec *record) readKept(history value) map[row.TextHash]int {
	if !history.exists() {
		return nil
	}
	kept := map[row.TextHash]int{}
	rec.enter(history)
	for range rec.Items() {
		var item payload
		rec.readPayload(&item)
		if item.kind != "message" {
			continue
		}
		parts := rec.partsOf(item.content)
		kept[hashOf(parts)]++
		if item.role != "user" {
			continue
		}
		for _, text := range readings(parts) {
			name := fingerprint(text)
			kept[row.HashOf(name)]++
			rec.Boundary.Kept = append(rec.Boundary.Kept, name)
			if pin := row.PinIDOf(TypedIn(text)); pin != "" {
				rec.Boundary.Kept = append(rec.Boundary.Kept, pin)
			}
		}
	}
	return kept
}

// readings are the texts that a kept message may stand for. The client puts marks around a picture, as parts of their own.
func readings(parts []part) []string {
	texts := []string{textOf(parts)}
	if len(parts) == 1 {
		return texts
	}
	for _, p := range parts {
		if text := p.text.text(); text != texts[0] {
			texts = append(texts, text)
		}
	}
	return texts
}
