package hooks

import (
	"cmp"
	"slices"
	"strings"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/tagset"
	"clamp/tags"
	"clamp/transcript"
)

// InContext is what a transcript shows the model to have. The set's index must hold all of the context.
func InContext(set *tagset.Set) (restore.Context, error) {
	context, err := contextOfRows(set, set.Index.Live())
	context.Compacted = set.Index.LastCompaction() != nil
	return context, err
}

// contextOfRows is the one builder of what is in context. The occasions differ only in the rows that they leave.
func contextOfRows(set *tagset.Set, rows []*transcript.Row) (restore.Context, error) {
	context := restore.Context{Live: map[string]bool{}, Cleared: map[string]bool{}}
	for _, row := range rows {
		if row.Cleared {
			context.Cleared[row.ID] = true
		} else {
			context.Live[row.ID] = true
		}
	}
	for _, pin := range set.AllPins() {
		context.Live[pin.ID] = isAmong(set.Index, context.Live, pin.Tag)
	}
	texts, err := hookTexts(set.Index, rows)
	for _, given := range texts {
		context.Given += given.text + "\n"
	}
	return context, err
}

// contextOf is what the model has with some rows, and with what the transcript
// does not show yet: some deliveries, and the pins that are being typed.
func (s *session) contextOf(rows []*transcript.Row, unwritten []ledger.Delivery) (restore.Context, error) {
	context, err := contextOfRows(s.Set, rows)
	for _, pin := range s.AllPins() {
		if s.Index.Find(pin.ID) == nil && s.isBeingTyped(pin.Tag) {
			context.Live[pin.ID] = true
		}
	}
	context.Given += textOf(unwritten)
	return context, err
}

// context is contextOf all that is live.
func (s *session) context() (restore.Context, error) {
	context, err := s.contextOf(s.Index.Live(), nil)
	last := s.Index.LastCompaction()
	context.Compacted = last != nil
	if last != nil && clientOf(s.Index.Path).KeptTokens > 0 {
		context.Kept = last.Kept
		addKeptTags(&context, s.Set)
	}
	return context, err
}

// addKeptTags marks the tags on the messages that the client has kept. A typed pin is kept under its id.
func addKeptTags(context *restore.Context, set *tagset.Set) {
	for _, tag := range slices.Concat(set.ProjectPins(), set.Tags()) {
		isMessage := tag.RowKind == transcript.Prompt && !tagset.IsEdited(tag)
		if isMessage && context.Kept(cmp.Or(tag.UUID, tag.ID)) {
			context.Live[tag.ID] = true
		}
	}
}

func textOf(deliveries []ledger.Delivery) (text string) {
	for _, d := range deliveries {
		text += d.Text + "\n"
	}
	return text
}

// hookText is one row of text that a hook gave the model.
type hookText struct {
	row  *transcript.Row
	text string
}

// hookTexts reads the rows that hold text from clamp.
func hookTexts(index *transcript.Index, rows []*transcript.Row) (all []hookText, err error) {
	for _, row := range rows {
		if !row.FromHook() {
			continue
		}
		body, err := index.Body(row)
		if err != nil {
			return nil, err
		}
		if text := body.Text(); strings.Contains(text, "clamp ") {
			all = append(all, hookText{row: row, text: text})
		}
	}
	return all, nil
}

// isAmong reports whether the model has a pin as the row that it was made from.
func isAmong(index *transcript.Index, live map[string]bool, pin tags.Tag) bool {
	if tagset.IsEdited(pin) {
		return false
	}
	// Each repeat of the same "pin:" prompt has an id that is derived from the one before.
	for row := index.Find(pin.ID); row != nil; row = index.Find(transcript.NewID(row.ID, 0)) {
		if live[row.ID] {
			return true
		}
	}
	return false
}

// isBeingTyped reports whether a pin came with a prompt of this context that the client may not have written yet.
func (s *session) isBeingTyped(pin tags.Tag) bool {
	typedHere := pin.State == transcript.Live && slices.Contains(s.typing, pin.ID)
	compactedSince := s.window != nil && s.window.LastCompaction() != nil && pin.Offset <= s.window.Boundary
	return typedHere && !compactedSince
}
