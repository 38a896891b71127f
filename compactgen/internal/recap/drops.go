package recap

import (
	"slices"
	"strings"
	"time"

	"clamp/compactgen/internal/secret"
	"clamp/tags"
	"clamp/transcript/plain"
)

// droppedMark stands for a message that the user has dropped, so that what was
// done after it does not read as the answer to the message before.
const droppedMark = "[dropped]"

// distinctUnits is the length from which two texts that read the same are the same thing. A "yes" is not.
const distinctUnits = 20

// Without is the journal less all that some DROPs cover: their rows, other
// copies of those, the answer to a dropped message, and a dropped call's name in an answer to it.
func (j Journal) Without(drops []tags.Tag) Journal {
	if len(drops) == 0 {
		return j
	}
	dropped := newDropList(j, drops)
	var entries []Entry
	afterDroppedMessage := false
	for _, entry := range j.Entries {
		entry, stays := dropped.apply(entry)
		if entry.Kind == Start {
			afterDroppedMessage = false
		}
		if entry.Kind == Message {
			if afterDroppedMessage && entry.Call != "" && !entry.Answer {
				entry.Question = "" // it quotes the reply that goes with the dropped message
			}
			afterDroppedMessage = !stays
			if !stays {
				entry = Entry{ID: entry.ID, Kind: Message, Text: droppedMark, Offset: entry.Offset, Time: entry.Time}
				stays = true
			}
		}
		// The files stay edited, whatever is dropped of the talk.
		isTalk := entry.Kind == Reply || entry.Kind == Plan
		answersDropped := isTalk && afterDroppedMessage
		if stays && !answersDropped {
			entries = append(entries, entry)
		}
	}
	j.Entries = entries
	return j
}

type dropList struct {
	rows     map[string]bool      // those that are dropped whole
	texts    map[string]bool      // what those rows say
	excerpts map[string][]string  // the dropped lines, by the text that they are in
	messages []string             // those among texts
	stopped  map[string]bool      // see stoppedMessages
	failures map[string]time.Time // when a dropped command failed, by each of its parts
}

func newDropList(j Journal, drops []tags.Tag) dropList {
	list := dropList{rows: map[string]bool{}, texts: map[string]bool{}, excerpts: map[string][]string{}, failures: map[string]time.Time{}}
	list.stopped = stoppedMessages(j.Entries)
	excerpts := map[string]string{}
	for _, drop := range drops {
		excerpts[drop.ID] = strings.TrimSpace(secret.Mask(drop.Excerpt))
	}
	for _, entry := range j.Entries {
		excerpt, isDropped := excerpts[entry.ID]
		if !isDropped {
			continue
		}
		if excerpt != "" && entry.isWords() && strings.Contains(entry.Text, excerpt) {
			list.excerpts[entry.Text] = append(list.excerpts[entry.Text], excerpt)
			continue
		}
		list.addWhole(entry)
	}
	for id := range excerpts {
		if _, found := j.Find(id); !found {
			list.rows[id] = true // a call that has no entry may still be named by an answer
		}
	}
	return list
}

func (list *dropList) addWhole(entry Entry) {
	list.rows[entry.ID] = true
	// Bytes, since a few Chinese letters say as much as a short sentence.
	if entry.Kind == Command || entry.isWords() && len(entry.Text) >= distinctUnits {
		list.texts[entry.Text] = true
	}
	if entry.Kind == Message {
		list.messages = append(list.messages, entry.Text)
	}
	if entry.Kind == Command && entry.Key != "" {
		for part := range strings.SplitSeq(entry.Key, "\n") {
			list.failures[part] = entry.Time
		}
	}
}

// covers reports whether all of an entry goes.
func (list dropList) covers(entry Entry) bool {
	switch {
	case list.rows[entry.ID], list.texts[entry.Text]:
		return true
	case entry.Kind == Message:
		// A user who presses Esc often sends the message again, with more to it.
		startsWithIt := func(dropped string) bool { return strings.HasPrefix(dropped, entry.Text) }
		return list.stopped[entry.ID] && !entry.IsShortMessage() && slices.ContainsFunc(list.messages, startsWithIt)
	case entry.Kind == Command:
		// With the failure gone, an older success would read as the last result.
		failed, found := list.failures[entry.Text]
		return found && !entry.Time.After(failed)
	}
	return false
}

// stoppedMessages is the ids of those after which the user pressed Esc.
func stoppedMessages(entries []Entry) map[string]bool {
	stopped := map[string]bool{}
	var message string
	for _, entry := range entries {
		switch entry.Kind {
		case Message, Start:
			message = entry.ID
		case Stop:
			stopped[message] = true
		}
	}
	return stopped
}

func (e Entry) isWords() bool { return e.Kind == Message || e.Kind == Reply || e.Kind == Plan }

// apply returns what is left of an entry, and whether anything is.
func (list dropList) apply(entry Entry) (Entry, bool) {
	if list.covers(entry) {
		return entry, false
	}
	if list.rows[entry.Call] {
		entry.Question = ""
		entry.Detail = ""
	}
	for _, excerpt := range list.excerpts[entry.Text] {
		before, after, _ := strings.Cut(entry.Text, excerpt)
		entry.Text = strings.TrimSpace(before + strings.TrimPrefix(after, "\n"))
		entry.Point = ""
		if entry.Text == "" {
			return entry, false
		}
	}
	return entry, true
}

// Settled is Without for a journal that goes on to another session, which does not have the DROPs. It keeps their lessons.
func (j Journal) Settled(drops []tags.Tag) Journal {
	j = j.Without(drops)
	j.Entries = append(lessonsOf(drops), j.Entries...)
	return j
}

func (e Entry) isLesson() bool { return e.Kind == Lesson }

func lessonsOf(drops []tags.Tag) (entries []Entry) {
	for _, drop := range drops {
		if note := plain.Line(secret.Mask(drop.Note)); note != "" {
			entries = append(entries, Entry{Kind: Lesson, Text: note, Offset: inherited})
		}
	}
	return entries
}

// lessons are the notes of a journal's DROPs, each once.
func lessons(j Journal, drops []tags.Tag) (notes []string) {
	for _, entries := range [][]Entry{j.Entries, lessonsOf(drops)} {
		for _, entry := range entries {
			if entry.isLesson() && !slices.Contains(notes, entry.Text) {
				notes = append(notes, entry.Text)
			}
		}
	}
	return notes
}
