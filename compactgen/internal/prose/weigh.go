package prose

import (
	"slices"
	"strings"
	"unicode"

	"clamp/tags"
)

// A cue is wording that marks a passage as carrying the point.
type cue struct {
	phrases phrases
	weight  int
	kind    tags.Kind // the tag for which it counts; None for all
}

var cues = []cue{
	{weight: 6, phrases: newPhrases(`decision/decided/conclusion/verdict/important/recommend/recommended/recommendation | root cause |
		in short | bottom line | tl dr | we agree/agreed | the rule | rule/fix/solution ,`)},
	{weight: 3, phrases: newPhrases(`never/always/must | do not | we will | go/going with | the fix/solution/key | turns out | settled/chose | overview/gap`)},
	{weight: 2, phrases: newPhrases(`because/instead/so/therefore/means | rather than`)},
	{weight: 5, kind: tags.Arch, phrases: newPhrases(`design/approach/architecture/tradeoff/tradeoffs/rationale/why/goal/proposal/flow | trade off/offs`)},
	{weight: 5, kind: tags.Bug, phrases: newPhrases(`bug/cause/causes/caused/culprit/problem/panic/fatal/race/wrong/broken | the issue | what happened`)},
	{weight: 4, kind: tags.Bug, phrases: newPhrases(`error/fail/fails/failed/failing/failure/exception/traceback/crash/crashes/expected/undefined | falls back`)},
	{weight: 8, kind: tags.Task, phrases: newPhrases(`todo/remaining/remains/pending/blocked/outstanding/unfinished/in_progress | next step/steps/up/task/tasks/is/, |
		left to | whats next/left | still need/needs/to/open/missing | not yet | in progress | follow up/ups | open questions/items`)},
	{weight: 2, kind: tags.Task, phrases: newPhrases(`done/complete/completed/status/plan/step/steps/task/tasks`)},
	{weight: 5, kind: tags.API, phrases: newPhrases(`returns/accepts/schema/field/fields/func/interface/endpoint/endpoints/contract/signature/request/response/post/patch/api`)},
}

// narration says what the writer is about to do or asks for leave, and holds nothing to remember.
var narration = newPhrases(`let me | now let | now/first/next i/ill | now/first/next/also , let/ill | would you | want me | do you | shall/should i |
	youre right/absolutely | good/great question/catch/point/idea | perfect/great/excellent |
	user has approved | you can now/refer | start with updating | your plan has`)

// weigh says how likely each passage is to carry the text's point.
func weigh(passages []*Passage, kind tags.Kind) map[*Passage]int {
	const opening = 3 // the first thing said tells what the text is about
	weights := make(map[*Passage]int, len(passages))
	lent := make(map[*Passage]int, len(passages))
	opened := false
	previous := 0
	for _, p := range passages {
		words := wordsOf(p.Text)
		own := cueWeight(words, kind)
		inherited := lent[p.Parent]
		lent[p] = max(own, inherited)
		switch {
		case p.Role == Code:
			inherited = codeShare(p, inherited)
			own /= 2
		case p.Continues:
			inherited = max(inherited, previous) / 2
		}
		previous = own
		if isFiller(p, words) {
			continue
		}
		weights[p] = max(own, inherited) + min(own, inherited)/2 + formWeight(p)
		if !opened && p.Role != Code && p.Role != Heading {
			weights[p] += opening
			lent[p] += opening
			opened = true
		}
	}
	return weights
}

func cueWeight(words wording, kind tags.Kind) int {
	weight := 0
	for _, c := range cues {
		applies := c.kind == tags.None || c.kind == kind
		if applies && c.phrases.in(words) {
			weight += c.weight
		}
	}
	return weight
}

// codeShare passes an announcement's weight on to a short block, such as a command.
// Of a listing only the start counts, and little.
func codeShare(line *Passage, weight int) int {
	const shortBlock = 4
	switch {
	case line.Parent == nil:
		return 0
	case len(line.Parent.Children) <= shortBlock:
		return weight
	case slices.Contains(line.Parent.Children[:shortBlock], line):
		return 1
	}
	return 0
}

func formWeight(p *Passage) int {
	if p.Role == Code {
		return 0
	}
	weight := 1
	if p.Labelled {
		weight++
	}
	if p.Stressed {
		weight += 3
	}
	if strings.ContainsAny(p.Text, "`_/0123456789") {
		weight++
	}
	return weight
}

// isFiller finds narration, closing questions, and news without content, such as "Found the root cause."
func isFiller(p *Passage, words wording) bool {
	const fewest = 6
	if p.Role != Sentence {
		return false
	}
	if !strings.ContainsFunc(p.Text, unicode.IsLetter) {
		return true
	}
	isBareNews := len(words) < fewest && bareNews.open(words)
	return isBareNews || narration.open(words) || strings.HasSuffix(p.Text, "?")
}

var bareNews = newPhrases(`found/done/yes/ok/okay | i found/see | ive found | now i`)
