// Package words collects what the user has said in a session, with the files
// that were edited and the commands that worked, and writes it for the model.
package words

import (
	"cmp"
	"slices"
	"time"
)

// Kind says what an entry is.
type Kind string

// The kinds of entry.
const (
	Message Kind = "message"
	Edit    Kind = "edit"
	Command Kind = "command"
)

// Entry is one row that may be worth restoring. Its texts have their secrets masked.
type Entry struct {
	ID     string    `json:"id"`
	Kind   Kind      `json:"kind"`
	Text   string    `json:"text"` // the user's words, a file's path, or a command
	Offset int64     `json:"offset"`
	Time   time.Time `json:"time,omitzero"`

	// Of a message only.
	UUID     string `json:"uuid,omitempty"`
	Question string `json:"question,omitempty"` // what it answers, if it needs that to make sense
	Rules    string `json:"rules,omitempty"`    // its sentences that state a rule or a correction
	Answer   bool   `json:"answer,omitzero"`    // to a question of Claude's, or the reason for a refusal
	Clipped  bool   `json:"clipped,omitzero"`   // Text is only its start and its end
}

// inherited is the offset of an entry from the session that this one was forked from.
const inherited = -1

// Journal is the entries of the part of a transcript that has been read. It is
// stored between compactions, so that each reads only what is new.
type Journal struct {
	From      int64   `json:"from"`
	To        int64   `json:"to"`
	Entries   []Entry `json:"entries"`            // oldest first
	Forgotten int     `json:"forgotten,omitzero"` // messages dropped to keep the journal small
}

// Inherit puts a parent's entries from before a fork in front of the journal's own.
func (j *Journal) Inherit(parent Journal, forked time.Time) {
	entries := parent.Entries
	for len(entries) > 0 && entries[len(entries)-1].Time.After(forked) {
		entries = entries[:len(entries)-1]
	}
	own := j.ids()
	var earlier []Entry
	for _, entry := range entries {
		if !own[entry.ID] {
			entry.Offset = inherited
			earlier = append(earlier, entry)
		}
	}
	j.Entries = append(earlier, j.Entries...)
	j.Forgotten += parent.Forgotten
}

// Inherited is the part of the journal that came from a parent.
func (j Journal) Inherited() Journal {
	return Journal{Entries: slices.DeleteFunc(slices.Clone(j.Entries), func(e Entry) bool { return e.Offset != inherited })}
}

// Find returns the entry of a row.
func (j Journal) Find(id string) (Entry, bool) {
	i := slices.IndexFunc(j.Entries, func(e Entry) bool { return e.ID == id })
	if i < 0 {
		return Entry{}, false
	}
	return j.Entries[i], true
}

func (j Journal) ids() map[string]bool {
	ids := make(map[string]bool, len(j.Entries))
	for _, entry := range j.Entries {
		ids[entry.ID] = true
	}
	return ids
}

// The journal keeps several times what one delivery has room for.
const (
	mostMessages = 600
	mostFiles    = 400
	mostCommands = 400
	editsPerFile = 3 // so that a rewind of the last edit does not lose the file
)

// tidy sorts the entries, and drops the oldest where there are too many.
func (j *Journal) tidy() {
	slices.SortStableFunc(j.Entries, func(a, b Entry) int { return cmp.Compare(a.Offset, b.Offset) })
	first := slices.IndexFunc(j.Entries, func(e Entry) bool { return e.Kind == Message })
	var kept []Entry
	var ordinary, important, commands int
	edits := map[string]int{}
	for i, entry := range slices.Backward(j.Entries) {
		var keep bool
		switch {
		case entry.Kind == Command:
			commands++
			keep = commands <= mostCommands
		case entry.Kind == Edit:
			edits[entry.Text]++
			keep = edits[entry.Text] <= editsPerFile && len(edits) <= mostFiles
		case entry.isImportant():
			important++
			keep = important <= mostMessages || i == first
		default:
			ordinary++
			keep = ordinary <= mostMessages || i == first
		}
		if keep {
			kept = append(kept, entry)
		} else if entry.Kind == Message {
			j.Forgotten++
		}
	}
	slices.Reverse(kept)
	j.Entries = kept
}

func (e Entry) isImportant() bool { return e.Answer || e.Rules != "" }
