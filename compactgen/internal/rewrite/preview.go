package rewrite

import (
	"cmp"
	"strings"

	"clamp/transcript"
)

// FromRows makes the messages that the client would show a mod, so that a prune can be worked out with no client.
func FromRows(live []*transcript.Row, source Source) (messages []Placed) {
	resultAt := map[string]int{}
	for _, row := range live {
		traits := source.Traits(row)
		last := len(messages) - 1
		at, isAnswer := resultAt[traits.Answers]
		switch {
		case isAnswer:
			messages[at].Own = append(messages[at].Own, row)
		case traits.Attached && last >= 0:
			messages[last].Attached = append(messages[last].Attached, row)
		case row.Kind == transcript.Tool:
			messages = append(messages, callMessages(row, source)...)
			resultAt[row.ToolUseID] = len(messages) - 1
		case last >= 0 && len(messages[last].Results) == 0 && messages[last].Handle == row.UUID:
			messages[last].Own = append(messages[last].Own, row)
			messages[last].Text += "\n" + source.Text(row)
		default:
			messages = append(messages, textMessage(row, source))
		}
	}
	return messages
}

func callMessages(row *transcript.Row, source Source) []Placed {
	call := Placed{Message: Message{Role: assistant, Handle: row.UUID}, Own: []*transcript.Row{row}}
	result := Placed{Message: Message{Role: user, Handle: "result of " + row.UUID}}
	if source.Traits(row).Use == transcript.OnServer {
		result.Role = assistant
		result.Answers = row
		return []Placed{call, result}
	}
	call.Calls = []Call{{ID: row.ToolUseID, Tool: row.Source}}
	result.Results = []Result{{ID: row.ToolUseID, Text: source.Output(row), Failed: row.Failed}}
	return []Placed{call, result}
}

func textMessage(row *transcript.Row, source Source) Placed {
	message := Placed{Message: Message{Role: user, Handle: row.UUID}, Own: []*transcript.Row{row}}
	if row.Kind == transcript.Reply || row.Kind == transcript.Thinking {
		message.Role = assistant
	}
	if row.Kind != transcript.Thinking {
		message.Text = cmp.Or(source.Text(row), row.Label)
	}
	return message
}

// Text writes a context out for a reader. It leaves out the client's listings of tools and skills.
func (o Outcome) Text(source Source) string {
	var parts []string
	for _, message := range o.Messages {
		switch {
		case len(message.Calls) > 0 || (message.serverCall() != nil && message.Answers == nil):
			parts = append(parts, "## Call: "+message.Own[0].Source+"\n"+callText(message.Own[0], o.resultOf(message), source))
		case message.isNote(noteOpening):
			parts = append(parts, message.Text)
		case message.Text != "":
			parts = append(parts, "## "+speaker(message)+"\n"+message.Text)
		}
		for _, row := range message.Attached {
			switch {
			case row.FromUser():
				parts = append(parts, "## User\n"+source.Text(row))
			case source.Traits(row).Use != transcript.Roster:
				parts = append(parts, "## Attached\n"+source.Text(row))
			}
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func speaker(message Placed) string {
	switch {
	case message.Role == assistant:
		return "Claude"
	case message.isPrompt():
		return "User"
	case isSummary(message):
		return "Summary"
	case len(message.Own) > 0 && message.Own[0].FromHook():
		return "Hook"
	}
	return "Claude Code"
}

// resultOf is the result of a message's call as the model will have it, or nil.
func (o Outcome) resultOf(call Placed) *Result {
	for _, message := range o.Messages {
		if len(call.Calls) > 0 && len(message.Results) > 0 && message.Results[0].ID == call.Calls[0].ID {
			return &message.Results[0]
		}
	}
	return nil
}

// callText is a call's input and its result, which may have lost dropped lines.
func callText(row *transcript.Row, result *Result, source Source) string {
	whole := source.Text(row)
	if result == nil {
		return whole
	}
	return strings.TrimSuffix(whole, source.Output(row)) + result.Text
}
