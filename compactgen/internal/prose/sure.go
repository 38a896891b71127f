package prose

import (
	"slices"
	"strings"
)

// These wordings say in so many words that something is to last, or that it is the cause.
var (
	sureAnywhere = newPhrases(`from now/here/today on | henceforth | ever again | at all times | under no circumstance/circumstances |
		for this/the whole/entire session/project | for the rest of this/the session/project | as a rule | off limits | on purpose |
		we/you always/never use/run/write/commit/push/edit | should/must always/never | i told you | we/weve decided/agreed/settled |
		we have decided/agreed | i always/never want | use british/american | use the british/american`)
	sureAtStart = newPhrases(`always/never | going/moving forward | in future | rule/policy/convention/decision , | i prefer`)
	sureCauses  = newPhrases(`root cause , | root cause is/was | the bug is/was/,`)
)

// SaysItLasts reports whether some sentence of a text is plainly a standing rule or a settled decision.
func SaysItLasts(text string) bool {
	return slices.ContainsFunc(strings.Split(text, "\n"), func(sentence string) bool {
		words := statementOf(sentence)
		for connectives.open(words) {
			words = words[1:]
		}
		return sureAtStart.open(words) || sureAnywhere.in(words)
	})
}

// NamesCause reports whether a text plainly states what caused a fault.
func NamesCause(text string) bool { return sureCauses.in(wordsOf(text)) }
