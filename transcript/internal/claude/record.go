package claude

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// record is a line that is being decoded.
type record struct {
	row.Record
	kind string
}

// fields holds the members of a line that only matter for building its rows.
type fields struct {
	subtype      string
	role         string
	origin       string
	originName   string // of a plugin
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
	contentAt    lines.Span
	attachment   attachment
	compaction   row.Boundary
}

// Decode implements row.Client.
func (Client) Decode(line []byte, offset int64) (row.Record, bool) {
	c := lineCursors.Get().(*cursor)
	rec, whole := c.decode(line, offset)
	lineCursors.Put(c.reset(nil, 0))
	return rec.Record, whole
}

func (c *cursor) decode(line []byte, offset int64) (record, bool) {
	text := bytes.TrimPrefix(line, lines.ByteOrderMark)
	c.reset(text, offset+int64(len(line)-len(text)))
	if c.Peek() != '{' {
		return record{}, false
	}
	rec := record{Record: row.Record{Offset: offset, IDs: &c.ids}}
	var f fields
	for name := range c.Members() {
		c.readMember(name, &rec, &f)
	}
	if !c.Finished() {
		return record{}, false
	}
	if rec.kind != "user" && rec.kind != "assistant" && f.role != "" && strings.EqualFold(strings.Trim(width.Fold.String(rec.kind), " ."), f.role) {
		return record{}, false // not a new type of record, but a turn whose type was mangled
	}
	if rec.UUID == "" && f.content != nil && (rec.kind == "user" || rec.kind == "assistant") {
		rec.UUID = "at-" + strconv.FormatInt(offset, 10)
	}
	c.last.uuid = cmp.Or(rec.UUID, c.last.uuid)
	rec.interpret(&f)
	return rec, true
}

func (c *cursor) readMember(name []byte, rec *record, f *fields) {
	switch string(name) {
	case "type":
		rec.kind = c.Word()
	case "uuid":
		rec.UUID = c.ids.Keep(jsonscan.StringBytes(c.Raw()))
	case "parentUuid":
		rec.Root = c.Peek() == 'n'
		rec.Parent = c.TextOr(c.last.uuid)
	case "copyOf":
		rec.CopyOf = c.Text()
	case "rowSource":
		rec.FromMod = c.Word() == "hook"
	case "promptId":
		rec.TurnID = c.textLike(&c.last.turn)
	case "sessionId":
		rec.Session = c.textLike(&c.last.session)
	case "gitBranch":
		rec.Branch = c.textLike(&c.last.branch)
	case "isSidechain":
		rec.Sidechain = c.Flag()
	case "timestamp":
		_ = rec.Time.UnmarshalText(jsonscan.StringBytes(c.Raw())) // a row without a time is still a row
	case "cwd":
		rec.Cwd = c.textLike(&c.last.cwd)
	case "version":
		rec.Version = c.textLike(&c.last.version)
	case "forkedFrom":
		rec.ForkedFrom = c.Field("sessionId")
	case "customTitle":
		rec.Title = row.Title{Text: row.LabelOf(c.Text()), Rank: row.TitleCustom}
	case "aiTitle":
		rec.Title = row.Title{Text: row.LabelOf(c.Text()), Rank: row.TitleGenerated}
	case "summary":
		rec.Title = row.Title{Text: row.LabelOf(c.Text()), Rank: row.TitleFromSummary}
	case "message":
		c.readMessage(&rec.Request, f)
	case "microcompactMetadata":
		for name := range c.Members() {
			if string(name) == "compactedToolIds" {
				rec.Cleared = c.Texts()
			}
		}
	default:
		c.readField(name, f)
	}
}

func (c *cursor) readField(name []byte, f *fields) {
	switch string(name) {
	case "subtype":
		f.subtype = c.Word()
	case "promptSource":
		f.promptSource = c.Word()
	case "scheduledTaskId":
		f.scheduled = c.Text() != ""
	case "planContent":
		f.plan = c.Text() != ""
	case "operation":
		f.operation = c.Word()
	case "reason":
		f.reason = c.Word()
	case "content":
		f.queued = c.located()
	case "toolUseResult":
		f.display = c.located()
	case "origin":
		c.readOrigin(f)
	case "isMeta":
		f.meta = c.Flag()
	case "isCompactSummary":
		f.summary = c.Flag()
	case "isApiErrorMessage":
		f.apiError = c.Flag()
	case "attachment":
		c.readAttachment(&f.attachment)
	case "rendered":
		f.attachment.rendered = c.located()
	case "compactMetadata":
		c.readCompaction(&f.compaction)
	}
}

