package session

import (
	"errors"
	"io/fs"
	"strings"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/tags"
	"clamp/transcript"
)

// readContext has a hook read what the model has now. A transcript that is not written yet is empty.
func (s *Session) readContext(turn string) error {
	window, err := transcript.OpenContext(s.Index.Path, turn)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	s.window = window
	s.Index = window.Index
	return s.refresh()
}

// hookText is one row of text that a hook gave the model.
type hookText struct {
	row  *transcript.Row
	text string
}

// hookTexts reads the rows that hold text from clamp.
func (s *Session) hookTexts(rows []*transcript.Row) (all []hookText, err error) {
	for _, row := range rows {
		if !row.FromHook() {
			continue
		}
		body, err := s.Index.Body(row)
		if err != nil {
			return nil, err
		}
		if text := body.Text(); strings.Contains(text, "clamp ") {
			all = append(all, hookText{row: row, text: text})
		}
	}
	return all, nil
}

// context is what the transcript shows the model to have.
func (s *Session) context() (restore.Context, error) {
	context, err := s.contextOf(s.Index.Live())
	context.Compacted = s.Index.LastCompaction() != nil
	return context, err
}

// contextOf is what the model has with some of the transcript's rows.
func (s *Session) contextOf(rows []*transcript.Row) (restore.Context, error) {
	context := restore.Context{Live: map[string]bool{}, Cleared: map[string]bool{}}
	for _, row := range rows {
		if row.Cleared {
			context.Cleared[row.ID] = true
		} else {
			context.Live[row.ID] = true
		}
	}
	for _, pin := range s.AllPins() {
		context.Live[pin.ID] = s.isAmong(context.Live, pin.Tag)
	}
	texts, err := s.hookTexts(rows)
	for _, given := range texts {
		context.Given += given.text + "\n"
	}
	return context, err
}

// isAmong reports whether the model has a pin as the row that it was made from.
func (s *Session) isAmong(live map[string]bool, pin tags.Tag) bool {
	if isRewritten(pin) {
		return false
	}
	row := s.Index.Find(pin.ID)
	if row == nil {
		return s.isBeingTyped(pin)
	}
	// Each repeat of the same "pin:" prompt has an id that is derived from the one before.
	for ; row != nil; row = s.Index.Find(transcript.NewID(row.ID, 0)) {
		if live[row.ID] {
			return true
		}
	}
	return false
}

// isBeingTyped reports whether a pin came with a prompt of this context that the client may not have written yet.
func (s *Session) isBeingTyped(pin tags.Tag) bool {
	typedHere := pin.IsFreeText() && pin.State == transcript.Live && transcript.IDOf(pin.Origin) == s.ID
	if s.window == nil {
		return s.inHook && typedHere
	}
	compactedSince := s.window.LastCompaction() != nil && pin.Offset <= s.window.Boundary
	return typedHere && !compactedSince
}

// fate is what has become of a delivery.
type fate int

const (
	unwritten fate = iota // the transcript does not show it, so the ledger's word stands
	written               // the transcript shows it, and answers for it from now on
	takenBack             // by Esc or a rewind
	compacted
)

func (s *Session) fateOf(d ledger.Delivery, texts []hookText) fate {
	opening := restore.Opening(d.Text)
	for _, given := range texts {
		if given.row.Offset() < d.Offset || !strings.Contains(given.text, opening) {
			continue
		}
		if given.row.State == transcript.Rewound {
			return takenBack
		}
		return written
	}
	own := 0
	if d.AtCompaction {
		own = 1
	}
	since := transcript.Bookmark{Offset: d.Offset}
	if s.window != nil && d.Offset <= s.window.Boundary && since.Compactions(s.Index.Path, own+1) > own {
		return compacted
	}
	return unwritten
}
