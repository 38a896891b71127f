package codex

import (
	"bytes"
	"strconv"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// opening is what kind of record a line holds.
type opening struct {
	ordinal int
	kind    []byte
	payload []byte // the kind of the payload, or of the item in it
}

func isOneOf(kind []byte, names ...string) bool {
	for _, name := range names {
		if string(kind) == name {
			return true
		}
	}
	return false
}

// cutText reads the text that follows a mark at the start of data.
func cutText(data []byte, mark string) (text, rest []byte) {
	rest, found := bytes.CutPrefix(data, []byte(mark))
	text, rest, closed := bytes.Cut(rest, []byte(`"`))
	if !found || !closed || bytes.IndexByte(text, '\\') >= 0 {
		return nil, nil
	}
	return text, rest
}

func openingOf(line []byte) opening {
	if o, isUsual := usualOpening(line); isUsual {
		return o
	}
	return decodeOpening(line)
}

// usualOpening looks only at the start of a line that is laid out as the client does it.
func usualOpening(line []byte) (o opening, isUsual bool) {
	const longest = 320
	_, rest := cutText(line[:min(len(line), longest)], `{"timestamp":"`)
	if digits, found := bytes.CutPrefix(rest, []byte(`,"ordinal":`)); found {
		end := max(0, bytes.IndexByte(digits, ','))
		o.ordinal, _ = strconv.Atoi(string(digits[:end]))
		rest = digits[end:]
	}
	o.kind, rest = cutText(rest, `,"type":"`)
	o.payload, rest = cutText(rest, `,"payload":{"type":"`)
	if isOneOf(o.payload, "item_completed") {
		_, item, _ := bytes.Cut(rest, []byte(`"item":`))
		o.payload, _ = cutText(item, `{"type":"`)
	}
	return o, o.kind != nil && (o.payload != nil || !isOneOf(o.kind, "event_msg", "response_item"))
}

// lineStart shows that a line was cut short, and that the next was written behind it.
var lineStart = lines.NewNeedle(`{"timestamp":"`)

// isPassedOver reports whether a whole line holds only what no row comes from. Such lines are a third of a rollout.
func isPassedOver(line []byte) bool {
	o, isUsual := usualOpening(line)
	switch {
	case !isUsual:
		return false
	case isOneOf(o.kind, "world_state", "token_usage_record"):
	case !isOneOf(o.kind, "event_msg"):
		return false
	case !isOneOf(o.payload, "AgentMessage", "Reasoning", "agent_message", "agent_reasoning", "task_complete", "thread_settings_applied", "mcp_tool_call_end", "McpToolCall"):
		return false
	}
	return bytes.HasSuffix(line, []byte("}\n")) && !lineStart.IsIn(line[1:])
}

func decodeOpening(line []byte) (o opening) {
	c := cursorAt(bytes.TrimPrefix(line, lines.ByteOrderMark))
	for name := range c.Members() {
		switch string(name) {
		case "ordinal":
			o.ordinal = c.Count()
		case "type":
			o.kind = []byte(c.Text())
		case "payload":
			p := eventIn(c.Raw())
			o.payload = []byte(p.event().kind)
		}
	}
	return o
}

// MayCompact implements row.Shortcuts.
func (Client) MayCompact(line []byte) bool {
	o := openingOf(line)
	return isOneOf(o.kind, "compacted") || isOneOf(o.payload, "thread_rolled_back")
}

// MayDescribe implements row.Shortcuts.
func (Client) MayDescribe(line []byte) bool { return isOneOf(openingOf(line).kind, "turn_context") }

func (o opening) isUsers() bool {
	return isOneOf(o.payload, "user_message", "UserMessage", "entered_review_mode", "EnteredReviewMode")
}

// Outline implements row.Shortcuts. It leaves out the events that repeat an item, and the messages that a compaction repeats.
func (Client) Outline(line []byte) row.Outline {
	switch o := openingOf(line); {
	case isOneOf(o.kind, "compacted"):
		summary, _, _ := bytes.Cut(line, []byte(`","replacement_history":`))
		return row.Outline{Shown: summary}
	case o.isUsers(), isOneOf(o.kind, "response_item") && !isOneOf(o.payload, "additional_tools"):
		return row.Outline{Shown: line}
	}
	return row.Outline{}
}

// Author implements row.Shortcuts.
func (Client) Author(outline row.Outline) row.Author {
	switch o := openingOf(outline.Shown); {
	case o.isUsers(), isOneOf(o.payload, "function_call_output") && bytes.Contains(outline.Shown, []byte(`"{\"answers\"`)):
		return row.ByUser
	case bytes.HasSuffix(o.payload, []byte("_call")), bytes.HasSuffix(o.payload, []byte("_output")):
		return row.ByTool
	}
	return row.ByModel
}

// MayCall implements row.Shortcuts.
func (Client) MayCall(outline row.Outline) (id string, may bool) {
	if !bytes.HasSuffix(openingOf(outline.Shown).payload, []byte("_call")) {
		return "", false
	}
	_, rest, _ := bytes.Cut(outline.Shown, []byte(`"call_id":`))
	spelled, _ := cutText(rest, `"`)
	return string(spelled), true
}

// MayAnswer implements row.Shortcuts.
func (Client) MayAnswer(outline row.Outline, callID string) bool {
	return bytes.HasSuffix(openingOf(outline.Shown).payload, []byte("_output")) && bytes.Contains(outline.Shown, []byte(callID+`"`))
}
