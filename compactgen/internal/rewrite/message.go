// Package rewrite changes the messages of a context at a compaction. Drop takes
// out what the user has dropped. Prune also takes out old calls, and puts a recap
// in the place of the oldest talk. Both are pure: values in, messages out.
package rewrite

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript"
)

// Message is one user or assistant record, as Claude Code shows it to a mod.
type Message struct {
	Role    string   `json:"role"`
	Text    string   `json:"text"`
	Calls   []Call   `json:"toolUses"`
	Results []Result `json:"toolResults,omitempty"`
	// Handle is the record's uuid. The client builds a message that has none
	// from the other fields, and leaves out the attachments that followed it.
	Handle string `json:"handle,omitempty"`
}

// Call is the model's use of a tool.
type Call struct {
	ID    string         `json:"tool_use_id"`
	Tool  string         `json:"tool"`
	Input jsontext.Value `json:"input"`
}

// Result answers the call of the same id.
type Result struct {
	ID     string `json:"tool_use_id"`
	Text   string `json:"text"`
	Failed bool   `json:"isError"`
}

const (
	user      = "user"
	assistant = "assistant"
)

// isBlank is true for what the client shows a mod nothing of: a thought, or a server tool's call or result.
func (m Message) isBlank() bool { return m.Text == "" && len(m.Calls) == 0 && len(m.Results) == 0 }

// Source tells what a message does not show of its rows.
type Source interface {
	// Text is a row's text; for a message of the user's, their words.
	Text(*transcript.Row) string
	// Output is a call's result.
	Output(*transcript.Row) string
	Traits(*transcript.Row) transcript.Traits
}

// Placed is a message with the rows that depend on it.
type Placed struct {
	Message
	Own      []*transcript.Row // made from its record
	Attached []*transcript.Row // such as a hook's text, an @file or a queued prompt
	// Answers is the server tool's call that a blank message is the result of.
	Answers *transcript.Row
}

// Place joins the messages with the rows of the context, which are in the model's order.
// The newest messages may have no rows, since the client has not written them yet.
func Place(messages []Message, live []*transcript.Row, rowsOf func(handle string) []*transcript.Row) []Placed {
	placed := make([]Placed, len(messages))
	positions := map[*transcript.Row]int{}
	resultAt := map[string]int{}
	var serverCalls []*transcript.Row // that wait for their results
	for i, message := range messages {
		p := Placed{Message: message, Own: rowsOf(message.Handle)}
		for _, row := range p.Own {
			positions[row] = i
		}
		for _, result := range message.Results {
			resultAt[result.ID] = i
		}
		switch {
		case p.serverCall() != nil:
			serverCalls = append(serverCalls, p.serverCall())
		case p.Role == assistant && p.isBlank() && len(p.Own) == 0 && len(serverCalls) > 0:
			p.Answers, serverCalls = serverCalls[0], serverCalls[1:]
		}
		placed[i] = p
	}
	// The first message carries what the client has put before it.
	carrier := 0
	for _, row := range live {
		position, isOwn := positions[row]
		switch {
		case isOwn:
			carrier = max(carrier, position, resultAt[row.ToolUseID])
		case len(placed) > 0 && (row.Kind == transcript.Context || row.Kind == transcript.Prompt):
			placed[carrier].Attached = append(placed[carrier].Attached, row)
		}
	}
	return placed
}

func (p Placed) rows() []*transcript.Row { return slices.Concat(p.Own, p.Attached) }

// serverCall is the call of a tool that the API runs by itself, if the message is one or answers one.
func (p Placed) serverCall() *transcript.Row {
	if p.Role == assistant && p.isBlank() && len(p.Own) > 0 && p.Own[0].Kind == transcript.Tool {
		return p.Own[0]
	}
	return p.Answers
}

// isThought is also true for a block of white space, which the API refuses once it stands alone.
func (p Placed) isThought() bool {
	return p.Role == assistant && strings.TrimSpace(p.Text) == "" && len(p.Calls) == 0 && p.serverCall() == nil
}

// isPrompt reports whether the message holds words of the user's, and no result.
func (p Placed) isPrompt() bool {
	return len(p.Results) == 0 && slices.ContainsFunc(p.Own, (*transcript.Row).FromUser)
}

// callIDs are the calls that the message makes or answers.
func (p Placed) callIDs() (ids []string) {
	for _, call := range p.Calls {
		ids = append(ids, call.ID)
	}
	for _, result := range p.Results {
		ids = append(ids, result.ID)
	}
	if call := p.serverCall(); call != nil {
		ids = append(ids, call.ToolUseID)
	}
	return ids
}

// callRows finds the rows of calls by the calls' ids.
func callRows(messages []Placed) map[string]*transcript.Row {
	calls := map[string]*transcript.Row{}
	for _, message := range messages {
		for _, row := range message.Own {
			if row.Kind == transcript.Tool {
				calls[row.ToolUseID] = row
			}
		}
	}
	return calls
}

// tokens is the size of a message with its attachments. A call's row counts its result too.
// It leaves out the client's listings, which come back if they are removed.
func tokens(p Placed, source Source) (total int) {
	rows := p.rows()
	if (p.Handle == "" || len(p.Own) == 0) && len(p.Calls) == 0 {
		total = transcript.Estimate(p.Text)
		rows = p.Attached
	}
	for _, row := range rows {
		if source.Traits(row).Use != transcript.Roster {
			total += row.Tokens
		}
	}
	return total
}

func tokensOfAll(messages []Placed, source Source) (total int) {
	for _, message := range messages {
		total += tokens(message, source)
	}
	return total
}
