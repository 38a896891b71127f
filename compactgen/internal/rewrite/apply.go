package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"clamp/tags"
	"clamp/transcript"
)

// Choice is what is to go.
type Choice struct {
	Drops map[string]tags.Tag // by row id
	// Echoes are the ids of rows in which clamp has quoted something that was dropped since.
	// They go without a mark, and what else they held is restored again.
	Echoes map[string]bool
	Prune  bool // the messages will be the context itself, and not a summariser's input
	Stubs  []*transcript.Row
	// TextOf is a row's text; for a message of the user's, their words.
	TextOf func(*transcript.Row) string
}

// Outcome is the new list of messages, with what became of the rows.
type Outcome struct {
	Messages []Message
	Changed  bool
	Removed  map[string]bool // the ids of rows whose DROP was carried out, and of echoes
	Stubbed  map[string]bool // the ids of calls
	Left     []*transcript.Row
	Restated string // the user's words that were written again
	Frees    int    // tokens
}

// rewriter goes through the messages once, in order.
type rewriter struct {
	Choice
	out     Outcome
	calls   map[string]*transcript.Row // by the id of the call
	stubs   map[string]*transcript.Row
	waiting map[string]bool // the calls that were kept, until their results have passed
	gap     gap             // what has been removed since the last mark
}

// Apply carries a choice out. Each call keeps its result, and nothing comes between the two.
func Apply(messages []Placed, choice Choice) Outcome {
	r := &rewriter{
		Choice:  choice,
		out:     Outcome{Removed: map[string]bool{}, Stubbed: map[string]bool{}},
		calls:   callRows(messages),
		stubs:   seenStubs(messages, choice.Stubs),
		waiting: map[string]bool{},
	}
	for i, message := range messages {
		if message.isThought() && (r.Prune || r.endsInDrop(messages[i:])) {
			r.removeThought(message)
			continue
		}
		r.rewrite(message)
	}
	r.closeGap()
	return r.out
}

func callRows(messages []Placed) map[string]*transcript.Row {
	calls := map[string]*transcript.Row{}
	for _, message := range messages {
		for _, row := range message.Own {
			if row.Kind == transcript.Tool {
				calls[row.ToolUseID] = row
			}
		}
	}
	return calls
}

// seenStubs leaves out the results that the model has not replied to yet.
func seenStubs(messages []Placed, rows []*transcript.Row) map[string]*transcript.Row {
	stubs := map[string]*transcript.Row{}
	for _, row := range rows {
		stubs[row.ToolUseID] = row
	}
	for _, message := range slices.Backward(messages) {
		if message.Role == assistant {
			break
		}
		for _, result := range message.Results {
			delete(stubs, result.ID)
		}
	}
	return stubs
}

// isDropped is true for a row that goes whole. A DROP with an excerpt takes only those lines.
func (r *rewriter) isDropped(row *transcript.Row) bool {
	if row == nil {
		return false
	}
	drop, found := r.Drops[row.ID]
	return r.Echoes[row.ID] || (found && drop.Excerpt == "")
}

// endsInDrop reports whether a thought, or any of the reply that it begins, is dropped.
func (r *rewriter) endsInDrop(messages []Placed) bool {
	for _, message := range messages {
		if message.Role != assistant {
			break
		}
		if slices.ContainsFunc(message.Own, r.isDropped) {
			return true
		}
	}
	return false
}

func (r *rewriter) removeThought(thought Placed) {
	r.out.Changed = true
	for _, row := range thought.Own {
		// Its tokens are not counted as freed: the API does not count old thinking either.
		if _, isTagged := r.Drops[row.ID]; isTagged {
			r.out.Removed[row.ID] = true
		}
	}
	r.detach(thought)
}

func (r *rewriter) rewrite(old Placed) {
	message := Message{Role: old.Role, Text: r.textOf(old), Calls: r.callsOf(old), Results: r.resultsOf(old)}
	same := message.Text == old.Text && len(message.Calls) == len(old.Calls) && slices.Equal(message.Results, old.Results)
	// Only building a message again takes its attachments off, and that would cost a prompt its pictures.
	mayRebuild := !message.isBlank() && (!r.Prune || !slices.ContainsFunc(old.Own, (*transcript.Row).FromUser))
	if same && (!mayRebuild || !slices.ContainsFunc(old.Attached, r.isDropped)) {
		r.keep(old.Message)
		r.out.Left = append(r.out.Left, old.rows()...)
		return
	}
	r.out.Changed = true
	if message.isBlank() {
		r.gap.endsReply = r.gap.endsReply || old.Role == user
	} else {
		r.keep(message)
	}
	for _, row := range old.Own {
		switch {
		case r.isDropped(row):
		case !message.isBlank():
			r.out.Left = append(r.out.Left, row)
		case row.FromUser():
			r.restate(row)
		}
	}
	r.detach(old)
}

// detach accounts for the attachments of a message that is gone, or built again.
func (r *rewriter) detach(old Placed) {
	for _, row := range old.Attached {
		switch {
		case r.isDropped(row):
			r.remove(row)
		case row.FromUser():
			r.restate(row)
		}
	}
}

