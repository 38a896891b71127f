package claude

import (
	"strings"

	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// Said implements row.Client.
func (Client) Said(own []byte, r *row.Row) (words, question string, err error) {
	var said speech
	withCursor(own, func(c *cursor) {
		said = speechOf(c.readRowBlocks(), row.WordingOf(r) == row.TypedWords)
		err = c.Err()
	})
	return said.words, said.question, err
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
)

// readSpeech finds the user's words in one text. Typed means that the client
// vouches for the text, so it counts even if it opens like a notice.
func readSpeech(text string, typed bool) speech {
	text, _ = row.CutMark(text)
	text = strings.TrimSpace(text)
	if text == "" {
		return speech{}
	}
	text = withoutWrappers(text)
	switch tag := openingTag(text); {
	case text == "":
		return speech{source: row.SourceSystem}
	case text == "(no content)", text == "Tool loaded.":
		return speech{source: row.SourceSystem, aside: true}
	case quotesMarkup(text) && (typed || clientSource(text) != row.SourceReport):
	case tag == "command-name", tag == "command-message", tag == "command-args":
		return commandSpeech(text)
	case tag == "user-memory-input":
		return asideOf(elementText(text, tag), "", row.SourceSystem)
	case tag != "" && clientSource(text) != "":
		return speech{source: clientSource(text)}
	case strings.HasPrefix(text, interruptOpening):
		return speech{source: row.SourceSystem}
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
var instructionMarks = plain.Pattern(`(Always preserve|Focus summary on|Discard): \[|Summarize everything else aggressively\.|(?i:^\s*clamp prune)`)

func commandSpeech(text string) speech {
	name := elementText(text, "command-name")
	arguments := elementText(text, "command-args")
	if name == "/compact" && instructionMarks().MatchString(arguments) {
		arguments = ""
	}
	return asideOf(arguments, name, row.SourceCommand)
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
		return speech{source: row.SourcePlan}
	}
	return speech{words: text[at+len(planFeedback):], question: row.PlanQuestion}
}
