package rewrite

import (
	"slices"

	"clamp/tags"
	"clamp/transcript"
)

// Choice is what the user wants gone.
type Choice struct {
	Source
	Drops map[string]tags.Tag // by row id
	// Repeats says, for a DROP of some lines, how often the same lines come earlier in their row.
	Repeats map[string]int
	// Echoes are the ids of rows in which clamp has quoted something that was dropped since.
	// They go without a mark, and what else they held is restored again.
	Echoes map[string]bool
}

// Outcome is the new list of messages, with what became of the rows.
type Outcome struct {
	Messages []Placed
	Changed  bool
	Removed  map[string]bool // the ids of rows whose DROP was carried out, and of echoes
	// Pictured counts the DROPs of lines that stay, since cutting them would cost their message its picture.
	Pictured int
	Calls    int  // how many a prune took out
	Folded   bool // the oldest talk has become a recap
	Frees    int  // tokens
}

// Left is the rows that the model will have.
func (o Outcome) Left() (rows []*transcript.Row) {
	for _, message := range o.Messages {
		rows = append(rows, message.rows()...)
	}
	return rows
}

// Built is the text of the messages that are new.
func (o Outcome) Built() (text string) {
	for _, message := range o.Messages {
		if message.Handle == "" && len(message.Own) == 0 {
			text += message.Text + "\n"
		}
	}
	return text
}

// A purpose is what the new list is for.
type purpose int

const (
	forSummary purpose = iota // a summariser will read it
	forPrune                  // it will be the context itself
)

// dropper goes through the messages once, in order.
type dropper struct {
	Choice
	purpose purpose
	before  []Placed
	calls   map[string]*transcript.Row
	list    list
	gap     gap // what has been removed since the last mark
	out     Outcome
}

// Drop takes the dropped rows out of what a summariser is to read. Each call keeps its result.
func Drop(messages []Placed, choice Choice) Outcome {
	out := drop(messages, choice, forSummary)
	out.Frees = tokensOfAll(messages, choice) - tokensOfAll(out.Messages, choice)
	return out
}

func drop(messages []Placed, choice Choice, purpose purpose) Outcome {
	d := &dropper{Choice: choice, purpose: purpose, before: messages, calls: callRows(messages)}
	d.out.Removed = map[string]bool{}
	for i, message := range messages {
		switch {
		// The API ties a thought to all that comes before it, so none can follow a change.
		case message.isThought() && (purpose == forPrune || d.out.Changed || d.replyChanges(messages[i:])):
			d.removeThought(message)
		case d.isDropped(message.serverCall()):
			d.remove(message.serverCall())
			d.leaveOut(message)
		default:
			d.rewrite(message)
		}
	}
	d.closeGap()
	d.out.Messages = d.list.finish()
	// The API wants the user to speak first.
	if d.out.Changed && (len(d.out.Messages) == 0 || d.out.Messages[0].Role != user) {
		d.out.Messages = slices.Insert(d.out.Messages, 0, note(emptyNote))
	}
	return d.out
}

// isDropped is true for a row that goes whole. A DROP with an excerpt takes only those lines.
func (d *dropper) isDropped(row *transcript.Row) bool {
	if row == nil {
		return false
	}
	drop, found := d.Drops[row.ID]
	return d.Echoes[row.ID] || (found && drop.Excerpt == "")
}

// replyChanges reports whether a thought, or any of the reply that it begins, has a DROP.
func (d *dropper) replyChanges(messages []Placed) bool {
	hasDrop := func(row *transcript.Row) bool {
		_, found := d.Drops[row.ID]
		return found
	}
	for _, message := range messages {
		if message.Role != assistant {
			break
		}
		if slices.ContainsFunc(message.Own, hasDrop) {
			return true
		}
	}
	return false
}

func (d *dropper) removeThought(thought Placed) {
	for _, row := range thought.Own {
		if _, isTagged := d.Drops[row.ID]; isTagged {
			d.out.Removed[row.ID] = true
		}
	}
	d.leaveOut(thought)
}

func (d *dropper) rewrite(old Placed) {
	changed := Message{Role: old.Role, Text: d.textOf(old), Calls: d.callsOf(old), Results: d.resultsOf(old)}
	same := changed.Text == old.Text && len(changed.Calls) == len(old.Calls) && slices.Equal(changed.Results, old.Results)
	// Only building a message again takes its attachments off.
	mustShed := !old.isBlank() && !d.mustStayWhole(old) && slices.ContainsFunc(old.Attached, d.isDropped)
	left := slices.DeleteFunc(slices.Clone(old.Own), d.isDropped)
	switch {
	case same && !mustShed:
		d.keep(old)
		d.disown(old)
	case changed.isBlank():
		d.restate(left)
		d.leaveOut(old)
	default:
		d.keep(builtAgain(changed, left))
		d.out.Changed = true
		d.detach(old)
	}
}

