package claude

import (
	"slices"
	"time"

	"clamp/transcript/internal/row"
)

// What the user types during a turn waits in a queue. "dequeue" makes it the
// next prompt, and "popAll" hands it back for editing. "remove" gives it to the
// model in mid-turn, and for that many versions write no other record.

func (f *fields) queueAction() row.QueueAction {
	switch {
	case f.operation == "enqueue":
		return row.Enqueue
	case f.operation == "popAll":
		return row.HandBack
	case f.operation != "remove":
		return row.Dequeue
	case f.reason == "", f.reason == "absorbed_mid_turn":
		return row.Absorb
	}
	return row.Cancel
}

func (rec *record) readQueueOperation(f *fields) {
	rec.Queued = &row.QueueChange{Action: f.queueAction()}
	if f.queued.raw == nil {
		return
	}
	content := fields{contentAt: f.queued.at, content: f.queued.blocks()}
	rec.Queued.Message.Text = hashText(content.content)
	// The uuid must not depend on where reading began.
	seed := rec.Time.Format(time.RFC3339Nano) + speechOf(content.content, false).words
	message := record{Record: row.Record{
		Role: row.Attachment, UUID: "queued-" + row.NewID(seed, 0), Time: rec.Time, Sidechain: rec.Sidechain, IDs: rec.IDs,
	}}
	message.addUserRows(&content)
	message.Text = 0 // it is not the record that may yet follow
	if slices.ContainsFunc(message.Rows, (*row.Row).FromUser) {
		rec.Queued.Message.Record = &message.Record
	}
}
