package transcript

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// record is what one line says, with no reference to the line's bytes.
type record struct {
	kind       string
	offset     int64
	uuid       string
	copyOf     string
	fromMod    bool // a mod made it at a compaction
	endsTurn   bool // bookkeeping that can be written late, on a parent that is out of date
	parent     string
	root       bool // the parent is null, not merely absent
	sidechain  bool
	time       time.Time
	cwd        string
	version    string
	forkedFrom string
	turnID     string // of the prompt that the record belongs to
	title      title
	model      string // as the user chose it, which may end in "[1m]"
	call       call
	rows       []*Row
	results    []result
	boundary   *Compaction
	ids        *arena
	cleared    []string
	queued     *queueOperation
	text       textHash // of a user record or a queued prompt
}

// holds reports whether the record has a row of a kind. As a prompt counts
// what asks the model for a reply, so not an answer or a local command.
func (r *record) holds(kind Kind) bool {
	return slices.ContainsFunc(r.rows, func(row *Row) bool {
		if kind == Prompt {
			return row.opensTurn
		}
		return row.Kind == kind
	})
}

type result struct {
	callID     string
	at         span
	estimate   int32
	failed     bool
	sideFile   bool
	unfinished bool
}

// fields holds the members of a line that only matter for building its rows.
type fields struct {
	subtype      string
	role         string
	origin       string
	promptSource string
	operation    string
	reason       string
	queued       located
	display      located // the client's own copy of a tool's result
	plan         bool
	scheduled    bool
	meta         bool
	summary      bool
	apiError     bool
	content      []block
	contentAt    span
	attachment   attachment
	compaction   Compaction
}

var byteOrderMark = []byte("\ufeff")

// decode reads the line at offset. It reports false for a damaged one.
func (c *cursor) decode(line []byte, offset int64) (record, bool) {
	text := bytes.TrimPrefix(line, byteOrderMark)
	c.reset(text, offset+int64(len(line)-len(text)))
	if c.peek() != '{' {
		return record{}, false
	}
	r := record{offset: offset, ids: &c.ids}
	var f fields
	for name := range c.members() {
		c.readMember(name, &r, &f)
	}
	if !c.finished() {
		return record{}, false
	}
	if r.kind != "user" && r.kind != "assistant" && f.role != "" && strings.EqualFold(strings.Trim(width.Fold.String(r.kind), " ."), f.role) {
		return record{}, false // not a new type of record, but a turn whose type was mangled
	}
	if r.uuid == "" && f.content != nil && (r.kind == "user" || r.kind == "assistant") {
		r.uuid = "at-" + strconv.FormatInt(offset, 10)
	}
	c.lastUUID = cmp.Or(r.uuid, c.lastUUID)
	r.interpret(&f)
	return r, true
}

func (c *cursor) readMember(name []byte, r *record, f *fields) {
	switch string(name) {
	case "type":
		r.kind = c.word()
	case "uuid":
		r.uuid = c.ids.keep(stringBytes(c.raw()))
	case "parentUuid":
		r.root = c.peek() == 'n'
		r.parent = c.textOr(c.lastUUID)
	case "copyOf":
		r.copyOf = c.text()
	case "rowSource":
		r.fromMod = c.word() == "hook"
	case "promptId":
		c.lastTurn = c.textOr(c.lastTurn)
		r.turnID = c.lastTurn
	case "isSidechain":
		r.sidechain = c.flag()
	case "timestamp":
		_ = r.time.UnmarshalText(stringBytes(c.raw())) // a row without a time is still a row
	case "cwd":
		r.cwd = c.word()
	case "version":
		r.version = c.word()
	case "forkedFrom":
		r.forkedFrom = c.field("sessionId")
	case "customTitle":
		r.title = title{text: labelOf(c.text()), rank: titleCustom}
	case "aiTitle":
		r.title = title{text: labelOf(c.text()), rank: titleGenerated}
	case "summary":
		r.title = title{text: labelOf(c.text()), rank: titleFromSummary}
	case "message":
		c.readMessage(&r.call, f)
	case "microcompactMetadata":
		for name := range c.members() {
			if string(name) == "compactedToolIds" {
				r.cleared = c.texts()
			}
		}
	default:
		c.readField(name, f)
	}
}

func (c *cursor) readField(name []byte, f *fields) {
	switch string(name) {
	case "subtype":
		f.subtype = c.word()
	case "promptSource":
		f.promptSource = c.word()
	case "scheduledTaskId":
		f.scheduled = c.text() != ""
	case "planContent":
		f.plan = c.text() != ""
	case "operation":
		f.operation = c.word()
	case "reason":
		f.reason = c.word()
	case "content":
		f.queued = c.located()
	case "toolUseResult":
		f.display = c.located()
	case "origin":
		f.origin = c.field("kind")
	case "isMeta":
		f.meta = c.flag()
	case "isCompactSummary":
		f.summary = c.flag()
	case "isApiErrorMessage":
		f.apiError = c.flag()
	case "attachment":
		c.readAttachment(&f.attachment)
	case "rendered":
		f.attachment.rendered = c.located()
	case "compactMetadata":
		c.readCompaction(&f.compaction)
	}
}

func (c *cursor) readMessage(call *call, f *fields) {
	for name := range c.members() {
		switch string(name) {
		case "id":
			call.id = c.hash()
		case "role":
			f.role = c.word()
		case "model":
			call.model = c.word()
		case "content":
			f.contentAt = c.locate(func() { f.content = c.readContent() })
		case "usage":
			call.usage, _ = c.readUsage()
		}
	}
}

func (r *record) interpret(f *fields) {
	if r.kind != "summary" && r.title.rank == titleFromSummary {
		r.title = title{}
	}
	if r.kind != "assistant" || f.apiError || r.call.model == "<synthetic>" {
		r.call = call{}
	}
	switch r.kind {
	case "user":
		r.addUserRows(f)
	case "assistant":
		r.addAssistantRows(f)
	case "attachment":
		r.addAttachmentRow(&f.attachment)
	case "queue-operation":
		r.readQueueOperation(f)
	case "system":
		r.endsTurn = f.subtype == "api_error" || f.subtype == "stop_hook_summary" || f.subtype == "turn_duration"
		if f.subtype == "compact_boundary" {
			boundary := f.compaction
			boundary.Time = r.time
			r.boundary = &boundary
		}
	}
}
