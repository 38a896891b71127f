// Package recap tells a session as numbered exchanges: what the user said, what
// the agent concluded, what was done, and how it ended.
//
// Journal.Read collects entries from a transcript, with their secrets masked.
// Write is a pure function that tells a journal at any size. It splits the
// entries into pieces, puts those in the order of their worth, and prints as
// many as fit.
package recap

import (
	"cmp"
	"slices"
	"time"

	"clamp/transcript"
)

// Kind says what an entry is. Stored journals hold these words.
type Kind string

// The kinds of entry.
const (
	Message Kind = "message" // the user's words
	Reply   Kind = "reply"   // the agent's words
	Plan    Kind = "plan"
	Edit    Kind = "edit"    // Text is the file's path
	Command Kind = "command" // of a shell
	Call    Kind = "call"    // of another tool, if it changed something or failed
	Look    Kind = "look"    // any other call, such as a read
	Retry   Kind = "retry"   // a command that only looked at things, soon after one that failed
	Commit  Kind = "commit"  // or a pull request
	Todo    Kind = "todo"    // Text is what is open under Key, and empty once that is done
	Job     Kind = "job"     // the same, for a job in the background
	Start   Kind = "start"   // a slash command with no words set the agent going
	Lesson  Kind = "lesson"  // the note of a DROP in a carried session
	Stop    Kind = "stop"    // the user pressed Esc
)

// Outcome is how a command, a call or a plan ended.
type Outcome string

// The outcomes. The empty one means that it worked, or that a plan was approved.
const (
	worked  Outcome = ""
	Failed  Outcome = "failed"
	Refused Outcome = "refused" // by the user
	unknown Outcome = "unknown" // a pipe hid the command's status, or a plan has no answer yet
)

// Entry is one thing that was said or done. Its texts have their secrets masked.
type Entry struct {
	ID     string    `json:"id"` // the row's; a row can have several entries
	Kind   Kind      `json:"kind"`
	Text   string    `json:"text"`
	Offset int64     `json:"offset"`
	Time   time.Time `json:"time,omitzero"`
	Agent  string    `json:"agent,omitempty"` // who did the work, if it was carried over from another session

	// Of words only.
	UUID    string `json:"uuid,omitempty"`
	Point   string `json:"rules,omitempty"`  // the sentences that state a rule, a root cause or a decision
	Clipped bool   `json:"clipped,omitzero"` // Text is only the start and the end
	Midway  bool   `json:"midway,omitzero"`  // the agent went on working after this reply

	// Of a message only.
	Question string `json:"question,omitempty"` // the question or refused call that it answers, or its slash command
	Answer   bool   `json:"answer,omitzero"`    // Question is the agent's
	Call     string `json:"call,omitempty"`     // the id of the row that Question comes from

	Outcome Outcome `json:"outcome,omitempty"`
	Detail  string  `json:"detail,omitempty"` // the telling line of an output, or what a chosen option means
	Key     string  `json:"key,omitempty"`    // names a to-do, a job, a tool or a file that was read; or lists the parts of a failed command
}

// inherited is the offset of an entry that comes from another session.
const inherited = -1

// Journal is the entries of the part of a transcript that has been read. It is
// stored between compactions, so that each reads only what is new.
type Journal struct {
	From      int64   `json:"from"`
	To        int64   `json:"to"`
	Entries   []Entry `json:"entries"`              // oldest first
	Forgotten int     `json:"forgotten,omitzero"`   // messages dropped to keep the journal small
	Root      string  `json:"root,omitempty"`       // the folder that the session works in
	Branch    string  `json:"branch,omitempty"`     // of git, at the end
	Replies   bool    `json:"has_replies,omitzero"` // false in a journal of the user's words alone

	Unsettled int64 `json:"unsettled,omitzero"` // from here on, rows are read again

	// These tell whether the transcript can have been edited since.
	Last     Place     `json:"last,omitzero"`
	Launched time.Time `json:"launched,omitzero"` // when the client that wrote the last part began to run
}

// Place is where a row is in its file.
type Place struct {
	ID     string `json:"id"`
	Offset int64  `json:"offset"`
}

