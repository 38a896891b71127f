package codex

import (
	"cmp"
	"slices"
	"strings"

	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// sequence adds to each record what only the records before it tell.
type sequence struct {
	isSubagent bool
	firstOwn   int64 // the records before it are a copy of the parent's

	newest   string    // the last record of the conversation
	messages []message // those that the model has
	turns    []turn
	calls    []*call // the latest

	request row.TextHash // the one whose reply is being read
	usage   row.Usage    // of the one before
	earlier row.Usage    // and of the one before that
	window  int

	plan       *row.Row // proposed, and not yet answered
	isPlanning bool
	inReview   bool
	wasAsked   bool // this turn has a prompt
}

// message is a record that a compaction can keep.
type message struct {
	said
	uuid  string
	reply *row.Row
}

// turn is what a rollback needs to take back a prompt, with all that followed.
type turn struct {
	before   string // the record that it follows
	messages []message
}

// call is one that may yet get an event or an output.
type call struct {
	called
	row      *row.Row
	hasEvent bool
	shared   int32 // tokens of a script's output that the rows of its events stand for
}

// Sequence implements row.Extras.
func (c Client) Sequence(path string) func(*row.Record) {
	s := &sequence{isSubagent: c.IsSubagent(path), request: 1}
	if !s.isSubagent {
		return s.follow
	}
	if file, err := c.Open(path); err == nil {
		defer file.Close()
		s.firstOwn = file.Start
	}
	return s.follow
}

func (s *sequence) follow(rec *row.Record) {
	// Of its parent's records, a subagent is shown only with the hooks' text, which it need not be given again.
	if rec.Offset > 0 && rec.Offset < s.firstOwn && !slices.ContainsFunc(rec.Rows, (*row.Row).FromHook) {
		*rec = row.Record{}
	}
	s.window = cmp.Or(rec.Window, s.window)
	s.numberRequest(rec)
	switch note := rec.Note.(type) {
	case said:
		s.noteMessage(rec, note)
	case called:
		s.noteCall(rec.Rows[0], note)
	case ended:
		s.noteEvent(rec, note)
	case returned:
		s.noteOutput(rec, note)
	case compacted:
		s.noteCompaction(rec, note)
	case rolledBack:
		s.rollBack(rec, note.turns)
	case turnStarted:
		s.isPlanning = note.isPlanning
		s.wasAsked = false
	case reviewBegan:
		s.inReview = true
	case reviewEnded:
		s.inReview = false
	}
	s.newest = cmp.Or(rec.UUID, s.newest)
}

// numberRequest ties the lines of a reply to the usage that is written after them. The client often repeats that.
func (s *sequence) numberRequest(rec *row.Record) {
	switch usage := rec.Request.Usage; {
	case rec.Role != row.ModelRole:
	case usage.Context == 0:
		rec.Request.ID = s.request
	case usage == s.usage:
		unlink(rec)
	default:
		rec.Request.ID = s.request
		s.earlier = s.usage
		s.usage = usage
		s.request++
	}
}

// unlink takes a record out of the conversation.
func unlink(rec *row.Record) { *rec = row.Record{Offset: rec.Offset, Known: true, Window: rec.Window} }

func (s *sequence) noteMessage(rec *row.Record, note said) {
	if note.isUsers && s.inReview {
		unlink(rec)
		return
	}
	added := message{said: note, uuid: rec.UUID}
	for _, r := range rec.Rows {
		switch {
		case isProposal(r):
			s.closePlan(row.Result{Failed: true})
			s.plan = r
		case r.Kind == row.Reply:
			added.reply = r
		case r.Kind == row.Prompt && s.isSubagent:
			row.MarkAsModels(r)
		case r.Kind == row.Prompt && !s.isPlanning && r.Label == planApproval:
			s.closePlan(row.Result{})
		case r.Kind == row.Prompt && !s.isPlanning:
			s.plan = nil
		}
	}
	if note.isUsers {
		s.turns = append(s.turns, turn{before: s.newest, messages: s.messages})
		s.wasAsked = true
	}
	s.messages = append(s.messages, added)
}

// planApproval is what the client sends for the user who accepts a plan. After any other message, the plan's fate is unknown.
const planApproval = "Implement the plan."

func (s *sequence) closePlan(result row.Result) {
	if s.plan != nil {
		result.At = row.Own(s.plan)
		row.Rename(s.plan, row.Tool, row.ToolPlan)
		row.SetResult(s.plan, result)
		s.plan = nil
	}
}

func (s *sequence) noteCall(r *row.Row, note called) {
	const mostCalls = 64
	s.calls = append(s.calls[max(0, len(s.calls)-mostCalls):], &call{called: note, row: r})
}

func (s *sequence) latestCall(matches func(*call) bool) *call {
	for _, c := range slices.Backward(s.calls) {
		if matches(c) {
			return c
		}
	}
	return nil
}

// isToldBy reports whether an event is all that a call did. A script's events do not name it.
func (c *call) isToldBy(event ended) bool {
	switch {
	case !c.isScript:
		return c.row.ToolUseID == event.callID
	case c.hasEvent, c.row.Answered() && !c.row.Unfinished():
		return false
	case event.isEdit:
		return c.row.Source == toolEdit
	}
	return c.command != "" && c.command == event.command
}

// noteEvent joins an event to its call's row. One of several calls in a script keeps a row of its own.
func (s *sequence) noteEvent(rec *row.Record, event ended) {
	if c := s.latestCall(func(c *call) bool { return c.isToldBy(event) }); c != nil {
		// A patch that a shell applies has two events, and only one names the files.
		if event.isEdit || !c.hasEvent {
			row.SetEvent(c.row, event.at, event.failed)
		}
		c.hasEvent = true
		if event.isEdit && (c.row.Source != toolEdit || c.row.Label == toolEdit) {
			row.Rename(c.row, row.Tool, toolEdit)
			c.row.Label = event.draft().Label
		}
		unlink(rec)
		return
	}
	if !event.isEdit && !strings.HasPrefix(event.callID, scriptPrefix) {
		unlink(rec) // its call lies before the part that is read
		return
	}
	rec.IDs = nil // the arena is the decoder's, which has gone on to other lines
	rec.Add(0, event.draft()).Failed = event.failed
	if script := s.latestCall(func(c *call) bool { return c.isScript && !c.row.Answered() }); script != nil {
		script.shared += event.tokens
		if script.row.Source == toolShell && script.command == "" {
			row.Rename(script.row, row.Tool, toolScript)
		}
	}
}

func (s *sequence) noteOutput(rec *row.Record, note returned) {
	result := &rec.Results[0]
	c := s.latestCall(func(c *call) bool { return c.row.ToolUseID == result.CallID })
	if c == nil {
		return
	}
	result.Estimate = max(row.ResultTokens, result.Estimate-c.shared)
	switch {
	case c.hasEvent:
		result.Failed = c.row.Failed
		result.Unfinished = false
	case c.isScript && c.row.Source == toolShell && !note.hasExitCode && !result.Failed:
		result.Unfinished = true // the script may well have hidden a failure
	}
	for _, answer := range rec.Rows {
		response := row.DetailsOf(answer).Response
		response.Question = cmp.Or(plain.Line(c.questions[response.Question]), response.Question)
	}
}

// noteCompaction matches the kept texts from the newest message on, so that a repeated one counts once for each copy.
func (s *sequence) noteCompaction(rec *row.Record, note compacted) {
	var kept []message
	last := s.usage
	for i, m := range slices.Backward(s.messages) {
		switch {
		case i == len(s.messages)-1 && m.reply != nil && m.reply.Label == note.summary:
			row.Rename(m.reply, row.Context, row.SourceSystem) // it answers the client, and not the user
			last = cmp.Or(s.earlier, s.usage)
		case note.kept[m.text] > 0:
			note.kept[m.text]--
			kept = append(kept, m)
		case note.kept == nil && m.isUsers:
			kept = append(kept, m)
		}
	}
	slices.Reverse(kept)
	s.messages = kept
	for _, m := range kept {
		rec.Boundary.Kept = append(rec.Boundary.Kept, m.uuid)
	}
	// The record does not say who asked. /compact runs in a turn of its own, at any size.
	rec.Boundary.Before = int(last.Context + last.Output)
	rec.Boundary.Auto = s.wasAsked || (s.window > 0 && rec.Boundary.Before >= compactsAt(s.window))
	s.usage = row.Usage{}
	s.request++
}

// rollBack makes the record follow the one before the oldest turn that it takes back.
func (s *sequence) rollBack(rec *row.Record, turns int) {
	turns = min(turns, len(s.turns))
	if turns == 0 {
		unlink(rec)
		return
	}
	first := s.turns[len(s.turns)-turns]
	s.turns = s.turns[:len(s.turns)-turns]
	s.messages = slices.Clip(first.messages)
	s.plan = nil
	rec.Parent = first.before
	rec.Root = first.before == ""
	// The client goes by its last count until the next request.
	rec.Request = row.Request{ID: s.request + 1, Usage: s.usage}
	s.request += 2
}
