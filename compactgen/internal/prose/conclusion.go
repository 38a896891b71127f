package prose

import (
	"slices"
	"strings"

	"clamp/tags"
	"clamp/transcript/plain"
)

var (
	rootCauses = newPhrases(`root cause | the culprit | the real/actual/underlying/fundamental/core bug/problem/issue/cause |
		the bug is/was | is/thats the bug | found the/a bug | critical bug`)
	bugLabels = newPhrases(`the bug ,`)
	decisions = newPhrases(`decision/recommendation , | i/we/ive/weve decided/chose/chosen/settled | i/id recommend | i would recommend |
		my recommendation | id/ill/well go with | im/were going with`)
	// searching is wording for a conclusion that is still to be reached.
	searching = newPhrases(`to find/understand/identify/confirm/determine/see | not the/a root/real/actual/culprit | might/may/maybe/whether/if`)
)

// Conclusion is a root cause (BUG) or a decision (ARCH) in a reply.
type Conclusion struct {
	Kind    tags.Kind
	Excerpt string
	Reason  string
}

// FindConclusion returns the first conclusion in a reply. It knows only English.
func FindConclusion(reply string) (Conclusion, bool) {
	const shortest = 8 // words: less is news of a conclusion, without the conclusion
	reply = bothEnds(reply)
	passages := Outline(reply)
	for i, p := range passages {
		found := conclusionIn(p)
		if found.Kind == tags.None {
			continue
		}
		found.Excerpt = conclusionText(passages[i:])
		// "Found the root cause." and "I recommend option B" have their content elsewhere in the reply.
		words := wordsOf(p.Text)
		if isFiller(p, words) || slices.Contains(words, "option") {
			found.Excerpt = Gist(reply, found.Kind)
		}
		return found, wordCount(found.Excerpt) >= shortest
	}
	return Conclusion{}, false
}

// Narrates reports whether a sentence only says what its writer will do next, as "Let me look" does. It knows only English.
func Narrates(sentence string) bool {
	const openingBytes = 48
	return narration.open(wordsOf(sentence[:min(len(sentence), openingBytes)]))
}

func conclusionIn(p *Passage) Conclusion {
	if p.Role == Code || strings.HasSuffix(p.Text, "?") {
		return Conclusion{}
	}
	words := wordsOf(p.Text)
	if p.Role == Heading {
		words = append(words, pause)
	}
	const openingWords = 8
	opening := words[:min(len(words), openingWords)]
	var found Conclusion
	switch {
	case rootCauses.in(words), bugLabels.open(words):
		found = Conclusion{Kind: tags.Bug, Reason: "a root cause that Claude found"}
	case decisions.in(opening) && !slices.Contains(words[1:], "decision"):
		found = Conclusion{Kind: tags.Arch, Reason: "a decision or recommendation of Claude's"}
	default:
		return Conclusion{}
	}
	if narration.open(words) || searching.in(opening) {
		return Conclusion{}
	}
	return found
}

// conclusionText quotes the first passage, and those after it until it says something.
func conclusionText(passages []*Passage) string {
	const enough = 120
	chosen := selection{}
	size := 0
	for i, p := range passages {
		leadsOn := i > 0 && (passages[i-1].Announces() || p.Parent == passages[0])
		isOver := (size >= enough && !leadsOn) || (i > 0 && p.Role == Heading)
		if isOver || size >= wholeUnits {
			break
		}
		if p.Role != Code && (i == 0 || standsAlone(p)) && !isFiller(p, wordsOf(p.Text)) {
			chosen[p] = plain.Clip(p.Text, passageUnits)
			size += plain.Units(chosen[p])
		}
	}
	return chosen.join(passages)
}
