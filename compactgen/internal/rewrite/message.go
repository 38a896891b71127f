// Package rewrite changes the messages of a context at a compaction: it takes
// out what the user has dropped, and for a prune puts stubs in the place of old
// tool results. It reads and writes no files.
package rewrite

import (
	"slices"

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

func (m Message) isBlank() bool { return m.Text == "" && len(m.Calls) == 0 && len(m.Results) == 0 }

// The client shows a mod nothing of a thought but that it is there.
func (m Message) isThought() bool { return m.Role == assistant && m.isBlank() }

// Placed is a message with the rows that depend on it.
type Placed struct {
	Message
	Own      []*transcript.Row // made from its record
	Attached []*transcript.Row // such as a hook's text, an @file or a queued prompt
}

// Place joins the messages with the rows of the context, which are in the model's order.
// The newest message may have no rows, since the client has not written it yet.
func Place(messages []Message, live []*transcript.Row, rowsOf func(handle string) []*transcript.Row) []Placed {
	placed := make([]Placed, len(messages))
	positions := map[*transcript.Row]int{}
	resultAt := map[string]int{}
	for i, message := range messages {
		placed[i] = Placed{Message: message, Own: rowsOf(message.Handle)}
		for _, row := range placed[i].Own {
			positions[row] = i
		}
		for _, result := range message.Results {
			resultAt[result.ID] = i
		}
	}
	// The first message carries what the client has put before it.
	carrier := 0
	for _, row := range live {
		position, isOwn := positions[row]
		switch {
		case isOwn:
			carrier = max(carrier, position, resultAt[row.ToolUseID])
		case len(placed) > 0 && isAttachment(row):
			placed[carrier].Attached = append(placed[carrier].Attached, row)
		}
	}
	return placed
}

func isAttachment(row *transcript.Row) bool {
	return row.Kind == transcript.Context || row.Kind == transcript.Prompt
}

func (p Placed) rows() []*transcript.Row { return slices.Concat(p.Own, p.Attached) }
