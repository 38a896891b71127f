package transcript

import (
	"bytes"
	"cmp"
	"strings"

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
		for name := range c.members() {
			switch string(name) {
			case "offset", "limit":
				input.partial = true
			case "run_in_background":
				input.background = c.flag()
				continue
			}
			rank := subjectRank(name)
			if rank < input.rank && c.peek() == '"' {
				input.subject = c.raw()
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
func callRow(b *block) Row {
	input := readCallInput(b.input)
	row := Row{
		Kind:        Tool,
		Source:      labelOf(b.name),
		ToolUseID:   b.id,
		Partial:     input.partial,
		details:     &details{unfinished: true, background: input.background},
		own:         b.at,
		ownEstimate: b.estimate(),
	}
	if input.rank < wholeInputs {
		row.subject = plain.Text(unquote(input.subject))
	}
	if input.rank < pathInputs {
		// A path is shortened against the project later, and must be whole for that.
		row.Label = plain.Clip(plain.Line(row.subject), longestPath)
		return row
	}
	label := opening(input.subject, labelUnits)
	if input.subject == nil {
		label = strings.Join(newCursor(b.input).flatten(), " ")
	}
	if tool, isMCP := strings.CutPrefix(b.name, "mcp__"); isMCP {
		label = strings.Replace(tool, "__", " ", 1) + " " + label
	}
	row.Label = cmp.Or(labelOf(label), row.Source)
	return row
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
func (r *record) addResult(position int, b *block, display located) {
	const (
		openingUnits = 16 // as many escapes, and so about a hundred plain letters
		endingBytes  = 80
	)
	var text []byte
	if len(b.inner) > 0 {
		text = b.inner[0].text
	}
	start := opening(text, openingUnits)
	end := text[max(0, len(text)-endingBytes):]
	stopped := b.failed && strings.Contains(start, "\n"+interruptOpening) // after the command's exit code
	found := result{
		callID:     b.id,
		at:         b.wordsAt(),
		estimate:   b.estimate(),
		failed:     b.failed,
		sideFile:   strings.HasPrefix(start, sideFileMark),
		unfinished: stopped || hasAnyPrefix(start, unfinishedOpenings) || bytes.Contains(end, []byte(abortedEnding)),
	}
	if !r.fromMod {
		// The user's words in a result are counted in their own rows.
		found.estimate = max(resultTokens, found.estimate-r.addResponses(position, b, start, display))
	}
	r.results = append(r.results, found)
}

func hasAnyPrefix(text string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