func (c *cursor) readOrigin(f *fields) {
	for name := range c.Members() {
		switch string(name) {
		case "kind":
			f.origin = c.Word()
		case "name":
			f.originName = c.Word()
		}
	}
}

func (c *cursor) readMessage(request *row.Request, f *fields) {
	for name := range c.Members() {
		switch string(name) {
		case "id":
			request.ID = row.HashOf(string(jsonscan.StringBytes(c.Raw())))
		case "role":
			f.role = c.Word()
		case "model":
			request.Model = c.Word()
		case "content":
			f.contentAt = c.Locate(func() { f.content = c.readContent() })
		case "usage":
			request.Usage, _ = c.readUsage()
		}
	}
}

// syntheticModel stands for the model in a reply that none wrote.
const syntheticModel = "<synthetic>"

func (rec *record) interpret(f *fields) {
	rec.Restates = rec.restatedRow(f)
	if rec.Restates != "" {
		rec.FromMod = false // it is read as what it stands for
	}
	if rec.Restates != "" || rec.isCopiedByMod(f) {
		f.origin = ""
	}
	if rec.kind != "summary" && rec.Title.Rank == row.TitleFromSummary {
		rec.Title = row.Title{}
	}
	if rec.kind != "assistant" || f.apiError || rec.Request.Model == syntheticModel {
		rec.Request = row.Request{}
	}
	if rec.Request.Output > 0 && !countsOutput(rec.Version) {
		rec.Request.Output = 0
	}
	rec.Known = rec.kind != "" && (rec.UUID != "" || slices.Contains(preludeKinds, rec.kind))
	switch rec.kind {
	case "user":
		rec.Role = row.UserRole
		rec.addUserRows(f)
	case "assistant":
		rec.Role = row.ModelRole
		rec.addAssistantRows(f)
	case "attachment":
		rec.Role = row.Attachment
		rec.addAttachmentRow(&f.attachment)
	case "queue-operation":
		rec.readQueueOperation(f)
	case "system":
		rec.Late = f.subtype == "api_error" || f.subtype == "stop_hook_summary" || f.subtype == "turn_duration"
		rec.WasIdle = f.subtype == "informational" && strings.HasPrefix(jsonscan.Unquote(f.queued.raw), "Compacted while idle")
		if f.subtype == "compact_boundary" {
			rec.Boundary = new(f.compaction)
		}
	}
	if rec.Restates != "" && len(rec.Rows) == 1 {
		rec.Rows[0].ID = rec.Restates
	}
}

// preludeKinds are the records that a session may hold before its first turn.
var preludeKinds = []string{
	"summary", "ai-title", "custom-title", "mode", "permission-mode", "queue-operation", "file-history-snapshot", "last-prompt",
}

// countsOutput is false for the versions that often record a placeholder for a reply's size.
func countsOutput(version string) bool { return !Older(version, "2.1.92") }

// readUsage prefers the last ordinary pass, since the top level adds all passes up.
func (c *cursor) readUsage() (used row.Usage, kind string) {
	var total, lastPass row.Usage
	for name := range c.Members() {
		switch string(name) {
		case "type":
			kind = c.Word()
		case "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens":
			total.Context = int32(min(int(total.Context)+c.Count(), math.MaxInt32))
		case "output_tokens":
			total.Output = int32(c.Count())
		case "iterations":
			for range c.Items() {
				if pass, kind := c.readUsage(); kind == "message" && pass.Context > 0 {
					lastPass = pass
				}
			}
		}
	}
	return cmp.Or(lastPass, total), kind
}

func (c *cursor) readCompaction(k *row.Boundary) {
	for name := range c.Members() {
		switch string(name) {
		case "trigger":
			k.Auto = c.Text() == "auto"
		case "preTokens":
			k.Before = c.Count()
		case "preservedMessages", "preservedSegment":
			for name := range c.Members() {
				switch string(name) {
				case "anchorUuid":
					k.Anchor = c.Text()
				case "uuids":
					k.Kept = c.Texts()
				case "headUuid":
					k.KeptHead = c.Text()
				case "tailUuid":
					k.KeptTail = c.Text()
				}
			}
		}
	}
}
