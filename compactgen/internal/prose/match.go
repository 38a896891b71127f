package prose

import (
	"slices"
	"strings"

	"clamp/transcript/plain"
)

// Summary finds the sentences of a summary by their terms.
type Summary struct {
	sentences []summarySentence
	byKey     map[string][]int // positions in sentences, in order
	quotes    []quotingLine
}

// quotingLine is a line of the summary that has a quotation mark.
type quotingLine struct {
	text  string
	lower string
}

type summarySentence struct {
	text  string
	terms []term
}

// IndexSummary prepares a summary to be searched.
func IndexSummary(summary string) *Summary {
	index := &Summary{byKey: map[string][]int{}}
	for line := range strings.Lines(summary) {
		if strings.Contains(line, `"`) {
			text := plain.Line(line)
			index.quotes = append(index.quotes, quotingLine{text: text, lower: strings.ToLower(text)})
		}
	}
	for position, text := range Sentences(summary) {
		terms := termsOf(text)
		index.sentences = append(index.sentences, summarySentence{text: text, terms: terms})
		for _, t := range terms {
			index.add(t.key, position)
			if !t.identifier {
				continue
			}
			// "session.State" mentions State too.
			for part := range strings.FieldsFuncSeq(t.text, func(r rune) bool { return strings.ContainsRune(`./\-`, r) }) {
				index.add(newTerm(part).key, position)
			}
			index.add(stem(t.key), position)
		}
	}
	return index
}

func (x *Summary) add(key string, position int) {
	known := x.byKey[key]
	if len(known) == 0 || known[len(known)-1] != position {
		x.byKey[key] = append(known, position)
	}
}

// places lists the sentences that have a term. "store.Save" may be written "Save", and "NEVER" "never".
func (x *Summary) places(t term) []int {
	found := x.byKey[t.key]
	if found != nil || !t.identifier {
		return found
	}
	member := t.text[strings.LastIndexByte(t.text, '.')+1:]
	if member != t.text && member != strings.ToLower(member) {
		return x.byKey[newTerm(member).key]
	}
	if strings.ContainsAny(t.key, `_/\.0123456789`) || t.text != strings.ToUpper(t.text) {
		return nil
	}
	return x.byKey[stem(t.key)]
}

// Verdict is what a summary holds of a text.
type Verdict struct {
	Held     bool
	Sentence string   // the closest if the text is held, else one that seems to say otherwise
	Missing  []string // the text's key terms that the summary lacks
}

// Claim is a text to look for in a summary.
type Claim struct {
	Point    string // its terms are compared
	Verbatim string // a summary that quotes its opening holds the claim
	// EvenDenied counts a sentence that says the opposite as holding the claim.
	EvenDenied bool
}

// Judge says whether the summary holds a claim.
func (x *Summary) Judge(claim Claim) Verdict {
	const sentenceUnits = 300
	v := x.compare(claim)
	quoting := x.quoting(claim.Verbatim)
	if quoting != "" {
		v.Held = true
		v.Sentence = quoting
	}
	v.Sentence = plain.Clip(plain.Line(undecorated(v.Sentence)), sentenceUnits)
	return v
}

// compare sets each sentence of a text against the place in the summary that is closest to it.
func (x *Summary) compare(sought Claim) Verdict {
	var all []term
	var found, total float64
	var best, against closest
	for _, claim := range Sentences(strings.ReplaceAll(sought.Point, gap, "\n")) {
		terms := termsOf(claim)
		all = append(all, terms...)
		c := x.closestTo(claim, distinct(terms))
		total += c.total
		if c.opposed && !sought.EvenDenied {
			against = c
			continue
		}
		found += c.found
		if c.found > best.found {
			best = c
		}
	}
	v := Verdict{Sentence: against.sentence}
	for _, t := range keyTerms(all) {
		if x.places(t) == nil {
			v.Missing = append(v.Missing, t.text)
		}
	}
	// A few terms meet by chance, so a short text needs a larger share of them.
	const share, surplus, largestShare = 0.44, 0.8, 0.85
	if total > 0 && found >= min(share*total+surplus, largestShare*total) {
		v.Held = true
		v.Sentence = best.sentence
	}
	return v
}

