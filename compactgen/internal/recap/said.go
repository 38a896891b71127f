package recap

import (
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/prose"
	"clamp/transcript/plain"
)

const pinnedMark = "[pinned]"

// addBlocks makes a block of each exchange that has anything the reader lacks.
func (d *draft) addBlocks(exchanges []Exchange) {
	lastSaid := map[string]int{} // the last exchange with each message
	for _, x := range exchanges {
		lastSaid[x.Said] = x.Number
	}
	for i := range exchanges {
		b := &block{Exchange: &exchanges[i]}
		if message := b.message(); message != nil {
			d.describeMessage(b, *message)
		}
		switch {
		case b.Stopped:
			b.marks = append(b.marks, "then stopped with Esc")
		case b.wentOn:
			b.marks = append(b.marks, "interrupted with Esc, so later replies may be about something else")
		case b.Open && !d.Has[b.entries[len(b.entries)-1].ID]:
			b.marks = append(b.marks, "not finished yet")
		}
		isRepeated := lastSaid[b.Said] != b.Number && plain.Units(b.Said) >= distinctUnits
		if isRepeated && !b.isKept {
			b.said = fmt.Sprintf("[the same as in %d]", lastSaid[b.Said])
		}
		// A user who presses Esc often sends the message again, with more to it.
		if b.Stopped && !isRepeated && i+1 < len(exchanges) && len(b.Said) >= distinctUnits && strings.HasPrefix(exchanges[i+1].Said, b.Said) {
			isRepeated = true
			b.said = fmt.Sprintf("[the start of %d]", exchanges[i+1].Number)
		}
		b.hasOwnWords = !b.isKept && !isRepeated && !slices.Contains([]string{"", droppedMark, pinnedMark}, b.said)
		if !b.hasOwnWords && !d.lacksWorkOf(b) {
			continue
		}
		b.follows = i > 0 && isShortAnswer(exchanges[i-1], b.Exchange)
		b.addLengths()
		d.blocks = append(d.blocks, b)
	}
}

// lacksWorkOf reports whether the agent said or did anything in an exchange that the reader does not have.
func (d *draft) lacksWorkOf(b *block) bool {
	return d.hasReplies && slices.ContainsFunc(b.entries, func(e Entry) bool {
		return e.Kind != Message && e.Kind != Stop && e.Kind != Start && e.Kind != Look && e.Kind != Retry && !d.Has[e.ID]
	})
}

func (d *draft) describeMessage(b *block, message Entry) {
	b.said = withoutPinned(message, d.Pinned)
	if d.Form == Document {
		b.said = RelativeTo(d.root, b.said)
	}
	if len(b.said) > saidLimits[0] {
		b.typed = prose.OwnWords(b.said)
	}
	b.isKept = d.Has[message.ID] || !message.IsShortMessage() && message.Holds(d.Given) != keeplist.Omitted
	switch {
	case b.isKept:
		// Said again in whole, it would read as a new request.
		const pointerUnits, shortest = 48, 12
		b.said = plain.Clip(plain.Line(b.said), max(shortest, min(pointerUnits, plain.Units(b.said)/2)))
		b.marks = append(b.marks, "you have this message")
	case message.Question == compactCommand:
		b.marks = append(b.marks, "for an earlier summary only, and already carried out")
	case message.Outcome == Refused && message.Question == "":
		b.marks = append(b.marks, "refusing a call")
	case message.Outcome == Refused:
		b.marks = append(b.marks, "rejecting "+quoted(RelativeTo(d.root, message.Question)))
	case strings.HasPrefix(message.Question, "/"):
		b.said = message.Question + " " + b.said
	case message.Question != "":
		b.marks = append(b.marks, "asked "+quoted(message.Question))
	}
}

// withQuestions gives each short answer the question that the reply before it asked.
func withQuestions(entries []Entry) []Entry {
	entries = slices.Clone(entries)
	var reply Entry
	for i, entry := range entries {
		if entry.Kind == Reply {
			reply = entry
		}
		if entry.Kind != Message {
			continue
		}
		answer := &Exchange{ID: entry.ID, Said: entry.Text, Question: entry.Question}
		if isQuestion(reply.Text) && isShortAnswer(Exchange{Answer: reply.Text}, answer) {
			asked := textsOf(newSource(reply, reply.Text, nil).answered(entry.Text))
			entries[i].Question = bothEnds(strings.Join(asked, " "), 2*questionUnits)
			entries[i].Call = reply.ID
		}
		reply = Entry{}
	}
	return entries
}

