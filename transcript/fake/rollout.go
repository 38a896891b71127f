package fake

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// Rollout writes one session as Codex does.
type Rollout struct {
	Err error // the first failure to write

	out     io.Writer
	cwd     string
	time    time.Time
	ordinal int
	tokens  int
	said    []string // the user's messages, as items
}

// RolloutPath is where Codex, given its folder, keeps a session that starts at a time.
func RolloutPath(codexDir, id string, start time.Time) string {
	name := "rollout-" + start.Format("2006-01-02T15-04-05-") + id + ".jsonl"
	return filepath.Join(codexDir, "sessions", filepath.FromSlash(start.Format("2006/01/02")), name)
}

// NewRollout starts a session.
func NewRollout(out io.Writer, id, cwd string, start time.Time) *Rollout {
	r := &Rollout{out: out, cwd: cwd, time: start, tokens: overhead}
	instructions := strings.Repeat("You are a coding agent.\n", 750)
	r.write("session_meta", `{"id":%s,"cwd":%s,"cli_version":"0.177.3","source":"cli","base_instructions":{"text":%s},"history_mode":"paginated"}`,
		spell(id), spell(cwd), spell(instructions))
	return r
}

func spell(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // invalid bytes are replaced
	return string(quoted)
}

func (r *Rollout) write(kind, payload string, args ...any) {
	r.time = r.time.Add(time.Second)
	stamp := r.time.UTC().Format("2006-01-02T15:04:05.000Z")
	_, err := fmt.Fprintf(r.out, `{"timestamp":%q,"ordinal":%d,"type":%q,"payload":%s}`+"\n", stamp, r.ordinal, kind, fmt.Sprintf(payload, args...))
	r.Err = cmp.Or(r.Err, err)
	r.ordinal++
}

func (r *Rollout) event(item string, args ...any) {
	r.write("event_msg", `{"type":"item_completed","item":`+item+`}`, args...)
}

func (r *Rollout) message(role, label, text string) string {
	item := fmt.Sprintf(`{"type":"message","role":%q,"content":[{"type":"input_text","text":%s}],"internal_chat_message_metadata_passthrough":{"content_item_kinds":[%q]}}`,
		role, spell(text), label)
	r.write("response_item", "%s", item)
	r.tokens += int(float64(len(text)) / bytesPerToken)
	return item
}

func (r *Rollout) count(input, output int) {
	r.write("event_msg", `{"type":"token_count","info":{"last_token_usage":{"input_tokens":%d,"total_tokens":%d},"model_context_window":258400}}`, input, input+output)
}

// Prompt starts a turn with a message of the user's.
func (r *Rollout) Prompt(text string) {
	r.write("event_msg", `{"type":"task_started","collaboration_mode_kind":"default"}`)
	r.write("turn_context", `{"cwd":%s,"model":"gpt-6"}`, spell(r.cwd))
	r.said = append(r.said, r.message("user", "user.text", text))
	r.event(`{"type":"UserMessage","content":[{"type":"text","text":%s}]}`, spell(text))
}

// Reply writes a message of the model's.
func (r *Rollout) Reply(text string) {
	input := r.tokens
	r.event(`{"type":"AgentMessage","content":[{"type":"Text","text":%s}]}`, spell(text))
	r.message("assistant", "unknown", text)
	r.count(input, r.tokens-input)
}

// Hook writes what a hook has given the model.
func (r *Rollout) Hook(text string) { r.message("developer", "hooks.additional_context", text) }

// script writes a call in JavaScript, the event that it causes, and its output.
func (r *Rollout) script(call, event, output string) {
	id := r.ordinal
	r.write("response_item", `{"type":"custom_tool_call","call_id":"call_%d","name":"exec","input":%s}`, id, spell("text(await tools."+call+")"))
	r.event(`{%s,"id":"exec-%d"}`, event, id)
	r.write("response_item", `{"type":"custom_tool_call_output","call_id":"call_%d","output":[{"type":"input_text","text":%s},{"type":"input_text","text":%s}]}`,
		id, spell("Script completed\nWall time 0.1 seconds\nOutput:\n"), spell(output))
	r.count(r.tokens, framing)
	r.tokens += 2*framing + int(float64(len(call)+len(output))/bytesPerToken)
}

// Run writes a command that the model has run.
func (r *Rollout) Run(command, output string, exitCode int) {
	event := fmt.Sprintf(`"type":"CommandExecution","command":["/bin/sh","-lc",%s],"aggregated_output":%s,"exit_code":%d`, spell(command), spell(output), exitCode)
	r.script("exec_command({cmd: "+spell(command)+"})", event, output)
}

// Edit writes a patch that adds a file of one line to the project.
func (r *Rollout) Edit(file, line string) {
	event := fmt.Sprintf(`"type":"FileChange","changes":{%s:{"type":"add","content":%s}},"status":"completed"`, spell(filepath.Join(r.cwd, file)), spell(line+"\n"))
	r.script("apply_patch("+spell("*** Begin Patch\n*** Add File: "+file+"\n+"+line+"\n*** End Patch\n")+")", event, "{}")
}

// Compact writes a compaction with an encrypted summary, which keeps the user's newest messages.
func (r *Rollout) Compact(messages int) {
	r.said = r.said[max(0, len(r.said)-messages):]
	history := strings.Join(append(r.said[:len(r.said):len(r.said)], `{"type":"compaction","encrypted_content":"sealed"}`), ",")
	r.write("compacted", `{"message":"","replacement_history":[%s]}`, history)
	r.tokens = overhead + len(history)/4
	r.count(0, r.tokens)
}
