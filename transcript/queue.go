package transcript

import (
	"hash/maphash"
	"slices"
	"strings"
	"time"
)

// What the user types during a turn waits in a queue. "dequeue" makes it the
// next prompt, and "popAll" hands it back for editing. "remove" gives it to the
// model in mid-turn, and for that many clients write no other record.

// queueOperation is one change to the queue.
type queueOperation struct {
	name    string
	reason  string
	offset  int64
	message queuedMessage
}

// queuedMessage is an entry of the queue.
type queuedMessage struct {
	text    textHash
	record  *record // as if it had been written; nil unless it is the user's and still lacks a record
	guessed bool    // it was taken ahead of notices that waited longer
}

// textHash tells whether two records hold the same text. It is 0 for none.
type textHash uint64

func hashText(blocks []block) (hash textHash) {
	for i := range blocks {
		if text := strings.TrimSpace(blocks[i].decoded()); text != "" {
			hash += textHash(maphash.String(hashSeed, text))
		}
	}
	return hash
}

// queue follows the client's queue.
type queue struct {
	waiting []queuedMessage
	removed []queuedMessage // in this turn; a record of their own may yet follow
	start   int64           // the offset of the first record that was read
	whole   bool            // what was queued before start has been looked up
}

// longestQueue bounds the notices that some clients queue and never take out.
const longestQueue = 1024

func (r *record) readQueueOperation(f *fields) {
	operation := &queueOperation{name: f.operation, reason: f.reason, offset: r.offset}
	r.queued = operation
	if f.queued.raw == nil {
		return
	}
	content := fields{contentAt: f.queued.at, content: f.queued.blocks()}
	operation.message.text = hashText(content.content)
	// The uuid must not depend on where reading began.
	seed := r.time.Format(time.RFC3339Nano) + speechOf(content.content, false).words
	message := &record{kind: "attachment", uuid: "queued-" + NewID(seed, 0), time: r.time, sidechain: r.sidechain, ids: r.ids}
	message.addUserRows(&content)
	message.text = 0 // it is not the record that may yet follow
	if slices.ContainsFunc(message.rows, (*Row).FromUser) {
		operation.message.record = message
	}
}

// apply changes the queue, and returns the message that went to the model in mid-turn, if any.
func (q *queue) apply(operation *queueOperation) (given queuedMessage) {
	switch operation.name {
	case "enqueue":
		q.waiting = append(q.waiting[max(0, len(q.waiting)-longestQueue):], operation.message)
	case "popAll":
		q.waiting = nil
	case "remove":
		given = q.take(operation.message, true)
		if operation.reason != "" && operation.reason != "absorbed_mid_turn" {
			return queuedMessage{}
		}
	default:
		q.take(operation.message, false)
	}
	return given
}

// take removes the named message. Older clients name none: then it is the oldest,
// but in mid-turn the user's messages go ahead of notices.
func (q *queue) take(named queuedMessage, midTurn bool) queuedMessage {
	i := 0
	switch {
	case named.text != 0:
		i = slices.IndexFunc(q.waiting, func(m queuedMessage) bool { return m.text == named.text })
	case midTurn:
		i = max(0, slices.IndexFunc(q.waiting, func(m queuedMessage) bool { return m.record != nil }))
	}
	if i < 0 || len(q.waiting) == 0 {
		return named
	}
	taken := q.waiting[i]
	q.waiting = slices.Delete(q.waiting, i, i+1)
	if named.text != 0 && taken.record != nil {
		return named
	}
	taken.guessed = i > 0
	return taken
}

// noteQueueOperation gives a row to a message that went to the model in mid-turn.
func (x *Index) noteQueueOperation(operation *queueOperation) {
	if operation.name == "remove" && operation.message.text == 0 {
		x.recoverQueue(operation.offset)
	}
	if operation.name == "popAll" {
		x.retractQueued(operation.message.text, true)
	}
	given := x.queue.apply(operation)
	if given.record == nil {
		return
	}
	x.queue.removed = append(x.queue.removed[max(0, len(x.queue.removed)-longestQueue):], given)
	for _, row := range given.record.rows {
		row.opensTurn = false
	}
	if _, known := x.byUUID.get(given.record.uuid); !known {
		x.addNode(given.record, x.lastTurn())
	}
}

// recoverQueue reads what was queued shortly before the part of the file that a partial index holds.
func (x *Index) recoverQueue(offset int64) {
	const farthest = 4 << 20
	if !x.Partial || x.queue.whole || offset-x.queue.start > farthest {
		return
	}
	var earlier queue
	eachRecord(x.Path, max(0, offset-farthest), offset, func(r *record) {
		if r.queued != nil {
			earlier.apply(r.queued)
		}
		earlier.markWritten(r.text)
	})
	x.queue.waiting = earlier.waiting
	x.queue.whole = true
}

// markWritten notes that a waiting message has a record of its own.
func (q *queue) markWritten(text textHash) {
	for i := range q.waiting {
		if waiting := &q.waiting[i]; waiting.text == text && waiting.record != nil {
			waiting.record = nil
			return
		}
	}
}

// noteWritten keeps a queued message from being listed twice, once a record holds its text.
func (x *Index) noteWritten(r *record) {
	if r.text == 0 {
		return
	}
	// A prompt with the same text may be a real repeat. An attachment is not.
	isPrompt := r.kind == "user"
	if !x.retractQueued(r.text, isPrompt) {
		x.queue.markWritten(r.text)
	}
	if isPrompt && r.results == nil && r.holds(Prompt) {
		x.queue.removed = nil
	}
}

// retractQueued takes back the rows that were made from the queue for a text, and reports whether there were any.
func (x *Index) retractQueued(text textHash, onlyGuessed bool) bool {
	i := slices.IndexFunc(x.queue.removed, func(m queuedMessage) bool {
		return m.text == text && (m.guessed || !onlyGuessed)
	})
	if i < 0 {
		return false
	}
	if n, found := x.byUUID.get(x.queue.removed[i].record.uuid); found {
		x.removeRows(n)
	}
	x.queue.removed = slices.Delete(x.queue.removed, i, i+1)
	return true
}

// removeRows takes a recent node's rows out of the index.
func (x *Index) removeRows(n int32) {
	first := x.nodes[n].firstRow
	count := int32(len(x.rowsOf(n)))
	for _, row := range x.rowsOf(n) {
		x.byID.remove(row.ID)
	}
	x.rows = slices.Delete(x.rows, int(first), int(first+count))
	for _, row := range x.rows[first:] {
		row.number -= count
		x.register(row)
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