// textOf is a message's text less what is dropped of it.
func (r *rewriter) textOf(old Placed) string {
	var written []*transcript.Row
	for _, row := range old.Own {
		if row.Kind != transcript.Tool {
			written = append(written, row)
		}
	}
	if old.Text == "" && len(old.Results) > 0 {
		return "" // its rows are the user's answers, which stand in the results
	}
	if r.allGo(written) {
		for _, row := range written {
			if r.isDropped(row) {
				r.remove(row)
			}
		}
		return ""
	}
	text := old.Text
	for _, row := range written {
		text = r.cut(text, row)
	}
	return text
}

// allGo reports whether a message's rows are dropped. The notices that the client puts in a prompt go with it.
func (r *rewriter) allGo(rows []*transcript.Row) bool {
	stays := func(row *transcript.Row) bool { return !r.isDropped(row) }
	isTurn := func(row *transcript.Row) bool { return row.Kind != transcript.Context }
	if slices.ContainsFunc(rows, isTurn) {
		rows = slices.DeleteFunc(slices.Clone(rows), func(row *transcript.Row) bool { return !isTurn(row) })
	}
	return len(rows) > 0 && !slices.ContainsFunc(rows, stays)
}

// cut takes a dropped row, or the dropped lines of it, out of a longer text.
// If they are not found as they were tagged, the DROP is left for the summariser.
func (r *rewriter) cut(text string, row *transcript.Row) string {
	drop, found := r.Drops[row.ID]
	if !found {
		return text
	}
	unwanted := strings.TrimSpace(cmp.Or(drop.Excerpt, r.TextOf(row)))
	if unwanted == "" || !strings.Contains(text, unwanted) {
		return text
	}
	r.out.Removed[row.ID] = true
	r.out.Frees += transcript.Estimate(unwanted)
	return strings.ReplaceAll(text, unwanted, cutMark(drop))
}

func (r *rewriter) callsOf(old Placed) (calls []Call) {
	for _, call := range old.Calls {
		if row := r.calls[call.ID]; r.isDropped(row) {
			r.remove(row)
		} else {
			calls = append(calls, call)
		}
	}
	return calls
}

func (r *rewriter) resultsOf(old Placed) (results []Result) {
	for _, result := range old.Results {
		call := r.calls[result.ID]
		if r.isDropped(call) {
			r.removeAnswers(old)
			continue
		}
		if call != nil {
			result.Text = r.cut(result.Text, call)
		}
		for _, answer := range old.Own {
			result.Text = r.cut(result.Text, answer)
		}
		if row := r.stubs[result.ID]; row != nil && !slices.ContainsFunc(old.rows(), (*transcript.Row).FromUser) {
			result.Text = stubText(row)
			r.out.Stubbed[row.ID] = true
			r.out.Frees += Frees(row)
		}
		results = append(results, result)
	}
	return results
}

// removeAnswers notes the user's dropped answers that go with a dropped call.
func (r *rewriter) removeAnswers(old Placed) {
	for _, row := range old.Own {
		if len(old.Results) == 1 && r.isDropped(row) {
			r.remove(row)
		}
	}
}

func (r *rewriter) remove(row *transcript.Row) {
	if r.out.Removed[row.ID] {
		return
	}
	r.out.Removed[row.ID] = true
	r.out.Frees += row.Tokens
	if drop, isTagged := r.Drops[row.ID]; isTagged {
		r.gap.add(row, drop.Note)
	}
}

func (r *rewriter) restate(row *transcript.Row) {
	if said := r.cut(r.TextOf(row), row); said != "" {
		r.gap.words = append(r.gap.words, said)
	}
}

// keep adds a message, after the mark for what went before it if that can stand here.
func (r *rewriter) keep(message Message) {
	// The records of one reply must stay together.
	last := len(r.out.Messages) - 1
	insideReply := message.Role == assistant && last >= 0 && r.out.Messages[last].Role == assistant && !r.gap.endsReply
	if len(r.waiting) == 0 && !insideReply {
		r.closeGap()
	}
	if message.Calls == nil {
		message.Calls = []Call{}
	}
	for _, call := range message.Calls {
		r.waiting[call.ID] = true
	}
	// A call that was never answered must not hold every later mark back.
	if message.Role == user && len(message.Results) == 0 {
		clear(r.waiting)
	}
	for _, result := range message.Results {
		delete(r.waiting, result.ID)
	}
	r.out.Messages = append(r.out.Messages, message)
}

func (r *rewriter) closeGap() {
	texts := []string{r.gap.mark(r.Prune), r.gap.restated()}
	// The API wants the user to speak first.
	if len(r.out.Messages) == 0 && r.gap.endsReply && texts[0]+texts[1] == "" {
		texts[0] = emptyMark
	}
	for _, text := range texts {
		if text != "" {
			r.out.Messages = append(r.out.Messages, Message{Role: user, Text: text, Calls: []Call{}})
		}
	}
	r.out.Restated += texts[1]
	r.gap = gap{}
}
