package prune

import (
	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/rewrite"
	"clamp/transcript"
)

// Repeats tells which lines a DROP means, where its row has the same lines more than once.
// It counts the repeats above the dropped ones. A tag holds only their text.
type Repeats map[string]int

func repeatKey(id, excerpt string) string { return transcript.NewID(id+excerpt, 0) }

func storedRepeats(book ledger.Ledger) ledger.Entry[Repeats] {
	return ledger.In[Repeats](book, "repeats")
}

// LoadRepeats is empty for nearly every session.
func LoadRepeats(book ledger.Ledger) Repeats {
	repeats, _ := storedRepeats(book).Load()
	return repeats
}

// NoteLines records where in the text of a row some dropped lines start, counting from 1.
func NoteLines(book ledger.Ledger, id, text, excerpt string, firstLine int) error {
	repeats := LoadRepeats(book)
	key, count := repeatKey(id, excerpt), rewrite.Repeats(text, excerpt, firstLine)
	if repeats[key] == count {
		return nil
	}
	if repeats == nil {
		repeats = Repeats{}
	}
	repeats[key] = count
	return storedRepeats(book).Save(repeats)
}
