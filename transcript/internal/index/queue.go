package index

import (
	"slices"

	"clamp/transcript/internal/row"
)

// What the user types during a turn waits in a queue. If the model gets it in
// mid-turn, a client may write no record of it but those of the queue.

// queue follows the client's queue.
type queue struct {
	waiting []row.QueuedMessage
	removed []row.QueuedMessage // in this turn; a record of their own may yet follow
	start   int64               // the offset of the first record that was read
	whole   bool                // what was queued before start has been looked up
}

// longestQueue bounds the notices that some clients queue and never take out.
const longestQueue = 1024

// apply changes the queue, and returns the message that went to the model in mid-turn, if any.
func (q *queue) apply(change *row.QueueChange) (given row.QueuedMessage) {
	switch change.Action {
	case row.Enqueue:
		q.waiting = append(q.waiting[max(0, len(q.waiting)-longestQueue):], change.Message)
	case row.HandBack:
		q.waiting = nil
	case row.Absorb:
		return q.take(change)
	default:
		q.take(change)
	}
	return row.QueuedMessage{}
}

// take removes the named message. Older clients name none: then it is the oldest,
// but in mid-turn the user's messages go ahead of notices.
func (q *queue) take(change *row.QueueChange) row.QueuedMessage {
	named := change.Message
	i := 0
	switch {
	case named.Text != 0:
		i = slices.IndexFunc(q.waiting, func(m row.QueuedMessage) bool { return m.Text == named.Text })
	case change.Action != row.Dequeue:
		i = max(0, slices.IndexFunc(q.waiting, func(m row.QueuedMessage) bool { return m.Record != nil }))
	}
	if i < 0 || len(q.waiting) == 0 {
		return named
	}
	taken := q.waiting[i]
	q.waiting = slices.Delete(q.waiting, i, i+1)
	if named.Text != 0 && taken.Record != nil {
		return named
	}
	taken.Guessed = i > 0
	return taken
}

// noteQueueChange gives a row to a message that went to the model in mid-turn.
func (x *Index) noteQueueChange(change *row.QueueChange, offset int64) {
	if (change.Action == row.Absorb || change.Action == row.Cancel) && change.Message.Text == 0 {
		x.recoverQueue(offset)
	}
	if change.Action == row.HandBack {
		x.retractQueued(change.Message.Text, true)
	}
	given := x.queue.apply(change)
	if given.Record == nil {
		return
	}
	x.queue.removed = append(x.queue.removed[max(0, len(x.queue.removed)-longestQueue):], given)
	for _, r := range given.Record.Rows {
		row.JoinTurn(r)
	}
	if _, known := x.byUUID.get(given.Record.UUID); !known {
		x.addNode(given.Record, x.lastTurn())
	}
}

// recoverQueue reads what was queued shortly before the part of the file that a partial index holds.
func (x *Index) recoverQueue(offset int64) {
	const farthest = 4 << 20
	if !x.Partial || x.queue.whole || offset-x.queue.start > farthest {
		return
	}
	var earlier queue
	EachRecord(x.Path, max(0, offset-farthest), offset, func(rec *row.Record) {
		if rec.Queued != nil {
			earlier.apply(rec.Queued)
		}
		earlier.markWritten(rec.Text)
	})
	x.queue.waiting = earlier.waiting
	x.queue.whole = true
}

// markWritten notes that a waiting message has a record of its own.
func (q *queue) markWritten(text row.TextHash) {
	for i := range q.waiting {
		if waiting := &q.waiting[i]; waiting.Text == text && waiting.Record != nil {
			waiting.Record = nil
			return
		}
	}
}

// noteWritten keeps a queued message from being listed twice, once a record holds its text.
func (x *Index) noteWritten(rec *row.Record) {
	if rec.Text == 0 {
		return
	}
	// A prompt with the same text may be a real repeat. An attachment is not.
	isPrompt := rec.Role == row.UserRole
	if !x.retractQueued(rec.Text, isPrompt) {
		x.queue.markWritten(rec.Text)
	}
	if isPrompt && rec.Results == nil && rec.Holds(row.Prompt) {
		x.queue.removed = nil
	}
}

// retractQueued takes back the rows that were made from the queue for a text, and reports whether there were any.
func (x *Index) retractQueued(text row.TextHash, onlyGuessed bool) bool {
	i := slices.IndexFunc(x.queue.removed, func(m row.QueuedMessage) bool {
		return m.Text == text && (m.Guessed || !onlyGuessed)
	})
	if i < 0 {
		return false
	}
	if n, found := x.byUUID.get(x.queue.removed[i].Record.UUID); found {
		x.removeRows(n)
	}
	x.queue.removed = slices.Delete(x.queue.removed, i, i+1)
	return true
}

// removeRows takes a recent node's rows out of the index.
func (x *Index) removeRows(n int32) {
	first := x.nodes[n].firstRow
	count := int32(len(x.rowsOf(n)))
	for _, r := range x.rows[first:] {
		x.byID.remove(r, x.rows, idKey)
		x.byCall.remove(r, x.rows, callKey)
	}
	if live := x.view.live; len(live) > 0 && row.Number(live[len(live)-1]) >= first {
		x.rows = slices.Clone(x.rows) // the view may share this part of the list
	}
	x.rows = slices.Delete(x.rows, int(first), int(first+count))
	for _, r := range x.rows[first:] {
		row.SetNumber(r, row.Number(r)-count)
		x.register(r)
	}
	for later := n + 1; later < int32(len(x.nodes)); later++ {
		x.nodes[later].firstRow -= count
	}
	for _, k := range x.Compactions {
		if k.node > n {
			k.firstRow -= count
		}
	}
}