// isShortAnswer goes by length and by the question mark, which are the same in any language.
func isShortAnswer(before Exchange, x *Exchange) bool {
	const alwaysBytes, afterQuestionBytes, endUnits = 16, 60, 300
	saysNothing := len(before.Answer) < distinctUnits && !isQuestion(before.Answer)
	if saysNothing || x.ID == "" || x.Question != "" || x.Said == droppedMark || isQuestion(x.Said) {
		return false
	}
	return len(x.Said) <= alwaysBytes || len(x.Said) <= afterQuestionBytes && isQuestion(lastUnits(before.Answer, endUnits))
}

func isQuestion(text string) bool { return strings.ContainsAny(text, "?？؟") }

// addLengths gives the block a piece for each length that its message can have.
func (b *block) addLengths() {
	const frame = "00. User ():"
	shown := 0
	var shorter *piece
	for _, limit := range saidLimits {
		length := min(len(b.said), limit)
		// The text only stands for the room that this length adds.
		longer := &piece{text: b.said[shown:length], line: saidLine, parent: shorter}
		if shorter == nil {
			longer.text += frame + strings.Join(b.marks, "")
		}
		b.lengths = append(b.lengths, longer)
		if length == len(b.said) {
			return
		}
		shorter = longer
		shown = length
	}
}

// writeSaid is the message at the length that the first count pieces allow.
func (b *block) writeSaid(count int) (string, keeplist.Fit) {
	longest := 0
	for i, length := range b.lengths {
		if length.isIn(count) {
			longest = i
		}
	}
	message := b.message()
	if b.isKept || message == nil {
		return b.said, keeplist.Whole
	}
	short := shortened(b.said, message.Point+"\n"+b.typedWithin(saidLimits[longest]), saidLimits[longest]) + shortenedNotice(b.ID)
	isClipped := message.Clipped && len(b.said) > saidLimits[0]
	if !isClipped && len(b.said) <= len(short) {
		return b.said, keeplist.Whole
	}
	return short, keeplist.Shortened
}

// typedWithin is the words that the user typed around a paste, if they take no more than some bytes.
func (b *block) typedWithin(bytes int) string {
	if len(b.typed) > bytes {
		return ""
	}
	return b.typed
}

// needsLength reports whether a length is one that the user's own words call for, and not only a paste.
func (b *block) needsLength(level int) bool {
	const pasteBytes = 700
	return saidLimits[level-1] < max(pasteBytes, len(b.typed))
}

func shortenedNotice(id string) string { return " (shortened: `clamp show " + id + "`)" }

// shortened keeps a message's start and some of its lines, such as rules. With room to spare it keeps
// the end too, where the request often follows a long paste.
func shortened(text, rules string, limit int) string {
	if len(text) <= limit || plain.Units(text) <= limit {
		return text
	}
	endUnits := min(limit/3, limit-saidLimits[0])
	start := startOf(text, limit-endUnits)
	var end string
	if endUnits > 0 {
		end = " " + endOf(text, endUnits)
	}
	for rule := range strings.SplitSeq(rules, "\n") {
		if !strings.Contains(start+end, rule) && strings.Contains(text, rule) {
			start += " " + rule + " …"
		}
	}
	return start + end
}

// withoutPinned is an entry's text less what the reader is given of it elsewhere.
func withoutPinned(entry Entry, pinned []Quote) string {
	text := entry.Text
	for _, quote := range pinned {
		given := strings.TrimSpace(quote.Text)
		switch {
		case given == text:
			return pinnedMark
		case quote.ID != entry.ID:
		case strings.Contains(given, text) || len(given) >= len(text):
			return pinnedMark
		default:
			// An excerpt may join sentences from several places, one on each line.
			for line := range strings.SplitSeq(given, "\n") {
				if sentence := strings.TrimSpace(line); sentence != "" {
					text = strings.Replace(text, sentence, pinnedMark, 1)
				}
			}
		}
	}
	if strings.TrimSpace(strings.ReplaceAll(text, pinnedMark, "")) == "" {
		return pinnedMark
	}
	return text
}
