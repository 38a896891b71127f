package claude

import (
	"bytes"
	"cmp"
	"strings"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// subjectInputs say what a call is about, the most telling first.
var subjectInputs = [...]string{
	"file_path", "notebook_path", "command", "pattern", "url", "query", "description", "skill", "subject", "path", "prompt",
}

const (
	pathInputs  = 2 // the first subjectInputs are paths,
	wholeInputs = 6 // and up to here they are worth keeping whole
	longestPath = 1024
)

// callInput is what a row needs from the arguments of a call.
type callInput struct {
	subject    []byte // a JSON string
	rank       int    // of the subject in subjectInputs
	partial    bool
	background bool
}

func readCallInput(raw []byte) callInput {
	input := callInput{rank: len(subjectInputs) + 1}
	withCursor(raw, func(c *cursor) {
		for name := range c.Members() {
			switch string(name) {
			case "offset", "limit":
				input.partial = true
			case "run_in_background":
				input.background = c.Flag()
				continue
			}
			rank := subjectRank(name)
			if rank < input.rank && c.Peek() == '"' {
				input.subject = c.Raw()
				input.rank = rank
			}
		}
	})
	return input
}

func subjectRank(name []byte) int {
	for rank, known := range subjectInputs {
		if known == string(name) {
			return rank
		}
	}
	return len(subjectInputs)
}

// callRow is the row of a tool call, named by its path or command.
func callRow(b *block) row.Draft {
	input := readCallInput(b.input)
	draft := row.Draft{
		Kind:      row.Tool,
		Source:    row.LabelOf(b.name),
		ToolUseID: b.id,
		Partial:   input.partial,
		Details:   &row.Details{Unfinished: true, Background: input.background},
		Own:       b.at,
		Estimate:  b.estimate(),
	}
	if input.rank < wholeInputs {
		draft.Details.Subject = plain.Text(jsonscan.Unquote(input.subject))
	}
	if input.rank < pathInputs {
		// A path is shortened against the project later, and must be whole for that.
		draft.Label = plain.Clip(plain.Line(draft.Details.Subject), longestPath)
		return draft
	}
	label := jsonscan.Opening(input.subject, row.LabelUnits)
	if input.subject == nil {
		label = strings.Join(newCursor(b.input).flatten(), " ")
	}
	if tool, isMCP := strings.CutPrefix(b.name, "mcp__"); isMCP {
		label = strings.Replace(tool, "__", " ", 1) + " " + label
	}
	draft.Label = cmp.Or(row.LabelOf(label), draft.Source)
	return draft
}

// unfinishedOpenings start the results that say nothing of how a call ended.
var unfinishedOpenings = []string{
	"Command running in background",
	"Command was manually backgrounded",
	"Command did not complete within",
	"Async agent launched",
	interruptOpening,
	"[Tool call interrupted",
	"Interrupted by user",
}

// abortedEnding follows the output of a command that the user stopped.
const abortedEnding = "Command was aborted before completion"

// addResult notes the result at a position. Display is the client's own copy of it.
func (rec *record) addResult(position int, b *block, display located) {
	const (
		openingUnits = 16 // as many escapes, and so about a hundred plain letters
		endingBytes  = 80
	)
	var text []byte
	if len(b.inner) > 0 {
		text = b.inner[0].text
	}
	start := jsonscan.Opening(text, openingUnits)
	end := text[max(0, len(text)-endingBytes):]
	stopped := b.failed && strings.Contains(start, "\n"+interruptOpening) // after the command's exit code
	found := row.Result{
		CallID:     b.id,
		At:         b.wordsAt(),
		Estimate:   b.estimate(),
		Failed:     b.failed,
		SideFile:   strings.HasPrefix(start, sideFileMark),
		Unfinished: stopped || row.HasAnyPrefix(start, unfinishedOpenings) || bytes.Contains(end, []byte(abortedEnding)),
	}
	if !rec.FromMod {
		// The user's words in a result are counted in their own rows.
		found.Estimate = max(row.ResultTokens, found.Estimate-rec.addResponses(position, b, start, display))
	}
	rec.Results = append(rec.Results, found)
}
