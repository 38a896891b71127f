package codex

import (
	"sync"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// payload has the members of any record's payload, or of the item in one. Their order in the line does not matter.
type payload struct {
	whole lines.Span
	kind  string
	role  string
	name  string

	id        value
	namespace value
	content   value // a message's parts, an event's text, a call's input, or a compaction's summary
	output    value
	command   value
	changes   value
	history   value
	labels    value // of a message's parts
	status    value
	exitCode  value
	detail    value // the one other member that its kind needs
	item      *payload
}

// event is the payload, or in the paginated dialect the item that it completes.
func (p *payload) event() *payload {
	if p.kind == "item_completed" && p.item != nil {
		return p.item
	}
	return p
}

// decoder is kept from line to line, to spare allocations.
type decoder struct {
	jsonscan.Cursor
	name    [48]byte
	ids     row.Arena
	outer   payload
	inner   payload
	parts   []part
	outputs []part // of the last output that was read
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

func (d *decoder) readPayload(p *payload) {
	p.whole = d.Locate(func() {
		for name := range d.Members() {
			d.readMember(name, p)
		}
	})
}

func (d *decoder) readMember(name []byte, p *payload) {
	c := &d.Cursor
	switch string(name) {
	case "type":
		p.kind = c.Word()
	case "role":
		p.role = c.Word()
	case "name":
		p.name = c.Word()
	case "namespace":
		p.namespace = take(c)
	case "call_id":
		p.id = take(c)
	case "id":
		if !p.id.exists() {
			p.id = take(c)
		}
	case "content", "message", "summary", "input", "arguments", "action":
		if v := take(c); v.exists() && len(v.raw) > len(p.content.raw) {
			p.content = v
		}
	case "output", "aggregated_output":
		p.output.at = c.Locate(func() { d.outputs = readParts(d.outputs[:0], c) })
		p.output.raw = c.At(p.output.at)
	case "command":
		p.command = take(c)
	case "changes":
		p.changes = take(c)
	case "replacement_history":
		p.history = take(c)
	case "internal_chat_message_metadata_passthrough":
		p.labels = take(c)
	case "status", "success":
		p.status = take(c)
	case "exit_code":
		p.exitCode = take(c)
	case "info", "model", "reason", "num_turns", "collaboration_mode_kind", "target", "source":
		p.detail = take(c)
	case "item":
		if p == &d.outer {
			p.item = &d.inner
			d.readPayload(p.item)
		}
	}
}
