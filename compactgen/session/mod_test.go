package session

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen/internal/rewrite"
)

// This file plays the client's part in a compaction that clamp's mod takes part in.

// asMessage is a record as the client shows it to a mod. It shows only the user's and the model's.
func (r record) asMessage() (message rewrite.Message, isShown bool) {
	var line struct {
		Type    string
		Message struct{ Content json.RawMessage }
	}
	if json.Unmarshal([]byte("{"+r.members+"}"), &line) != nil || (line.Type != "user" && line.Type != "assistant") {
		return message, false
	}
	message = rewrite.Message{Role: line.Type, Handle: r.uuid}
	if json.Unmarshal(line.Message.Content, &message.Text) == nil {
		return message, true
	}
	var blocks []struct {
		Type, Text, ID, Name, Content string
		Input                         json.RawMessage
		CallID                        string `json:"tool_use_id"`
	}
	_ = json.Unmarshal(line.Message.Content, &blocks) // the test has written them
	for _, block := range blocks {
		switch block.Type {
		case "tool_use":
			message.Calls = append(message.Calls, rewrite.Call{ID: block.ID, Tool: block.Name, Input: []byte(block.Input)})
		case "tool_result":
			message.Results = append(message.Results, rewrite.Result{ID: block.CallID, Text: block.Content})
		default:
			message.Text += block.Text
		}
	}
	return message, true
}

// askMod sends clamp the mod's event for a compaction.
func (c *conversation) askMod(instructions string) PluginAnswer {
	c.Helper()
	c.write(".claude/skills/clamp/hooks/mod.js", "")
	e := PluginEvent{Name: "compact", Session: c.id, Version: "2.1.358", Trigger: "manual", Instructions: instructions}
	for _, r := range c.context {
		if message, isShown := r.asMessage(); isShown {
			e.Messages = append(e.Messages, message)
		}
	}
	w := c.workspace(c.cwd)
	defer w.Store.Close()
	_, err := w.HandlePlugin(PluginEvent{Name: "start", Session: c.id, Version: e.Version})
	must(c.T, err)
	answer, err := w.HandlePlugin(e)
	must(c.T, err)
	return answer
}

// recordsOf is what the client makes of a mod's messages. One with a handle
// stands for its own record, with the attachments that followed it.
func (c *conversation) recordsOf(messages []rewrite.Message) (records []record) {
	c.Helper()
	for _, message := range messages {
		if message.Handle == "" {
			records = append(records, c.built(message))
			continue
		}
		i := slices.IndexFunc(c.context, func(r record) bool { return r.uuid == message.Handle })
		if i < 0 {
			c.Fatalf("the mod has named %q, which is not in the context", message.Handle)
		}
		records = append(records, c.context[i])
		for _, next := range c.context[i+1:] {
			if !strings.HasPrefix(next.members, `"type":"attachment"`) {
				break
			}
			records = append(records, next)
		}
	}
	return records
}

// built is the record of a message that the mod has made up.
func (c *conversation) built(message rewrite.Message) record {
	r := record{text: message.Text, isReply: message.Role == "assistant"}
	var blocks []string
	for _, result := range message.Results {
		r.text += result.Text
		blocks = append(blocks, fmt.Sprintf(`{"type":"tool_result","tool_use_id":%q,"content":%s}`, result.ID, quoted(result.Text)))
	}
	if message.Text != "" {
		blocks = append(blocks, `{"type":"text","text":`+quoted(message.Text)+`}`)
	}
	for _, call := range message.Calls {
		blocks = append(blocks, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, call.ID, call.Tool, call.Input))
	}
	content := "[" + strings.Join(blocks, ",") + "]"
	r.members = `"type":"user","rowSource":"hook","message":{"role":"user","content":` + content + `}`
	if r.isReply {
		r.members = fmt.Sprintf(`"type":"assistant","message":{"id":%q,"model":"<synthetic>","content":%s}`, c.name("m"), content)
	}
	return r
}

// prune is /compact clamp prune. It reports false if clamp has found nothing to prune.
func (c *conversation) prune() bool {
	c.Helper()
	answer := c.askMod("clamp prune")
	if answer.Skip != "" {
		return false
	}
	if !answer.Prune {
		c.Fatalf("there is no prune: %+v", answer)
	}
	left := c.recordsOf(answer.Messages)
	c.fire(Event{Name: "PostCompact"})
	c.start("compact")
	c.context = nil
	c.last = ""
	c.add(record{members: `"type":"system","subtype":"compact_boundary","compactMetadata":{"trigger":"manual","preTokens":167000}`})
	for _, r := range left {
		c.add(c.copyOf(r))
	}
	c.flush()
	return true
}

// copyOf is a record as the client writes it again: with a new uuid, the name of the first, and no usage.
func (c *conversation) copyOf(r record) record {
	if r.uuid == "" {
		return r
	}
	if !strings.Contains(r.members, `,"copyOf":`) {
		r.members += `,"copyOf":` + quoted(r.uuid)
	}
	r.members = strings.Replace(r.members, `"input_tokens":9000`, `"input_tokens":0`, 1)
	r.uuid = c.name("u")
	return r
}

// summariserSees is the text that is left for a summary once the mod has had its turn.
func (c *conversation) summariserSees() (text string) {
	c.Helper()
	answer := c.askMod("")
	if answer.Messages == nil {
		return c.has()
	}
	for _, r := range c.recordsOf(answer.Messages) {
		text += r.text + "\n"
	}
	return text
}
