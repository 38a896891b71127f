package prose

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"clamp/transcript/plain"
)

// FindRules returns the sentences of a prompt that state a standing rule, a
// correction, a decision or a preference, one a line, and which of those the
// first is. It would rather miss one than flag a task. It knows only English.
func FindRules(prompt string) (excerpt, reason string) {
	const most, longestPrompt, longestSentence, shortPrompt = 4, 16_000, 400, 300
	// In a long prompt, some sentence or other always sounds general.
	isShort := len(prompt) <= shortPrompt
	var found []string
	for _, sentence := range Sentences(OwnWords(plain.Clip(prompt, longestPrompt))) {
		if len(sentence) > longestSentence || slices.Contains(found, sentence) {
			continue
		}
		why := lastingReason(statementOf(sentence), isShort)
		if why == "" {
			continue
		}
		reason = cmp.Or(reason, why)
		found = append(found, sentence)
		if len(found) == most {
			break
		}
	}
	return strings.Join(found, "\n"), reason
}

// statementOf is a sentence's words up to the question in it: "let's use X, can you add it?" gives "let's use X".
func statementOf(sentence string) wording {
	words := wordsOf(undecorated(sentence))
	for at := range words {
		if requests.open(words[at:]) && startsClause(words, at) {
			return words[:at]
		}
	}
	if strings.HasSuffix(strings.TrimRight(sentence, `)"' `), "?") {
		return nil
	}
	return words
}

// startsClause reports whether an order could start at a word: at the opening, after a pause, or after "please" and its like.
func startsClause(words wording, at int) bool {
	return at == 0 || connectives.open(words[at-1:])
}

// lastingReason says why a statement should outlast its turn, or is empty.
func lastingReason(words wording, trustWeak bool) string {
	if len(words) < 2 {
		return ""
	}
	first := len(lastingForms)
	for at, word := range words {
		for _, n := range formsByFirstWord()[word] {
			form := &lastingForms[n]
			allowed := trustWeak || !form.weak
			if n < first && allowed && form.matchesAt(words, at) {
				first = n
			}
		}
	}
	if first == len(lastingForms) || lookalikes.in(words) || errorReports.open(words) {
		return ""
	}
	return lastingForms[first].reason
}

// formsByFirstWord gives positions in lastingForms, so that most words cost one look-up.
var formsByFirstWord = sync.OnceValue(func() map[string][]int {
	all := map[string][]int{}
	for n, form := range lastingForms {
		for word := range form.phrases.byFirstWord() {
			all[word] = append(all[word], n)
		}
	}
	return all
})

// A lastingForm is one way of wording something that should outlast the turn.
type lastingForm struct {
	reason   string
	phrases  phrases
	asOrder  bool     // the phrase must start a clause
	then     *phrases // one of these must come later in the sentence
	subjects int      // how many words must follow that say what it is about
	weak     bool     // it counts only in a short prompt, and not in a task or a report of trouble
}

func (f *lastingForm) matchesAt(words wording, at int) bool {
	if f.asOrder && !startsClause(words, at) {
		return false
	}
	length := f.phrases.lengthAt(words[at:])
	if length == 0 {
		return false
	}
	rest := words[at+length:]
	if f.then != nil && !f.then.in(rest) {
		return false
	}
	if f.weak && isPassing(words) {
		return false
	}
	return subjectCount(rest) >= f.subjects
}

// subjectCount is 0 for "it for now" and "option B", which mean nothing later on.
func subjectCount(words wording) int {
	count := 0
	for i, word := range words {
		if len(word) > 1 && !commonWords.open(words[i:]) && !placeholders.open(words[i:]) {
			count++
		}
	}
	return count
}

// isPassing reports whether a sentence asks, gives a task or tells of trouble.
func isPassing(words wording) bool {
	for connectives.open(words) {
		words = words[1:]
	}
	return tasks.open(words) || questions.open(words) || incidents.in(words)
}
