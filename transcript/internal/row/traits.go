package row

import (
	"io"
	"strings"
)

// Traits are what a prune must know of a row beyond its text.
type Traits struct {
	Use Use
	// Attached says that the client hides the row from a mod, and keeps it only with the message before it.
	Attached bool
	Picture  bool   // it holds an image or a document, or its result does
	Request  int    // the same for the rows of one reply; 0 for any other row
	Answers  string // the id of the call in whose result the user said this

	// Keeps names something that holds until a newer row Keeps or Ends it, such as "the skill deploy".
	Keeps, Ends string
}

// Use is what a row is for, where a prune treats that apart.
type Use uint8

// The uses. Most rows have none.
const (
	Roster     Use = iota + 1 // a list of tools, skills or the like, which the client gives again when it is missing
	Loader                    // a call that makes more tools available, for as long as it is in the context
	OnServer                  // a call that the API runs by itself
	Unchanged                 // a read whose result only refers to an earlier one
	Compacting                // the command that started a compaction, or its output
)

// Prunable is a client whose context a mod can choose.
type Prunable interface {
	// Traits fills in all that the row and the one before it show. That one is nil for the first.
	Traits(file io.ReaderAt, path string, r, before *Row) (Traits, error)
	// IsCopy tells a line that a compaction has written again, without decoding it.
	IsCopy(line []byte) bool
}

const markOpening = "\n[clamp: row "

// Mark ends the text of a prompt or a reply that clamp's mod has built in the place of the row with an id.
func Mark(id string) string { return markOpening + id + "]" }

// CutMark takes a Mark off the end of a text. The id is "" if there is none.
func CutMark(text string) (rest, id string) {
	const idLength = 8
	at := len(text) - len(markOpening) - idLength - len("]")
	if at < 0 || !strings.HasPrefix(text[at:], markOpening) || !strings.HasSuffix(text, "]") {
		return text, ""
	}
	return text[:at], text[at+len(markOpening) : len(text)-1]
}

// JobSubject is what a job in the background is called in Keeps and Ends.
func JobSubject(id string) string { return "the background job " + id }
