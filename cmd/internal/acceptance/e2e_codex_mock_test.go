//go:build e2e

package acceptance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// responsesMock speaks the Responses API for a mock's script. It is also the
// client's proxy, so that a request for any other host is refused here:
// its screen asks for announcements, whatever the settings say.
type responsesMock struct{ *mock }

// responseItem is one item of a request's input, or of a reply.
type responseItem struct {
	Type      string         `json:"type"`
	ID        string         `json:"id,omitempty"`
	Role      string         `json:"role,omitempty"`
	Phase     string         `json:"phase,omitempty"`
	Content   []responsePart `json:"content,omitempty"`
	CallID    string         `json:"call_id,omitempty"`
	Namespace string         `json:"namespace,omitempty"`
	Name      string         `json:"name,omitempty"`
	Input     string         `json:"input,omitempty"`
	Arguments string         `json:"arguments,omitempty"`
	Encrypted string         `json:"encrypted_content,omitempty"`

	Output json.RawMessage `json:"output,omitempty"`
}

type responsePart struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

type responsesRequest struct {
	Input []responseItem
	Text  struct{ Format json.RawMessage } // titles are asked for as JSON
}

func (body responsesRequest) read(header http.Header) (lane, request) {
	r := request{ofSubagent: header.Get("X-Openai-Subagent") != ""}
	for _, item := range body.Input {
		for _, part := range item.Content {
			r.text += part.Text + "\n"
		}
		r.text += words(item.Output)
	}
	switch {
	case slices.ContainsFunc(body.Input, func(item responseItem) bool { return item.Type == "compaction_trigger" }):
		return summariser, r
	case body.Text.Format != nil:
		return sideLane, r
	case r.ofSubagent:
		return subagentLane, r
	}
	return mainLane, r
}

// script is an answer in which the model calls a tool from JavaScript, as current models do.
func script[T string | map[string]string](tool string, argument T) answer {
	spelled, _ := json.Marshal(argument)
	return answer{tool: "exec", input: map[string]string{"code": fmt.Sprintf("text(await tools.%s(%s))", tool, spelled)}}
}

func runs(command string) answer { return script("exec_command", map[string]string{"cmd": command}) }

func adds(file string) answer {
	return script("apply_patch", "*** Begin Patch\n*** Add File: "+file+"\n+package shop\n*** End Patch\n")
}

// items is an answer as the API sends it. A tool's name may start with its namespace and a dot.
func (a answer) items(l lane, number int) (items []responseItem) {
	if l == summariser {
		return []responseItem{{Type: "compaction", ID: fmt.Sprint("cmp_", number), Encrypted: "sealed"}}
	}
	message := responseItem{Type: "message", ID: fmt.Sprint("msg_", number), Role: "assistant", Phase: "final_answer"}
	message.Content = []responsePart{{Type: "output_text", Text: cmp.Or(a.text, "{}")}}
	if a.tool == "" {
		return []responseItem{message}
	}
	if a.text != "" {
		message.Phase = "commentary"
		items = append(items, message)
	}
	call := responseItem{Type: "custom_tool_call", CallID: fmt.Sprint("call_", number), Name: a.tool, Input: a.input["code"]}
	if namespace, name, found := strings.Cut(a.tool, "."); found {
		arguments, _ := json.Marshal(a.input)
		call = responseItem{Type: "function_call", CallID: call.CallID, Namespace: namespace, Name: name, Arguments: string(arguments)}
	}
	return append(items, call)
}

func (m responsesMock) ServeHTTP(w http.ResponseWriter, incoming *http.Request) {
	var body responsesRequest
	switch {
	case incoming.Method == http.MethodConnect, incoming.URL.IsAbs():
		w.WriteHeader(http.StatusForbidden)
		return
	case incoming.Header.Get("Upgrade") != "":
		w.WriteHeader(http.StatusUpgradeRequired) // the client then uses plain HTTP at once
		return
	case incoming.URL.Path != "/v1/responses", json.NewDecoder(incoming.Body).Decode(&body) != nil:
		w.WriteHeader(http.StatusNotFound)
		return
	}
	l, received := body.read(incoming.Header)
	a, number := m.answer(l, received)
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(event, members string) {
		fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q,%s}\n\n", event, members)
	}
	send("response.created", fmt.Sprintf(`"response":{"id":"resp_%d"}`, number))
	for _, item := range a.items(l, number) {
		spelled, _ := json.Marshal(item)
		send("response.output_item.done", `"item":`+string(spelled))
	}
	send("response.completed", fmt.Sprintf(`"response":{"id":"resp_%d","usage":{"input_tokens":%d,"output_tokens":10,"total_tokens":%d}}`, number, a.tokens, a.tokens+10))
}
