package recap

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/internal/keeplist"
	"clamp/tags"
)

// Exchange is one message of the user's, with all that followed until the next.
type Exchange struct {
	Number   int
	ID       string // the message's; empty if the work began without one
	Time     time.Time
	Said     string
	Question string // the question or refused call that Said answers, or its slash command
	AnswerID string
	Answer   string   // the last reply, whole
	Edited   []string // relative to the session's folder
	Commits  []string // and pull requests
	Stopped  bool     // by the user
	Open     bool     // the agent had not finished

	// Only Write fills these in.
	Text     string       // as it is printed; empty if it is left out
	Fit      keeplist.Fit // of Said
	HasReply bool         // Text has something that the agent said
	IsNews   bool         // the reader does not have Said from elsewhere

	entries []Entry // the message first, if there is one
	agent   string
	wentOn  bool // after it had been stopped
}

// Exchanges groups a journal's entries, oldest first, less what is dropped.
func Exchanges(j Journal, drops []tags.Tag) (all []Exchange) {
	number := 0
	entries := j.Without(drops).Entries
	if slices.ContainsFunc(entries, Entry.isLesson) {
		entries = slices.DeleteFunc(slices.Clone(entries), Entry.isLesson)
	}
	all = make([]Exchange, 0, countMessages(entries)+1)
	start := 0
	for i, entry := range entries {
		if entry.Kind == Message || entry.Kind == Start || len(all) == 0 {
			number++
			start = i
			all = append(all, Exchange{Number: number, Time: entry.Time, agent: entry.Agent})
			if number == 1 {
				number += j.Forgotten // the first request is never forgotten
			}
		}
		all[len(all)-1].entries = entries[start : i+1]
		all[len(all)-1].add(entry, j.Root)
	}
	all = slices.DeleteFunc(all, Exchange.isClampsOwn)
	if len(all) > 0 {
		last := &all[len(all)-1]
		last.Open = !last.Stopped && j.Replies && !last.isAnswered()
	}
	return all
}

func (x *Exchange) add(entry Entry, root string) {
	switch entry.Kind {
	case Message:
		x.ID = entry.ID
		x.Said = entry.Text
		x.Question = entry.Question
	case Reply:
		x.AnswerID = entry.ID
		x.Answer = entry.Text
		x.wentOn = x.wentOn || x.Stopped // a notice can set the agent going again
		x.Stopped = false
	case Stop:
		x.Stopped = true
	case Commit:
		x.Commits = append(x.Commits, entry.commit())
	case Edit:
		if path := RelativeTo(root, entry.Text); !slices.Contains(x.Edited, path) {
			x.Edited = append(x.Edited, path)
		}
	}
}

func countMessages(entries []Entry) (count int) {
	for i := range entries {
		if entries[i].Kind == Message {
			count++
		}
	}
	return count
}

// isClampsOwn finds commands such as /clamp-save, which are no part of the work.
func (x Exchange) isClampsOwn() bool {
	const prefix = "/clamp-"
	first := x.entries[0]
	if first.Kind == Start && strings.HasSuffix(first.Text, ":") {
		// An order such as "pin:" counts only if something came of it.
		return !slices.ContainsFunc(x.entries[1:], func(e Entry) bool { return e.Kind != Stop })
	}
	return len(x.Edited) == 0 && (strings.HasPrefix(first.Question, prefix) || first.Kind == Start && strings.HasPrefix(first.Text, prefix))
}

func (e Entry) commit() string {
	if e.Detail == "" {
		return e.Text
	}
	return e.Text + " " + quoted(e.Detail)
}

// isAnswered reports whether the exchange ends in a closing reply, or needs none.
func (x *Exchange) isAnswered() bool {
	last := x.entries[len(x.entries)-1]
	return last.Kind == Reply && !last.Midway || last.Question == compactCommand || last.Text == droppedMark
}

const compactCommand = "/compact"

// message is the exchange's first entry, or nil if that is not the user's.
func (x *Exchange) message() *Entry {
	if x.ID == "" {
		return nil
	}
	return &x.entries[0]
}

// speaker is the name of the agent that had this exchange.
func (x *Exchange) speaker(own string) string { return cmp.Or(x.agent, own) }
