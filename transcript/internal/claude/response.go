package claude

import (
	"slices"
	"strconv"
	"strings"

	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

var (
	answerOpenings    = []string{"User has answered your question", "Your questions have been answered", "The user answered"}
	rejectionOpenings = []string{"The user doesn't want to ", "Permission for this tool use was denied"}
	// dismissalOpenings start the reasons that the client gives when the user leaves its questions.
	dismissalOpenings = []string{"The user wants to clarify", "The user has indicated they have provided enough answers"}

	reasonMark    = plain.Pattern(`[Tt]he user said:\n|The user provided the following reason for the rejection:`)
	partialAnswer = plain.Pattern(`(?m)^\s*- "(.*)"\n\s+Answer: (.+)`)
	answerEnding  = plain.Pattern(`\.\s+(You can now continue|Read the answers)[^"]*$|\.$`)
)

// addResponses gives a row to each thing that the user said in the result at a position.
// Start is the opening of the result's text.
func (rec *record) addResponses(position int, b *block, start string, display located) (tokens int32) {
	var found []row.Response
	at := b.at
	if answers := displayedAnswers(display.raw); answers != nil && !b.failed {
		found = answers
		at = display.at
	} else if b.failed && row.HasAnyPrefix(start, rejectionOpenings) {
		found = rejectionReasons(b.words())
	} else if row.HasAnyPrefix(start, answerOpenings) {
		found = quotedAnswers(b.words())
	}
	for n, said := range found {
		said.Words = strings.TrimSpace(plain.Text(withoutPasteMarks(said.Words)))
		said.Question = plain.Line(said.Question)
		said.CallID = b.id
		if said.Words == "" {
			continue
		}
		draft := row.Draft{Kind: row.Prompt, Source: row.SourceUser, Label: row.LabelOf(said.Words), Own: at}
		draft.Details = &row.Details{Response: &said}
		draft.Estimate = int32(row.Estimate(said.Words))
		rec.Add(position, draft).ID = row.NewID(rec.Identity()+"/"+strconv.Itoa(position), n)
		tokens += draft.Estimate
	}
	return tokens
}

// displayedAnswers reads answers from the client's own copy of a result, where they need no guessing.
// The first member tells such a copy from the large ones of other tools.
func displayedAnswers(display []byte) (answers []row.Response) {
	start := string(display[:min(len(display), 24)])
	if !strings.Contains(start, `"questions"`) && !strings.Contains(start, `"answers"`) && !strings.Contains(start, `"annotations"`) {
		return nil
	}
	var notes []row.Response
	asked := false
	c := newCursor(display)
	for name := range c.Members() {
		switch string(name) {
		case "questions":
			asked = true
		case "answers":
			for question := range c.Members() {
				answers = append(answers, row.Response{Question: string(question), Words: c.argument()})
			}
		case "annotations":
			for question := range c.Members() {
				notes = append(notes, row.Response{Question: string(question), Words: c.Field("notes")})
			}
		}
	}
	for _, note := range notes {
		i := slices.IndexFunc(answers, func(answer row.Response) bool { return answer.Question == note.Question })
		if i < 0 {
			answers = append(answers, note)
			continue
		}
		answers[i].Words = withNote(answers[i].Words, note.Words)
	}
	for i := range answers {
		answers[i].Certain = asked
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
func quotedAnswers(text string) (answers []row.Response) {
	_, text, _ = strings.Cut(answerEnding().ReplaceAllString(text, ""), `"`)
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
		answers = append(answers, row.Response{Question: question, Words: withNote(strings.TrimSuffix(part, `"`), note)})
		question = next
	}
	return answers
}

func rejectionReasons(text string) (reasons []row.Response) {
	mark := reasonMark().FindStringIndex(text)
	if mark == nil {
		return nil
	}
	reason, _, _ := strings.Cut(text[mark[1]:], "\n\nNote: The user's next message")
	reason = withoutWrappers(strings.TrimSpace(reason))
	if !row.HasAnyPrefix(reason, dismissalOpenings) {
		return []row.Response{{Words: reason, Rejects: true, Certain: true}}
	}
	for _, pair := range partialAnswer().FindAllStringSubmatch(reason, -1) {
		reasons = append(reasons, row.Response{Question: pair[1], Words: pair[2], Certain: true})
	}
	return reasons
}
