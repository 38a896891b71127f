// Package fake writes made-up transcripts, for the demo, the benchmarks and the
// tests. The same calls always give the same bytes.
package fake

import (
	"crypto/sha256"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	overhead      = 19_000
	bytesPerToken = 3.2
	framing       = 40
)

// Session writes one transcript. Its methods return the uuid of the record that they write.
type Session struct {
	ID, Cwd string
	Time    time.Time // of the last record; each adds seven seconds
	Tokens  int       // in the context now
	Parent  string    // the next record's; set it to rewind
	Agent   bool      // write a subagent's records
	Err     error     // the first failure to write

	out     io.Writer
	count   int
	context *[]held // the records since the last compaction; a pointer, so that sessions can be compared
}

// New starts a session.
func New(out io.Writer, id, cwd string, start time.Time) *Session {
	return &Session{ID: id, Cwd: cwd, Time: start, Tokens: overhead, out: out, context: new([]held)}
}

type record struct {
	Parent     *string     `json:"parentUuid"`
	Sidechain  bool        `json:"isSidechain"`
	Type       string      `json:"type"`
	Subtype    string      `json:"subtype,omitempty"`
	Message    *message    `json:"message,omitempty"`
	Attachment *attachment `json:"attachment,omitempty"`
	Compaction *compaction `json:"compactMetadata,omitempty"`
	Summary    bool        `json:"isCompactSummary,omitzero"`
	Display    string      `json:"toolUseResult,omitempty"`
	CopyOf     string      `json:"copyOf,omitempty"`
	RowSource  string      `json:"rowSource,omitempty"`
	UUID       string      `json:"uuid"`
	Time       time.Time   `json:"timestamp"`
	Origin     origin      `json:"origin,omitzero"`
	Cwd        string      `json:"cwd"`
	Session    string      `json:"sessionId"`
	Version    string      `json:"version"`
}

type origin struct {
	Kind string `json:"kind"`
}

type message struct {
	ID      string  `json:"id,omitempty"`
	Model   string  `json:"model,omitempty"`
	Role    string  `json:"role"`
	Content []block `json:"content"`
	Usage   *usage  `json:"usage,omitempty"`
}

type usage struct {
	Input  int `json:"input_tokens"`
	Cached int `json:"cache_read_input_tokens"`
	Output int `json:"output_tokens"`
}

type block struct {
	Type     string         `json:"type"`
	Text     string         `json:"text,omitempty"`
	Thinking string         `json:"thinking,omitempty"`
	ID       string         `json:"id,omitempty"`
	Name     string         `json:"name,omitempty"`
	Input    jsontext.Value `json:"input,omitzero"`
	Call     string         `json:"tool_use_id,omitempty"`
	Content  string         `json:"content,omitempty"`
	Failed   bool           `json:"is_error,omitzero"`
}

type attachment struct {
	Type    string   `json:"type"`
	Content []string `json:"content"`
}

type compaction struct {
	Trigger string `json:"trigger"`
	Before  int    `json:"preTokens"`
	Kept    struct {
		Anchor string   `json:"anchorUuid"`
		UUIDs  []string `json:"uuids"`
	} `json:"preservedMessages,omitzero"`
}

func (s *Session) uuid(n int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", s.ID, n))
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

func encode[T any](value T) []byte {
	data, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true)) // these types always encode
	return data
}

func (s *Session) line(data []byte) {
	if s.Err == nil {
		_, s.Err = s.out.Write(append(data, '\n'))
	}
}

func (s *Session) write(r record, size int) string {
	s.count++
	r.Parent = nil
	if parent := s.Parent; parent != "" {
		r.Parent = &parent
	}
	r.UUID = s.uuid(s.count)
	if r.CopyOf == "" {
		s.Time = s.Time.Add(7 * time.Second)
		r.Time = s.Time.UTC()
	}
	r.Cwd = s.Cwd
	r.Session = s.ID
	r.Version = "2.1.358"
	r.Sidechain = s.Agent
	s.line(encode(r))
	// No context holds so many records, and a benchmark's million would fill the memory.
	const mostHeld = 20_000
	if len(*s.context) < mostHeld {
		*s.context = append(*s.context, held{record: r, size: size})
	}
	s.Parent = r.UUID
	s.Tokens += tokens(size)
	return r.UUID
}

func tokens(size int) int { return int(float64(size)/bytesPerToken) + 1 }

func user(b block) record {
	return record{Type: "user", Message: &message{Role: "user", Content: []block{b}}}
}

func (s *Session) assistant(b block, size int) string {
	m := &message{
		ID:      fmt.Sprint("msg_", s.uuid(s.count)[:8], s.count),
		Model:   "claude-opus-4-6",
		Role:    "assistant",
		Content: []block{b},
		Usage:   &usage{Input: 3, Cached: s.Tokens - 3, Output: tokens(size)},
	}
	return s.write(record{Type: "assistant", Message: m}, size)
}

// Title names the session.
func (s *Session) Title(text string) {
	s.line(fmt.Appendf(nil, `{"type":"ai-title","aiTitle":%s}`, encode(text)))
}

// Prompt is the user's text.
func (s *Session) Prompt(text string) string {
	r := user(block{Type: "text", Text: text})
	r.Origin.Kind = "human"
	return s.write(r, len(text))
}

// Reply is Claude's text.
func (s *Session) Reply(text string) string {
	return s.assistant(block{Type: "text", Text: text}, len(text))
}

// Think is Claude's thinking.
func (s *Session) Think(text string) string {
	return s.assistant(block{Type: "thinking", Thinking: text}, len(text))
}

// Call is a tool call with its result.
type Call struct {
	Tool   string
	Input  []string // names and values in turn
	Output string
	Failed bool
}

// Use writes a call and its result, and returns the call's uuid.
func (s *Session) Use(c Call) string {
	input := []byte("{")
	for i := 0; i+1 < len(c.Input); i += 2 {
		if i > 0 {
			input = append(input, ',')
		}
		input = fmt.Appendf(input, "%s:%s", encode(c.Input[i]), encode(c.Input[i+1]))
	}
	id := fmt.Sprint("toolu_", s.uuid(s.count)[:8], s.count)
	uuid := s.assistant(block{Type: "tool_use", ID: id, Name: c.Tool, Input: append(input, '}')}, len(input))
	result := user(block{Type: "tool_result", Call: id, Content: c.Output, Failed: c.Failed})
	result.Display = c.Output // the client stores every result twice
	s.write(result, len(c.Output))
	s.Tokens += 2 * framing
	return uuid
}

// Hook is text that a hook gave the model.
func (s *Session) Hook(text string) string {
	return s.write(record{Type: "attachment", Attachment: &attachment{Type: "hook_additional_context", Content: []string{text}}}, len(text))
}

// Compact replaces the context by a summary and the kept records. Trigger is "auto" or "manual".
func (s *Session) Compact(trigger, summary string, kept ...string) string {
	k := &compaction{Trigger: trigger, Before: s.Tokens}
	k.Kept.Anchor = s.uuid(s.count + 2)
	k.Kept.UUIDs = kept
	s.startCompaction(k)
	r := user(block{Type: "text", Text: summary})
	r.Summary = true
	return s.write(r, len(summary))
}

func (s *Session) startCompaction(k *compaction) {
	s.Parent = ""
	s.Tokens = overhead
	*s.context = nil
	s.write(record{Type: "system", Subtype: "compact_boundary", Compaction: k}, 0)
}
