package claude

import (
	"cmp"
	"slices"
	"strings"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// attachment is context that the client adds between messages.
type attachment struct {
	kind     string
	path     string
	subject  string // the file of a folder's CLAUDE.md, or the id of a job that runs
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
	at  lines.Span
}

func (c *cursor) located() (l located) {
	l.at = c.Locate(func() { l.raw = c.Raw() })
	return l
}

func (l located) blocks() []block { return new(cursor).reset(l.raw, l.at.Offset).readContent() }

func (l located) words() string { return strings.Join(newCursor(l.raw).flatten(), "\n") }

func (c *cursor) readAttachment(a *attachment) {
	status := ""
	a.whole.at = c.Locate(func() {
		for name := range c.Members() {
			switch string(name) {
			case "type":
				a.kind = c.Text()
			case "filename":
				a.path = c.Text()
			case "path", "taskId":
				a.subject = c.Text()
			case "status":
				status = c.Word()
			case "commandMode":
				a.mode = c.Text()
			case "origin":
				a.origin = c.Field("kind")
			case "isMeta":
				a.meta = c.Flag()
			case "identity":
				a.model = c.Field("modelId")
			case "content", "prompt", "text":
				a.content = c.located()
			}
		}
	})
	a.whole.raw = c.At(a.whole.at)
	if a.kind != "nested_memory" && status != "running" {
		a.subject = ""
	}
}

// unsent attachments are bookkeeping, or messages for the user alone.
var unsent = []string{
	"prompt_snapshot", "session_context", "command_permissions", "structured_output",
	"hook_system_message", "hook_cancelled", "hook_non_blocking_error", "hook_permission_decision",
}

func (rec *record) addAttachmentRow(a *attachment) {
	rec.Model = a.model
	if a.rendered.raw == nil && slices.Contains(unsent, a.kind) {
		return
	}
	if a.kind == "queued_command" {
		rec.addQueuedRows(a)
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
	draft := row.Draft{Kind: row.Context, Source: row.SourceSystem, Flat: true, Own: body.at}
	draft.Estimate = int32(row.Estimate(cmp.Or(a.rendered.words(), text)))
	draft.Label = row.LabelOf(strings.ReplaceAll(a.kind, "_", " ") + " " + a.path)
	switch {
	case strings.HasPrefix(a.kind, "hook_"), a.kind == "plugin_note":
		draft.Source = row.SourceHook
		draft.Label = row.LabelOf(text)
	case a.kind == "file":
		draft.Source = row.SourceFile
		draft.Label = row.LabelOf(a.path)
		draft.Details = &row.Details{Subject: plain.Text(a.path)}
	case a.subject != "":
		draft.Details = &row.Details{Subject: plain.Text(a.subject)}
	}
	rec.Add(0, draft)
}

// addQueuedRows reads a prompt typed during a tool call, which never becomes a user record.
func (rec *record) addQueuedRows(a *attachment) {
	notPrompt := a.mode != "" && a.mode != "prompt"
	rec.addUserRows(&fields{origin: a.origin, meta: a.meta || notPrompt, content: a.content.blocks(), contentAt: a.content.at})
}
