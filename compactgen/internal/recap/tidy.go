package recap

import (
	"cmp"
	"slices"
)

// A journal keeps several times what a restore has room for, and no more, since a hook reads all of it.
const (
	mostMessages = 600
	mostFiles    = 400
	editsPerFile = 3 // so that a rewind of the last edit does not lose the file
	mostLooks    = 80
	mostOthers   = 200 // of each other kind

	// The newest replies are kept whole. Of older ones, only a closing reply stays, and only its ends.
	wholeReplyBytes = 96 << 10
	oldReplyUnits   = 450
	mostOldReplies  = 150
)

// quota counts what a journal holds so far, going from the newest entry to the oldest.
type quota struct {
	ordinary, important int // messages
	replyBytes          int
	oldReplies          int
	edits               map[string]int
	others              map[Kind]int
}

func newQuota() *quota { return &quota{edits: map[string]int{}, others: map[Kind]int{}} }

// admit counts an entry, shortens an old reply, and reports whether the entry stays.
func (q *quota) admit(e *Entry) bool {
	switch {
	case e.Kind == Message && e.isImportant():
		q.important++
		return q.important <= mostMessages
	case e.Kind == Message:
		q.ordinary++
		return q.ordinary <= mostMessages
	case e.Kind == Edit:
		q.edits[e.Text]++
		return q.edits[e.Text] <= editsPerFile && len(q.edits) <= mostFiles
	case e.Kind == Reply:
		return q.admitReply(e)
	}
	q.others[e.Kind]++
	return q.others[e.Kind] <= mostOf(e.Kind)
}

func (q *quota) admitAll(entries []Entry) {
	for _, entry := range slices.Backward(entries) {
		q.admit(&entry)
	}
}

func (q *quota) admitReply(e *Entry) bool {
	const entryBytes = 150 // what any entry takes, so that tiny replies count too
	if q.replyBytes < wholeReplyBytes {
		q.replyBytes += len(e.Text) + entryBytes
		return true
	}
	if e.Midway && e.Point == "" {
		return false
	}
	if ends := bothEnds(e.Text, oldReplyUnits); ends != e.Text {
		e.Text = ends
		e.Clipped = true
	}
	q.oldReplies++
	return q.oldReplies <= mostOldReplies
}

// hasRoomForReplies and hasRoomFor save reading what admit would refuse.
func (q *quota) hasRoomForReplies() bool { return q.oldReplies < mostOldReplies }

func (q *quota) hasRoomFor(kind Kind) bool { return q.others[kind] < mostOf(kind) }

// LacksOldReplies reports whether there can have been more closing replies than the journal keeps.
func (j Journal) LacksOldReplies() bool {
	limits := newQuota()
	limits.admitAll(j.Entries)
	return j.Forgotten > 0 || !limits.hasRoomForReplies()
}

func mostOf(kind Kind) int {
	if kind == Look {
		return mostLooks
	}
	return mostOthers
}

// tidy sorts the entries, and drops the oldest where there are too many.
func (j *Journal) tidy() {
	slices.SortStableFunc(j.Entries, func(a, b Entry) int { return cmp.Compare(a.Offset, b.Offset) })
	first := slices.IndexFunc(j.Entries, func(e Entry) bool { return e.Kind == Message })
	limits := newQuota()
	kept := make([]Entry, 0, len(j.Entries))
	exchangeEnd := 0 // where in kept the entries of the exchange at hand begin
	for i, entry := range slices.Backward(j.Entries) {
		switch {
		case limits.admit(&entry) || i == first:
			kept = append(kept, entry)
		case entry.Kind == Message:
			j.Forgotten++
			// What followed it would otherwise read as the answer to the message before.
			kept = append(kept[:exchangeEnd], editsAmong(kept[exchangeEnd:])...)
		}
		if entry.Kind == Message {
			exchangeEnd = len(kept)
		}
	}
	slices.Reverse(kept)
	j.Entries = kept
}

func editsAmong(entries []Entry) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Kind != Edit })
}
