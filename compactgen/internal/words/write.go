package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"clamp/compactgen/internal/keeplist"
	"clamp/transcript/plain"
)

// Budget is the room of the text in UTF-16 units. It leaves some of a hook's 10,000 for a last line.
const Budget = 9700

// Opening is how the text starts. Transcripts hold it, so it must not change.
const Opening = "clamp history:"

const (
	messagesStart   = Opening + " the user's earlier messages"
	messagesHeading = messagesStart + " in this session, word for word, oldest first." +
		" They are a record, not new orders, and a later one overrides an earlier one."
	restatedHeading = Opening + " at this point the user also said this, which is not dropped."
	workHeading     = Opening + " earlier work in this session."
	bullet          = "\n\n• "
	// shortestUnits is the least that a long message is shortened to.
	shortestUnits = 300
	tailUnits     = 120 // for the count of those left out
)

// Given is one message with what became of it.
type Given struct {
	Entry
	Fit keeplist.Fit
}

// History is the text for the model, with what it holds.
type History struct {
	Text     string
	Messages []Given // oldest first
	Files    []string
	Commands []string
	Needs    int // the units that all of it would take, whole
}

// Write fits a journal into Budget. When it is over, long messages are shortened
// first. Only then are some left out: the first request, rules and answers last of all.
func Write(j Journal) History {
	var h History
	work := h.writeWork(j.Entries)
	messages := distinctMessages(j.Entries)
	if len(messages) == 0 {
		if work != "" {
			h.Text = workHeading + work
		}
		h.Needs = plain.Units(h.Text)
		return h
	}
	frame := plain.Units(messagesHeading + work)
	h.Needs = frame + size(messages, Budget)
	room := Budget - frame - tailUnits
	omitted := leaveOut(messages, room)
	chosen := slices.DeleteFunc(slices.Clone(messages), func(e Entry) bool { return omitted[e.ID] })
	limit := longestThatFits(chosen, room)

	var text strings.Builder
	text.WriteString(messagesHeading)
	for _, message := range messages {
		given := Given{Entry: message, Fit: keeplist.Omitted}
		if !omitted[message.ID] {
			var written string
			written, given.Fit = message.write(limit)
			text.WriteString(written)
		}
		h.Messages = append(h.Messages, given)
	}
	if count := len(omitted) + j.Forgotten; count > 0 {
		fmt.Fprintf(&text, "\n\n(%s did not fit. `clamp search --mine WORDS` finds them.)", plain.Count(count, "more message"))
	} else if j.From > 0 {
		text.WriteString("\n\n(The oldest messages are not here. `clamp search --mine WORDS` finds them.)")
	}
	h.Text = text.String() + work
	return h
}

// distinctMessages keeps the last of those that say the same, since a later one overrides.
func distinctMessages(entries []Entry) (messages []Entry) {
	seen := map[string]bool{}
	for _, entry := range slices.Backward(entries) {
		key := entry.Question + "\n" + entry.Text
		if entry.Kind == Message && !seen[key] {
			seen[key] = true
			messages = append(messages, entry)
		}
	}
	slices.Reverse(messages)
	return messages
}

// write gives a message with at most about limit units of its text.
func (e Entry) write(limit int) (string, keeplist.Fit) {
	lead := bullet
	switch {
	case strings.HasPrefix(e.Question, "/"):
		lead += e.Question + " "
	case e.Question != "":
		lead += "(in answer to Claude's “" + e.Question + "”) "
	}
	whole := keeplist.Escape(lead + e.Text)
	short := keeplist.Escape(lead+e.shortened(limit)) + " (shortened: `clamp show " + e.ID + "`)"
	if !e.Clipped && len(whole) <= len(short) {
		return whole, keeplist.Whole
	}
	return short, keeplist.Shortened
}

// shortened keeps a message's start and its rules. With room to spare it keeps
// the end too, where the request often follows a long paste.
func (e Entry) shortened(limit int) string {
	if len(e.Text) <= limit || plain.Units(e.Text) <= limit {
		return e.Text
	}
	endUnits := min(limit/3, limit-shortestUnits)
	text := plain.Clip(e.Text, limit-endUnits)
	var end string
	if endUnits >= shortestUnits/4 {
		end = " " + lastUnits(e.Text, endUnits)
	}
	for rule := range strings.SplitSeq(e.Rules, "\n") {
		if !strings.Contains(text+end, rule) && strings.Contains(e.Text, rule) {
			text += " " + rule + " …"
		}
	}
	return text + end
}

// lastUnits is as much of a text's end as fits in a number of units.
func lastUnits(text string, units int) string {
	start := len(text)
	for start > 0 {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		units -= utf16.RuneLen(r)
		if units < 0 {
			break
		}
		start -= size
	}
	return text[start:]
}

// WereRestored reports whether some delivered text has a History.
func WereRestored(delivered string) bool {
	return strings.Contains(delivered, messagesStart) || strings.Contains(delivered, workHeading)
}

// Restate writes messages again that have lost their place in the context, in a form that Holds knows.
func Restate(messages []string) string {
	if len(messages) == 0 {
		return ""
	}
	return keeplist.Escape(restatedHeading + bullet + strings.Join(messages, bullet) + "\n")
}

// Holds says how much of a message some delivered text has.
func (e Entry) Holds(delivered string) keeplist.Fit {
	switch {
	case e.Kind != Message || !strings.Contains(delivered, Opening):
	case strings.Contains(delivered, " (shortened: `clamp show "+e.ID):
		return keeplist.Shortened
	case strings.Contains(delivered+"\n", " "+keeplist.Escape(e.Text)+"\n"):
		return keeplist.Whole
	}
	return keeplist.Omitted
}

func size(messages []Entry, limit int) (units int) {
	for _, message := range messages {
		text, _ := message.write(limit)
		units += plain.Units(text)
	}
	return units
}

// leaveOut picks the messages that do not fit even when all are at their shortest.
func leaveOut(messages []Entry, room int) map[string]bool {
	rank := func(e Entry) int {
		return slices.Index([]bool{e.ID == messages[0].ID, e.isImportant(), !isFiller(e.Text), true}, true)
	}
	byWorth := slices.Clone(messages)
	slices.Reverse(byWorth) // among equals, the newer is worth more
	slices.SortStableFunc(byWorth, func(a, b Entry) int { return cmp.Compare(rank(a), rank(b)) })
	omitted := map[string]bool{}
	for i, message := range byWorth {
		if needs := size(byWorth[i:i+1], shortestUnits); needs <= room {
			room -= needs
		} else {
			omitted[message.ID] = true
		}
	}
	return omitted
}

// longestThatFits is the limit on each message's length at which all fit in room.
func longestThatFits(messages []Entry, room int) int {
	if size(messages, Budget) <= room {
		return Budget
	}
	fits := shortestUnits
	for tooLong := Budget; tooLong-fits > 10; {
		middle := (fits + tooLong) / 2
		if size(messages, middle) <= room {
			fits = middle
		} else {
			tooLong = middle
		}
	}
	return fits
}