// quoting finds the sentence that has a text's opening in quotation marks, as summaries list the user's messages.
func (x *Summary) quoting(text string) string {
	const openingBytes = 80
	text = strings.ToLower(plain.Line(text[:min(len(text), 4*openingBytes)]))
	quote := `"` + text + `"`
	if len(text) > openingBytes {
		quote = `"` + text[:openingBytes]
	}
	for _, line := range x.quotes {
		if text != "" && strings.Contains(line.lower, quote) {
			return line.text
		}
	}
	return ""
}

// closest is the summary's best match for one sentence of a row.
type closest struct {
	sentence string
	found    float64 // the weight of the terms that it has
	total    float64
	opposed  bool
}

// A term counts in full in the matching sentence. Further away it may be about something else.
const (
	besideShare    = 0.8
	elsewhereShare = 0.3
)

func (x *Summary) closestTo(claim string, terms []term) closest {
	var total, anywhere float64
	scores := map[int]float64{}
	for _, t := range terms {
		weight := 1.0
		if t.identifier && len(t.key) > 1 {
			weight = 2
		}
		total += weight
		places := x.places(t)
		if places != nil {
			anywhere += weight * elsewhereShare
		}
		for position, share := range sharesAround(places) {
			scores[position] += weight * (share - elsewhereShare)
		}
	}
	best := closest{total: total}
	bestRank := 0.0
	for position, s := range x.sentences {
		if scores[position] <= bestRank {
			continue
		}
		found := anywhere + scores[position]
		opposed := found*2 >= total && contradicts(claim, terms, s)
		rank := scores[position]
		if opposed { // a summary may quote a rule in one place, and tell of its breach in another
			rank *= besideShare
		}
		if rank > bestRank {
			bestRank = rank
			best = closest{sentence: s.text, found: found, total: total, opposed: opposed}
		}
	}
	return best
}

func sharesAround(places []int) map[int]float64 {
	shares := map[int]float64{}
	for _, position := range places {
		shares[position-1] = besideShare
		shares[position+1] = besideShare
	}
	for _, position := range places {
		shares[position] = 1
	}
	return shares
}

// refusals say no to something without standing right before it.
var refusals = newPhrases(`forbidden/banned/rejected/prohibited/removed/dropped/reverted/replaced/replace/untouched/unchanged/alone |
	over/from/missing/lacks/failed/fails/fixed/stop/stopped/off/only/non/disabled`)

// contradicts reports whether one side denies what the other affirms, or they give different amounts.
func contradicts(claim string, terms []term, s summarySentence) bool {
	if isOpposite(terms, s.terms) && isOpposite(s.terms, terms) {
		return true // "A, not B" against "B, not A"
	}
	denies := func(text string) bool {
		words := wordsOf(text)
		return negations.in(words) || refusals.in(words)
	}
	if isOpposite(terms, s.terms) && !denies(s.text) {
		return true
	}
	if isOpposite(s.terms, terms) && !denies(claim) {
		return true
	}
	return slices.ContainsFunc(terms, func(t term) bool { return hasOtherAmount(t, s.terms) })
}

// isOpposite reports whether a term that one side negates stands in the other, and is never negated there.
func isOpposite(negating, affirming []term) bool {
	return slices.ContainsFunc(negating, func(t term) bool {
		affirmed := false
		for _, other := range affirming {
			if other.key == t.key && other.negated {
				return false
			}
			affirmed = affirmed || other.key == t.key
		}
		return t.negated && affirmed
	})
}

// hasOtherAmount finds "48 hours" where "72 hours" was said.
func hasOtherAmount(number term, others []term) bool {
	if number.unit == "" || slices.ContainsFunc(others, func(t term) bool { return t.key == number.key }) {
		return false
	}
	return slices.ContainsFunc(others, func(t term) bool { return t.unit == number.unit })
}
