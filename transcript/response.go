package transcript

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clamp/transcript/plain"
)

const questionTool = "AskUserQuestion"

// response is what the user said inside a tool's result: an answer, or the reason for a rejection.
type response struct {
	words    string
	question string
	callID   string
	rejects  bool // the question is the call itself
	certain  bool // the record's structure shows it, even where the call is not known
}

var (
	answerOpenings    = []string{"User has answered your question", "Your questions have been answered", "The user answered"}
	rejectionOpenings = []string{"The user doesn't want to ", "Permission for this tool use was denied"}
	// dismissalOpenings start the reasons that the client gives when the user leaves its questions.
	dismissalOpenings = []string{"The user wants to clarify", "The user has indicated they have provided enough answers"}

	reasonMark    = regexp.MustCompile(`[Tt]he user said:\n|The user provided the following reason for the rejection:`)
	partialAnswer = regexp.MustCompile(`(?m)^\s*- "(.*)"\n\s+Answer: (.+)`)
	answerEnding  = regexp.MustCompile(`\.\s+(You can now continue|Read the answers)[^"]*$|\.$`)
)

// addResponses gives a row to each thing that the user said in the result at a position.
// Start is the opening of the result's text.
func (r *record) addResponses(position int, b *block, start string, display located) (tokens int32) {
	var found []response
	at := b.at
	if answers := displayedAnswers(display.raw); answers != nil && !b.failed {
		found = answers
		at = display.at
	} else if b.failed && hasAnyPrefix(start, rejectionOpenings) {
		found = rejectionReasons(b.words())
	} else if hasAnyPrefix(start, answerOpenings) {
		found = quotedAnswers(b.words())
	}
	for n, said := range found {
		said.words = strings.TrimSpace(plain.Text(withoutPasteMarks(said.words)))
		said.question = plain.Line(said.question)
		said.callID = b.id
		if said.words == "" {
			continue
		}
		row := r.add(position, Row{Kind: Prompt, Source: sourceUser, Label: labelOf(said.words), own: at, details: &details{response: &said}})
		row.ID = NewID(r.identity()+"/"+strconv.Itoa(position), n)
		row.ownEstimate = int32(Estimate(said.words))
		tokens += row.ownEstimate
	}
	return tokens
}

// displayedAnswers reads answers from the client's own copy of a result, where they need no guessing.
// The first member tells such a copy from the large ones of other tools.
func displayedAnswers(display []byte) (answers []response) {
	start := string(display[:min(len(display), 24)])
	if !strings.Contains(start, `"questions"`) && !strings.Contains(start, `"answers"`) && !strings.Contains(start, `"annotations"`) {
		return nil
	}
	var notes []response
	asked := false
	c := newCursor(display)
	for name := range c.members() {
		switch string(name) {
		case "questions":
			asked = true
		case "answers":
			for question := range c.members() {
				answers = append(answers, response{question: string(question), words: c.argument()})
			}
		case "annotations":
			for question := range c.members() {
				notes = append(notes, response{question: string(question), words: c.field("notes")})
			}
		}
	}
	for _, note := range notes {
		i := slices.IndexFunc(answers, func(answer response) bool { return answer.question == note.question })
		if i < 0 {
			answers = append(answers, note)
			continue
		}
		answers[i].words = withNote(answers[i].words, note.words)
	}
	for i := range answers {
		answers[i].certain = asked
	}
	return answers
}

// withNote adds a note to an answer. A typed answer is often stored as both.
func withNote(answer, note string) string {
	if strings.Contains(answer, strings.TrimSpace(note)) {
		return answer
	}
	return answer + "\n" + note
}

// quotedAnswers reads the pairs in `…: "question"="answer", "question"="answer" user notes: note. You can now continue…`.
func quotedAnswers(text string) (answers []response) {
	_, text, _ = strings.Cut(answerEnding.ReplaceAllString(text, ""), `"`)
	parts := strings.Split(text, `"="`)
	question := parts[0]
	for i, part := range parts[1:] {
		next := ""
		if at := strings.LastIndex(part, `, "`); at >= 0 && i+2 < len(parts) {
			next = part[at+len(`, "`):]
			part = part[:at]
		}
		part, note, _ := strings.Cut(part, " user notes: ")
		part, _, _ = strings.Cut(part, " selected preview:")
		answers = append(answers, response{question: question, words: withNote(strings.TrimSuffix(part, `"`), note)})
		question = next
	}
	return answers
}

func rejectionReasons(text string) (reasons []response) {
	mark := reasonMark.FindStringIndex(text)
	if mark == nil {
		return nil
	}
	reason, _, _ := strings.Cut(text[mark[1]:], "\n\nNote: The user's next message")
	reason = withoutWrappers(strings.TrimSpace(reason))
	if !hasAnyPrefix(reason, dismissalOpenings) {
		return []response{{words: reason, rejects: true, certain: true}}
	}
	for _, pair := range partialAnswer.FindAllStringSubmatch(reason, -1) {
		reasons = append(reasons, response{question: pair[1], words: pair[2], certain: true})
	}
	return reasons
}

// checkResponses names the calls that a record rejects, and drops answers that
// are only the output of some other tool.
func (x *Index) checkResponses(r *record) {
	r.rows = slices.DeleteFunc(r.rows, func(row *Row) bool {
		said := row.response
		if said == nil {
			return false
		}
		call := x.callRow(said.callID)
		if said.rejects {
			said.question = nameRejected(call)
			return false
		}
		if call == nil {
			return !said.certain
		}
		return !strings.HasSuffix(call.Source, questionTool)
	})
}

func nameRejected(call *Row) string {
	switch {
	case call == nil:
		return "a tool call"
	case call.Source == "ExitPlanMode":
		return planQuestion
	case call.Label == call.Source:
		return call.Label
	}
	return call.Name() + " " + call.Label
}
