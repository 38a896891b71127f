package fake

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// held is a record that is in the context, with its size in bytes.
type held struct {
	record
	size int
}

// modMessage is a user's or an assistant's record as the client shows it to a mod, and takes it back.
type modMessage struct {
	Role    string      `json:"role"`
	Text    string      `json:"text"`
	Handle  string      `json:"handle"`
	Calls   []modCall   `json:"toolUses"`
	Results []modResult `json:"toolResults,omitempty"`
}

type modCall struct {
	ID    string         `json:"tool_use_id"`
	Tool  string         `json:"tool"`
	Input jsontext.Value `json:"input"`
}

type modResult struct {
	ID     string `json:"tool_use_id"`
	Text   string `json:"text"`
	Failed bool   `json:"isError"`
}

// ModMessages is the context as a JSON array, as the client shows it to a mod at a compaction.
func (s *Session) ModMessages() []byte {
	var messages []modMessage
	for _, h := range *s.context {
		if h.Message == nil {
			continue
		}
		m := modMessage{Role: h.Type, Handle: h.UUID}
		for _, b := range h.Message.Content {
			m.Text += b.Text
			switch b.Type {
			case "tool_use":
				m.Calls = append(m.Calls, modCall{ID: b.ID, Tool: b.Name, Input: b.Input})
			case "tool_result":
				m.Results = append(m.Results, modResult{ID: b.Call, Text: b.Content, Failed: b.Failed})
			}
		}
		messages = append(messages, m)
	}
	return encode(messages)
}

// Prune replaces the context by the JSON array of messages that a mod has answered with. It writes no summary.
func (s *Session) Prune(trigger string, answer []byte) {
	var messages []modMessage
	if err := json.Unmarshal(answer, &messages); err != nil {
		s.Err = cmp.Or(s.Err, err)
		return
	}
	before := *s.context
	s.startCompaction(&compaction{Trigger: trigger, Before: s.Tokens})
	for _, m := range messages {
		i := slices.IndexFunc(before, func(h held) bool { return h.UUID == m.Handle })
		switch {
		case m.Handle == "":
			s.writeBuilt(m)
		case i < 0:
			s.Err = cmp.Or(s.Err, fmt.Errorf("the context has no message %q", m.Handle))
		default:
			s.writeCopies(withAttachments(before, i))
		}
	}
}

// withAttachments is a message with the attachments that follow it. The first message also carries those before it.
func withAttachments(context []held, at int) []held {
	start := at
	end := at + 1
	if !slices.ContainsFunc(context[:at], func(h held) bool { return h.Message != nil }) {
		for start > 0 && context[start-1].Attachment != nil {
			start--
		}
	}
	for end < len(context) && context[end].Attachment != nil {
		end++
	}
	return context[start:end]
}

// writeCopies writes records again, under new uuids.
func (s *Session) writeCopies(records []held) {
	for _, h := range records {
		if h.RowSource == "" {
			h.CopyOf = cmp.Or(h.CopyOf, h.UUID)
		}
		if h.Message != nil && h.Message.Usage != nil {
			h.Message = new(*h.Message)
			h.Message.Usage = &usage{}
		}
		s.write(h.record, h.size)
	}
}

// writeBuilt writes a message that the mod has made up.
func (s *Session) writeBuilt(m modMessage) {
	built := &message{Role: m.Role}
	size := len(m.Text)
	for _, result := range m.Results {
		built.Content = append(built.Content, block{Type: "tool_result", Call: result.ID, Content: result.Text, Failed: result.Failed})
		size += len(result.Text)
	}
	if m.Text != "" {
		built.Content = append(built.Content, block{Type: "text", Text: m.Text})
	}
	for _, call := range m.Calls {
		built.Content = append(built.Content, block{Type: "tool_use", ID: call.ID, Name: call.Tool, Input: call.Input})
		size += len(call.Input)
	}
	r := record{Type: m.Role, Message: built, RowSource: "hook"}
	if m.Role == "assistant" {
		built.Model = "<synthetic>"
		r.RowSource = ""
	}
	s.write(r, size)
}
