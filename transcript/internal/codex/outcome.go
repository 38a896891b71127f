package codex

import (
	"bytes"
	"strconv"
	"strings"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// returned notes a call's output.
type returned struct{ hasExitCode bool }

func (returned) IsNote() {}

var (
	stopOpenings    = []string{"aborted", "Script terminated", "exec command rejected by user", "patch rejected by user", "rejected by user"}
	failureOpenings = []string{"Script failed", "apply_patch verification failed", "failed to parse", "exec_command failed", "write_stdin failed", "unsupported call", "patch rejected", "failed in sandbox", "execution error"}
	runningMarks    = []string{"Script running with cell ID", "\nProcess running with session ID"}
	// exitMarks come before a command's exit code, in the forms of the different tools.
	exitMarks = []string{"Exit code:", "\nProcess exited with code", `"exit_code":`}
)

const scriptDone = `"Script completed`

func printsResult(parts []part) bool {
	return len(parts) == 2 && bytes.HasPrefix(parts[1].text.raw, []byte(`"{`))
}

// statusLines is where an output says how its call ended: the client's heading, and after
// that of a script, the start of a result that it has printed whole.
func statusLines(parts []part) string {
	const units, oldEnding = 24, 120
	if len(parts) == 0 {
		return ""
	}
	raw := parts[0].text.raw
	if bytes.HasPrefix(raw, []byte(`"{\"output\"`)) {
		// Old versions wrap the output in JSON, with the exit code behind it.
		_, metadata, _ := bytes.Cut(raw[max(0, len(raw)-oldEnding):], []byte(`\"metadata\"`))
		return strings.ReplaceAll(string(metadata), `\`, "")
	}
	if isOneOf(raw[:min(len(raw), len(scriptDone))], scriptDone) && !printsResult(parts) {
		return "" // the usual output, which tells nothing
	}
	heading, _, _ := strings.Cut(jsonscan.Opening(raw, units), "\nOutput:")
	if printsResult(parts) {
		heading += jsonscan.Opening(parts[1].text.raw, units)
	}
	return heading
}

func (rec *record) readOutput(p *payload) {
	parts := rec.outputs
	status := statusLines(parts)
	result := row.Result{CallID: p.id.text(), At: p.output.at, Estimate: row.ResultTokens + tokensIn(parts, row.ResultBytesPerToken)}
	if !p.output.exists() {
		result.At = p.whole
	}
	var note returned
	for _, mark := range exitMarks {
		if _, code, found := strings.Cut(status, mark); found && !note.hasExitCode {
			note.hasExitCode = true
			result.Failed = !strings.HasPrefix(strings.TrimSpace(code), "0")
		}
	}
	result.Failed = result.Failed || row.HasAnyPrefix(status, failureOpenings) || row.HasAnyPrefix(status, stopOpenings)
	for _, mark := range runningMarks {
		result.Unfinished = result.Unfinished || strings.Contains(status, mark)
	}
	rec.link(row.UserRole)
	rec.Note = note
	rec.Results = []row.Result{result}
	if strings.HasPrefix(status, `{"answers"`) {
		rec.addAnswers(p.output, result.CallID)
	}
}

// ended notes the event that tells how a command or an edit ended.
type ended struct {
	callID  string
	command string
	isEdit  bool
	failed  bool
	at      lines.Span
	files   []string
	tokens  int32 // of its output
}

func (ended) IsNote() {}

// scriptPrefix starts the id of what a script has called.
const scriptPrefix = "exec-"

func (p *payload) hasFailed() bool {
	code, _ := strconv.ParseFloat(strings.Trim(string(p.exitCode.raw), `"`), 64) // an edit has none
	return code != 0 || string(p.status.raw) == "false" || p.status.is("failed") || p.status.is("declined")
}

// readCommandEvent passes over the user's own "!" command, which has a message too.
func (rec *record) readCommandEvent(p *payload) {
	if p.detail.is("user_shell") {
		return
	}
	note := ended{callID: p.id.text(), command: readCommand(rec.enter(p.command)), failed: p.hasFailed(), at: p.whole}
	note.tokens = row.ResultTokens + row.TokensIn(len(p.output.raw), row.ResultBytesPerToken)
	rec.link(row.Attachment)
	rec.Note = note
}

func (rec *record) readEditEvent(p *payload) {
	note := ended{callID: p.id.text(), isEdit: true, failed: p.hasFailed(), at: p.whole}
	note.files = filesOf(readChanges(rec.enter(p.changes)))
	note.tokens = row.ResultTokens
	rec.link(row.Attachment)
	rec.Note = note
}

// draft is the row of an event that no call's row stands for.
func (e ended) draft() row.Draft {
	a := commandAction(e.command)
	if e.isEdit {
		a = editAction(e.files)
	}
	draft := a.draft()
	draft.ToolUseID = e.callID
	draft.Own = e.at
	draft.Details.Event = e.at
	draft.Details.Result = e.at
	draft.Details.ResultEstimate = e.tokens
	return draft
}

// change is what an edit did to one file.
type change struct {
	path    string
	movedTo string
	kind    string
	text    []byte // a JSON string: the diff, or all that was added or deleted
}

func readChanges(c *jsonscan.Cursor) (changes []change) {
	for path := range c.Members() {
		one := change{path: string(path)}
		for name := range c.Members() {
			switch string(name) {
			case "type":
				one.kind = c.Text()
			case "move_path":
				one.movedTo = c.Text()
			case "unified_diff", "content":
				one.text = c.Raw()
			}
		}
		changes = append(changes, one)
	}
	return changes
}

func filesOf(changes []change) (files []string) {
	for _, one := range changes {
		files = append(files, one.path)
		if one.movedTo != "" {
			files = append(files, one.movedTo)
		}
	}
	return files
}
