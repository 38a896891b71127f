//go:build e2e

package acceptance

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// A lane is who is asking the model.
type lane int

const (
	mainLane lane = iota
	summariser
	subagentLane
	sideLane // titles, suggestions
)

// subagentMark, in a subagent's prompt and in its summaries, tells its requests from the session's.
const subagentMark = "HELPER-TASK"

// answer is what the mock model says.
type answer struct {
	text   string
	tool   string
	input  map[string]string
	tokens int  // the context size to report
	never  bool // wait until the client gives up
}

// request is the text of the messages that the model received.
type request struct {
	text       string
	raw        string // the messages as JSON, so with the inputs of calls
	ofSubagent bool
}

// mock is a scripted Messages API. A lane with nothing queued gets a dull answer.
type mock struct {
	sync.Mutex
	queued   map[lane][]answer
	received map[lane][]request
	count    int
}

func (m *mock) queue(l lane, answers ...answer) {
	m.Lock()
	defer m.Unlock()
	m.queued[l] = append(m.queued[l], answers...)
}

func (m *mock) requests(l lane) []request {
	m.Lock()
	defer m.Unlock()
	return m.received[l]
}

func (m *mock) last(l lane) string {
	all := append([]request{{}}, m.requests(l)...)
	return all[len(all)-1].text
}

// words is the text in message content, which is a string or a list of blocks.
func words(content json.RawMessage) string {
	var text string
	if json.Unmarshal(content, &text) == nil {
		return text + "\n"
	}
	var blocks []struct {
		Text    string
		Content json.RawMessage
	}
	_ = json.Unmarshal(content, &blocks)
	for _, b := range blocks {
		text += b.Text + "\n" + words(b.Content)
	}
	return text
}

type apiRequest struct {
	Model    string
	Tools    []json.RawMessage
	Messages []struct {
		Role    string
		Content json.RawMessage
	}
}

func (body apiRequest) read() (lane, request) {
	var r request
	tail := ""
	for i, message := range body.Messages {
		text := words(message.Content)
		r.text += text
		r.raw += string(message.Content)
		tail = tail + text
		if message.Role == "assistant" {
			tail = ""
		}
		r.ofSubagent = r.ofSubagent || (i == 0 && strings.Contains(text, subagentMark))
	}
	switch {
	case strings.Contains(tail, "<summary>") && strings.Contains(tail, "task is to create"):
		return summariser, r
	case len(body.Tools) == 0, strings.Contains(tail, "[SUGGESTION MODE"):
		return sideLane, r
	case r.ofSubagent:
		return subagentLane, r
	}
	return mainLane, r
}

func (m *mock) answer(l lane, r request) (a answer, number int) {
	m.Lock()
	defer m.Unlock()
	m.count++
	m.received[l] = append(m.received[l], r)
	switch {
	case len(m.queued[l]) > 0:
		a = m.queued[l][0]
		m.queued[l] = m.queued[l][1:]
	case l == summariser && r.ofSubagent:
		a.text = "<summary>" + subagentMark + " goes on.</summary>"
	case l == summariser:
		a.text = "<summary>Some work was done.</summary>"
	case l != sideLane:
		a.text = "Done."
	}
	if a.tokens == 0 {
		a.tokens = 15_000 + len(r.raw)/4
	}
	return a, m.count
}

func (m *mock) ServeHTTP(w http.ResponseWriter, incoming *http.Request) {
	var body apiRequest
	if data, _ := io.ReadAll(incoming.Body); incoming.URL.Path != "/v1/messages" || json.Unmarshal(data, &body) != nil {
		fmt.Fprint(w, `{"input_tokens":100}`)
		return
	}
	a, number := m.answer(body.read())
	if a.never {
		<-incoming.Context().Done()
		return
	}
	quoted := func(text string) []byte {
		data, _ := json.Marshal(text)
		return data
	}
	block := `{"type":"text","text":""}`
	delta := fmt.Sprintf(`{"type":"text_delta","text":%s}`, quoted(a.text))
	stop := "end_turn"
	if a.tool != "" {
		input, _ := json.Marshal(a.input)
		block = fmt.Sprintf(`{"type":"tool_use","id":"toolu_%d","name":%q,"input":{}}`, number, a.tool)
		delta = fmt.Sprintf(`{"type":"input_json_delta","partial_json":%s}`, quoted(string(input)))
		stop = "tool_use"
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range [][2]string{
		{"message_start", fmt.Sprintf(`,"message":{"id":"msg_%d","type":"message","role":"assistant","model":%q,"content":[],"usage":{"input_tokens":%d,"output_tokens":1}}`, number, body.Model, a.tokens)},
		{"content_block_start", `,"index":0,"content_block":` + block},
		{"content_block_delta", `,"index":0,"delta":` + delta},
		{"content_block_stop", `,"index":0`},
		{"message_delta", `,"delta":{"stop_reason":"` + stop + `"},"usage":{"output_tokens":10}`},
		{"message_stop", ""},
	} {
		fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q%s}\n\n", event[0], event[1])
	}
}