// IsIn reports whether an index has a row at the place. Its id may differ, as that of a copy does in another window.
func (p Place) IsIn(index *transcript.Index) bool {
	for row := range index.All() {
		if row.Offset() == p.Offset {
			return true
		}
	}
	return false
}

// Before is the journal of all that came before a row. If the row has no entry, its time decides.
func (j Journal) Before(id string, at time.Time) Journal {
	end := slices.IndexFunc(j.Entries, func(e Entry) bool { return e.ID == id && id != "" })
	if end < 0 {
		for end = len(j.Entries); end > 0 && !j.Entries[end-1].Time.Before(at); {
			end--
		}
	}
	j.Entries = slices.Clip(j.Entries[:end])
	return j
}

// Inherit puts a parent's entries from before a fork in front of the journal's own.
func (j *Journal) Inherit(parent Journal, forked time.Time) {
	entries := parent.Entries
	for len(entries) > 0 && entries[len(entries)-1].Time.After(forked) {
		entries = entries[:len(entries)-1]
	}
	parent.Entries = entries
	// A fork of a pruned session has the talk without its calls. Only the parent has both, in their order.
	told := parent.idsOf(func(Entry) bool { return true })
	j.Entries = j.without(func(e Entry) bool { return told[e.ID] })
	j.Prepend(parent)
}

func (j Journal) idsOf(wanted func(Entry) bool) map[string]bool {
	ids := map[string]bool{}
	for _, entry := range j.Entries {
		if entry.ID != "" && wanted(entry) {
			ids[entry.ID] = true
		}
	}
	return ids
}

// Prepend puts another session's entries in front of the journal's own, in place of any that it has of them.
func (j *Journal) Prepend(earlier Journal) {
	own := make(map[string]bool, len(j.Entries))
	for _, entry := range j.Entries {
		own[entry.ID] = entry.Offset != inherited
	}
	var entries []Entry
	replaced := map[string]bool{}
	for _, entry := range earlier.Entries {
		if !own[entry.ID] {
			entry.Offset = inherited
			entries = append(entries, entry)
			replaced[entry.ID] = entry.ID != ""
		}
	}
	j.Entries = append(entries, j.without(func(e Entry) bool { return replaced[e.ID] })...)
	j.Forgotten += earlier.Forgotten
	j.Root = cmp.Or(j.Root, earlier.Root)
}

// Inherited is the part of the journal that came from another session.
func (j Journal) Inherited() Journal {
	return Journal{Entries: j.without(func(e Entry) bool { return e.Offset != inherited })}
}

// WordsOnly is the journal without anything that the agent wrote as text, but for the question that a short answer needs.
func (j Journal) WordsOnly() Journal {
	j.Entries = withQuestions(j.Entries)
	j.Entries = j.without(func(e Entry) bool {
		isGoodCommand := e.Kind == Command && e.Outcome != Failed && e.Outcome != Refused
		return e.Kind != Message && e.Kind != Stop && e.Kind != Start && e.Kind != Lesson && e.Kind != Edit && !isGoodCommand
	})
	for i := range j.Entries {
		j.Entries[i].Detail = ""
	}
	j.Replies = false
	return j
}

func (j Journal) without(unwanted func(Entry) bool) []Entry {
	return slices.DeleteFunc(slices.Clone(j.Entries), unwanted)
}

// Find returns the first entry of a row.
func (j Journal) Find(id string) (Entry, bool) {
	i := slices.IndexFunc(j.Entries, func(e Entry) bool { return e.ID == id })
	if i < 0 {
		return Entry{}, false
	}
	return j.Entries[i], true
}

// IsConclusion reports whether the entry is a closing reply of some length, or one that names a root cause or a decision.
func (e Entry) IsConclusion() bool {
	return e.Kind == Reply && (e.Point != "" || !e.Midway && len(e.Text) >= len("It is done."))
}

// IsShortMessage reports whether the entry is a message that says little by itself, as "yes" does.
func (e Entry) IsShortMessage() bool { return e.Kind == Message && len(e.Text) < distinctUnits }

// IsDropped reports whether the entry only stands in the place of a message that the user has dropped.
func (e Entry) IsDropped() bool { return e.Kind == Message && e.Text == droppedMark }

// isImportant reports whether a message states a rule or answers a question.
func (e Entry) isImportant() bool { return e.Answer || e.Point != "" }