// mustStayWhole is true for a message with a picture, which one that is built cannot have.
func (d *dropper) mustStayWhole(message Placed) bool {
	return d.purpose == forPrune && hasPicture(message, d.calls, d)
}

func hasPicture(message Placed, calls map[string]*transcript.Row, source Source) bool {
	rows := message.rows()
	if message.Role == assistant {
		rows = message.Attached // a call's picture is in its result
	}
	for _, result := range message.Results {
		if call := calls[result.ID]; call != nil {
			rows = append(rows, call)
		}
	}
	return slices.ContainsFunc(rows, func(row *transcript.Row) bool { return source.Traits(row).Picture })
}

func (d *dropper) leaveOut(old Placed) {
	d.out.Changed = true
	d.list.skip(old)
	d.detach(old)
}

// detach accounts for the attachments of a message that is gone, or built again.
func (d *dropper) detach(old Placed) {
	for _, row := range old.Attached {
		switch {
		case d.isDropped(row):
			d.remove(row)
		case row.FromUser():
			d.restate([]*transcript.Row{row})
		case d.purpose == forPrune && d.Traits(row).Keeps != "":
			d.gap.after = append(d.gap.after, keptNote(row, d))
		}
	}
}

// textOf is a message's text less what is dropped of it.
func (d *dropper) textOf(old Placed) string {
	if old.Text == "" {
		return "" // its rows are calls, or the user's answers, which stand in the results
	}
	written := slices.DeleteFunc(slices.Clone(old.Own), func(row *transcript.Row) bool { return row.Kind == transcript.Tool })
	if d.allGo(written) {
		for _, row := range written {
			if d.isDropped(row) {
				d.remove(row)
			}
		}
		return ""
	}
	text := old.Text
	if !d.mustStayWhole(old) {
		for _, row := range written {
			text = d.cut(text, row)
		}
	}
	return text
}

// allGo reports whether a message's rows are dropped. The notices that the client puts in a prompt go with it.
func (d *dropper) allGo(rows []*transcript.Row) bool {
	stays := func(row *transcript.Row) bool { return !d.isDropped(row) }
	isTurn := func(row *transcript.Row) bool { return row.Kind != transcript.Context }
	if slices.ContainsFunc(rows, isTurn) {
		rows = slices.DeleteFunc(slices.Clone(rows), func(row *transcript.Row) bool { return !isTurn(row) })
	}
	return len(rows) > 0 && !slices.ContainsFunc(rows, stays)
}

func (d *dropper) callsOf(old Placed) (calls []Call) {
	for _, call := range old.Calls {
		if row := d.calls[call.ID]; d.isDropped(row) {
			d.remove(row)
		} else {
			calls = append(calls, call)
		}
	}
	return calls
}

func (d *dropper) resultsOf(old Placed) (results []Result) {
	for _, result := range old.Results {
		call := d.calls[result.ID]
		if d.isDropped(call) {
			d.removeAnswers(old)
			continue
		}
		if !d.mustStayWhole(old) {
			for _, row := range append([]*transcript.Row{call}, old.Own...) {
				result.Text = d.cut(result.Text, row)
			}
		}
		results = append(results, result)
	}
	return results
}

// removeAnswers notes the user's dropped answers that go with a dropped call.
func (d *dropper) removeAnswers(old Placed) {
	for _, row := range old.Own {
		if len(old.Results) == 1 && d.isDropped(row) {
			d.remove(row)
		}
	}
}

func (d *dropper) remove(row *transcript.Row) {
	if d.out.Removed[row.ID] {
		return
	}
	d.out.Removed[row.ID] = true
	if drop, isTagged := d.Drops[row.ID]; isTagged {
		d.gap.add(row, drop.Note)
	}
}

// restate writes the user's words again, when the message that held them goes.
func (d *dropper) restate(rows []*transcript.Row) {
	for _, row := range rows {
		if !row.FromUser() {
			continue
		}
		if said := d.cut(d.Text(row), row); said != "" {
			d.gap.after = append(d.gap.after, rebuilt(user, said, row))
		}
	}
}

func (d *dropper) keep(message Placed) {
	if d.list.isOpenBefore(message) {
		d.closeGap()
	}
	d.list.add(message)
}

func (d *dropper) closeGap() {
	if len(d.gap.rows) > 0 {
		d.list.hold(note(d.gap.mark(d.purpose)))
	}
	d.list.hold(d.gap.after...)
	d.gap = gap{}
}
