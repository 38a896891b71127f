package codex

import (
	"bytes"
	"cmp"
	"strconv"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// record is a row.Record that is being filled in.
type record struct {
	row.Record
	*decoder
	stamp   []byte
	ordinal int
}

// Decode implements row.Client.
func (Client) Decode(line []byte, offset int64) (row.Record, bool) {
	if isPassedOver(line) {
		return row.Record{Offset: offset}, true
	}
	d := decoders.Get().(*decoder)
	defer d.release()
	text := bytes.TrimPrefix(line, lines.ByteOrderMark)
	d.Reset(text, offset+int64(len(line)-len(text)))
	if d.Peek() != '{' {
		return row.Record{}, false
	}
	rec := record{Record: row.Record{Offset: offset, IDs: &d.ids}, decoder: d, ordinal: -1}
	kind := ""
	for name := range d.Members() {
		switch string(name) {
		case "type":
			kind = d.Word()
		case "timestamp":
			rec.stamp = jsonscan.StringBytes(d.Raw())
		case "ordinal":
			rec.ordinal = d.Count()
		case "payload":
			d.readPayload(&d.outer)
		}
	}
	if !d.Finished() {
		return row.Record{}, false
	}
	rec.interpret(kind, &d.outer)
	return rec.Record, true
}

// release lets go of the line, which may be large.
func (d *decoder) release() {
	d.Reset(nil, 0)
	d.outer = payload{}
	d.inner = payload{}
	clear(d.parts)
	clear(d.outputs)
	d.outputs = d.outputs[:0]
	decoders.Put(d)
}

func (rec *record) interpret(kind string, p *payload) {
	switch kind {
	case "session_meta":
		rec.readSessionMeta(p)
	case "turn_context":
		rec.Model = rec.enter(p.detail).Word()
	case "compacted":
		rec.readCompaction(p)
	case "response_item":
		rec.readItem(p)
	case "event_msg":
		rec.readEvent(p.event())
	default:
		return
	}
	rec.Known = true
}

// link makes the record a part of the conversation. Its name is the same in a fork, which shares the line.
// The ids that the client gives would not do: old versions have none, and some providers repeat theirs.
func (rec *record) link(role row.Role) {
	rec.Role = role
	_ = rec.Time.UnmarshalText(rec.stamp) // a row without a time is still a row
	name := strconv.AppendInt(rec.name[:0], rec.Time.UnixMilli(), 36)
	if rec.ordinal >= 0 {
		name = strconv.AppendInt(append(name, '#'), int64(rec.ordinal), 10)
	} else {
		name = strconv.AppendInt(append(name, '@'), rec.Offset, 10)
	}
	rec.UUID = rec.ids.Keep(name)
}

// addNotice adds a row that has no text but its label.
func (rec *record) addNotice(source, label string, p *payload) {
	rec.link(row.Attachment)
	rec.Add(0, row.Draft{Kind: row.Context, Source: source, Label: label, Own: lines.Span{Offset: p.whole.Offset, Length: 1}})
}

const baseIsMissing = "The session began in an earlier rollout, which is missing"

func (rec *record) readSessionMeta(p *payload) {
	m, _ := readMeta(cursorAt(rec.At(p.whole)))
	rec.Cwd = m.cwd
	rec.Version = m.version
	rec.Branch = m.branch
	if m.base.thread != "" && rec.Offset == 0 {
		rec.addNotice(row.SourceSystem, baseIsMissing, p)
	}
}

// The note of a record is what a sequence needs to know of it. These are the simple ones.
type (
	turnStarted struct{ isPlanning bool }
	rolledBack  struct{ turns int }
	reviewEnded struct{}
	reviewBegan struct{}
)

func (turnStarted) IsNote() {}
func (rolledBack) IsNote()  {}
func (reviewEnded) IsNote() {}
func (reviewBegan) IsNote() {}

const interrupted = "[Request interrupted by user]"

// readEvent reads an event of the legacy dialect, or the item of a paginated one.
func (rec *record) readEvent(p *payload) {
	switch p.kind {
	case "user_message", "UserMessage":
		rec.readUserMessage(p)
	case "exec_command_end", "CommandExecution":
		rec.readCommandEvent(p)
	case "patch_apply_end", "FileChange":
		rec.readEditEvent(p)
	case "token_count":
		rec.readUsage(rec.enter(p.detail))
	case "task_started":
		rec.Note = turnStarted{isPlanning: p.detail.is("plan")}
	case "turn_aborted":
		rec.Note = reviewEnded{} // one that is stopped may write no end
		if p.detail.is("interrupted") {
			rec.addNotice(row.SourceSystem, interrupted, p)
		}
	case "thread_rolled_back":
		rec.link(row.ModelRole)
		rec.Rewinds = true
		rec.Note = rolledBack{turns: p.detail.cursor().Count()}
	case "entered_review_mode", "EnteredReviewMode":
		rec.readReview(p)
		rec.Note = reviewBegan{}
	case "exited_review_mode", "ExitedReviewMode":
		rec.Note = reviewEnded{}
	}
}

// readUsage reads the size of the request whose reply lies just before. After a compaction there is only a total.
func (rec *record) readUsage(c *jsonscan.Cursor) {
	var input, total int
	for name := range c.Members() {
		switch string(name) {
		case "model_context_window":
			rec.Window = c.Count()
		case "last_token_usage":
			for name := range c.Members() {
				switch string(name) {
				case "input_tokens":
					input = c.Count()
				case "total_tokens":
					total = c.Count()
				}
			}
		}
	}
	if total == 0 {
		return
	}
	input = min(cmp.Or(input, total), total)
	rec.link(row.ModelRole)
	rec.Request.Usage = row.Usage{Context: int32(input), Output: int32(total - input)}
}

func (rec *record) readItem(p *payload) {
	switch p.kind {
	case "message":
		if p.role == "assistant" {
			rec.readReply(p)
		} else {
			rec.readContext(p)
		}
	case "agent_message":
		rec.link(row.Attachment)
		rec.addText(0, row.Context, row.SourceReport, p.content)
	case "reasoning":
		rec.link(row.ModelRole)
		thought := rec.addText(0, row.Thinking, row.SourceThought, p.content)
		thought.Label = cmp.Or(thought.Label, row.NotRecorded)
	case "function_call", "custom_tool_call", "local_shell_call", "web_search_call", "tool_search_call":
		rec.readCall(p)
	case "function_call_output", "custom_tool_call_output", "tool_search_output":
		rec.readOutput(p)
	}
}
