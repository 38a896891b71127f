package transcript

import (
	"cmp"
	"slices"
	"strings"

	"clamp/transcript/plain"
)

// attachment is context that the client adds between messages.
type attachment struct {
	kind     string
	path     string
	mode     string
	origin   string
	model    string
	meta     bool
	whole    located
	content  located
	rendered located // the text as sent; only newer clients record it
}

type located struct {
	raw []byte
	at  span
}

func (c *cursor) located() (l located) {
	l.at = c.locate(func() { l.raw = c.raw() })
	return l
}

func (l located) blocks() []block { return new(cursor).reset(l.raw, l.at.offset).readContent() }

func (l located) words() string { return strings.Join(newCursor(l.raw).flatten(), "\n") }

func (c *cursor) readAttachment(a *attachment) {
	a.whole.at = c.locate(func() {
		for name := range c.members() {
			switch string(name) {
			case "type":
				a.kind = c.text()
			case "filename":
				a.path = c.text()
			case "commandMode":
				a.mode = c.text()
			case "origin":
				a.origin = c.field("kind")
			case "isMeta":
				a.meta = c.flag()
			case "identity":
				a.model = c.field("modelId")
			case "content", "prompt", "text":
				a.content = c.located()
			}
		}
	})
	start := a.whole.at.offset - c.base
	a.whole.raw = c.data[start : start+int64(a.whole.at.length)]
}

// unsent attachments are bookkeeping, or messages for the user alone.
var unsent = []string{
	"prompt_snapshot", "session_context", "command_permissions", "structured_output",
	"hook_system_message", "hook_cancelled", "hook_non_blocking_error", "hook_permission_decision",
}

func (r *record) addAttachmentRow(a *attachment) {
	r.model = a.model
	if a.rendered.raw == nil && slices.Contains(unsent, a.kind) {
		return
	}
	if a.kind == "queued_command" {
		r.addQueuedRows(a)
		return
	}
	body := a.content
	switch {
	case body.raw == nil && a.rendered.raw != nil:
		body = a.rendered
	case body.raw == nil:
		body = a.whole
	}
	text := body.words()
	if text == "" {
		return
	}
	row := Row{Kind: Context, Source: sourceSystem, flat: true, own: body.at}
	row.ownEstimate = int32(Estimate(cmp.Or(a.rendered.words(), text)))
	row.Label = labelOf(strings.ReplaceAll(a.kind, "_", " ") + " " + a.path)
	switch {
	case strings.HasPrefix(a.kind, "hook_"), a.kind == "plugin_note":
		row.Source = sourceHook
		row.Label = labelOf(text)
	case a.kind == "file":
		row.Source = sourceFile
		row.Label = labelOf(a.path)
		row.details = &details{subject: plain.Text(a.path)}
	}
	r.add(0, row)
}

// addQueuedRows reads a prompt typed during a tool call, which never becomes a user record.
func (r *record) addQueuedRows(a *attachment) {
	notPrompt := a.mode != "" && a.mode != "prompt"
	r.addUserRows(&fields{origin: a.origin, meta: a.meta || notPrompt, content: a.content.blocks(), contentAt: a.content.at})
}
