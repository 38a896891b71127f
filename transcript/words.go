package transcript

import (
	"regexp"
	"strings"

	"clamp/transcript/plain"
)

// wording says how to get at the words of a prompt.
type wording uint8

const (
	wordsInFile  wording = iota
	typedWords           // in the file too, and the client vouches that the user typed them
	wordsInLabel         // the label is all of them
	modelsWords          // the model wrote them, for a subagent
)

// FromUser reports whether the row is a message of the user's: a prompt, the
// arguments of a command, an answer, or the reason for rejecting a call.
func (r *Row) FromUser() bool {
	return r.Kind == Prompt && r.Source == sourceUser && r.wording != modelsWords
}

// Said returns the words that the user wrote in a row, whole and without the
// client's wrappers, or "" if there are none. Question is what they respond to,
// if anything: a question, a rejected call such as "Bash rm x", or a command
// such as "/review". Like Body, it can read a copy of a row during an update.
func (x *Index) Said(row *Row) (words, question string, err error) {
	switch {
	case !row.FromUser(), row.own.length == 0:
		return "", "", nil
	case row.response != nil:
		return row.response.words, row.response.question, nil
	case row.wording == wordsInLabel:
		return row.Label, "", nil
	}
	raw, err := readAt(x.reader(), nil, row.own.offset, int64(row.own.length))
	if err != nil {
		return "", "", err
	}
	var said speech
	withCursor(raw, func(c *cursor) {
		said = speechOf(c.readRowBlocks(), row.wording == typedWords)
		if c.err != nil {
			err = ErrReload
		}
	})
	return plain.Text(said.words), plain.Line(said.question), err
}

// speech is what a text in a user record turns out to be.
type speech struct {
	words    string // the user's own
	question string
	source   string // who wrote the text, if the user wrote none of it
	aside    bool   // the model is not asked to reply: a command, a memory or filler
}

// speechOf joins what the text blocks say.
func speechOf(blocks []block, typed bool) (all speech) {
	for i := range blocks {
		if blocks[i].text == nil {
			continue
		}
		one := readSpeech(blocks[i].decoded(), typed)
		switch {
		case all.words == "" && (one.words != "" || all.source == ""):
			all = one
		case one.words != "":
			all.words += "\n" + one.words
		}
	}
	return all
}

const (
	planOpening  = "Implement the following plan:\n"
	planFeedback = "\n\nUser feedback on this plan: "
	planQuestion = "the plan"
)

// readSpeech finds the user's words in one text. Typed means that the client
// vouches for the text, so it counts even if it opens like a notice.
func readSpeech(text string, typed bool) speech {
	text = strings.TrimSpace(text)
	if text == "" {
		return speech{}
	}
	text = withoutWrappers(text)
	switch tag := openingTag(text); {
	case text == "":
		return speech{source: sourceSystem}
	case text == "(no content)", text == "Tool loaded.":
		return speech{source: sourceSystem, aside: true}
	case tag == "command-name", tag == "command-message", tag == "command-args":
		return commandSpeech(text)
	case tag == "user-memory-input":
		return asideOf(elementText(text, tag), "", sourceSystem)
	case tag != "" && clientSource(text) != "":
		return speech{source: clientSource(text)}
	case strings.HasPrefix(text, interruptOpening):
		return speech{source: sourceSystem}
	case typed:
	case strings.HasPrefix(text, planOpening):
		return planSpeech(text)
	default:
		if source := noticeSource(text, tag); source != "" {
			return speech{source: source}
		}
	}
	return speech{words: strings.TrimSpace(withoutPasteMarks(text))}
}

// instructionMarks are in the text that clamp writes for /compact, which quotes tools and the model.
var instructionMarks = regexp.MustCompile(`(Always preserve|Focus summary on|Discard): \[|Summarize everything else aggressively\.`)

func commandSpeech(text string) speech {
	name := elementText(text, "command-name")
	arguments := elementText(text, "command-args")
	if name == "/compact" && instructionMarks.MatchString(arguments) {
		arguments = ""
	}
	return asideOf(arguments, name, sourceCommand)
}

func asideOf(words, question, otherwise string) speech {
	words = strings.TrimSpace(withoutPasteMarks(words))
	if words == "" {
		return speech{source: otherwise, aside: true}
	}
	return speech{words: words, question: question, aside: true}
}

// planSpeech reads the plan that the client submits after clearing the context.
// The model wrote all of it but a comment at the end.
func planSpeech(text string) speech {
	at := strings.LastIndex(text, planFeedback)
	if at < 0 {
		return speech{source: sourcePlan}
	}
	return speech{words: text[at+len(planFeedback):], question: planQuestion}
}
