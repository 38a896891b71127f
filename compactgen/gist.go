package compactgen

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"clamp/tags"
	"clamp/transcript/plain"
)

const (
	gistUnits = 280
	// Of a longer text only both ends are weighed: that is where a point is made.
	weighedBytes = 8 << 10
)

// sentences splits text at line ends, and at full stops that are not inside a name or number.
func sentences(text string) (all []string) {
	add := func(sentence string) {
		sentence = strings.TrimSpace(sentence)
		if strings.ContainsFunc(sentence, unicode.IsLetter) {
			all = append(all, sentence)
		}
	}
	start := 0
	for i, r := range text {
		switch r {
		case '.', '!', '?':
			if !strings.HasPrefix(text[i+1:], " ") || abbreviated(text[start:i]) {
				continue
			}
		case '\n', '。', '！', '？':
		default:
			continue
		}
		end := i + utf8.RuneLen(r)
		add(text[start:end])
		start = end
	}
	add(text[start:])
	return all
}

func abbreviated(before string) bool {
	word := strings.TrimLeft(before[strings.LastIndexByte(before, ' ')+1:], "(")
	return slices.Contains([]string{"e.g", "i.e", "vs", "cf"}, word)
}

// A cue is how a word starts that marks a sentence as carrying the point.
type cue struct {
	start  string
	weight int
	kind   tags.Kind // the tag for which it counts; None for all
}

// cues is by first letter, so that a long text is weighed within a key press.
var cues = func() (byLetter [26][]cue) {
	add := func(kind tags.Kind, weight int, starts string) {
		for start := range strings.SplitSeq(starts, "|") {
			byLetter[start[0]-'a'] = append(byLetter[start[0]-'a'], cue{start: start, weight: weight, kind: kind})
		}
	}
	add(tags.None, 6, "decision|decided|conclusion|root cause|important|in short|bottom line|we agree|rule")
	add(tags.None, 4, "never|always|must|do not|don't|we'll|we will|go with|recommend|only")
	add(tags.None, 3, "because|instead|rather than|so that|the fix|turns out|settled|chose")
	add(tags.None, 2, "option")
	add(tags.Arch, 5, "design|trade-off|tradeoff|because|stateless|architecture")
	add(tags.Bug, 5, "bug|error|fail|panic|exception|race|cause|repro|expected|crash")
	add(tags.Task, 5, "next|todo|remain|left to|still need|done|pending")
	add(tags.API, 5, "returns|get /|post /|put /|delete /|schema|field|func |interface|endpoint|contract")
	return byLetter
}()

func weigh(sentence string, kind tags.Kind) (weight int) {
	lower := strings.ToLower(sentence)
	isLetter := func(i int) bool { return i >= 0 && lower[i] >= 'a' && lower[i] <= 'z' }
	var met [7]bool // each strength of cue counts once
	for i := range len(lower) {
		if !isLetter(i) || isLetter(i-1) {
			continue
		}
		for _, c := range cues[lower[i]-'a'] {
			if strings.HasPrefix(lower[i:], c.start) && !met[c.weight] && (c.kind == tags.None || c.kind == kind) {
				met[c.weight] = true
				weight = weight + c.weight
			}
		}
	}
	if strings.ContainsAny(sentence, "`_/0123456789") {
		weight++
	}
	if strings.HasSuffix(sentence, "?") || strings.HasPrefix(lower, "let me ") {
		weight -= 2
	}
	return weight
}

var decoration = regexp.MustCompile(`^(?:#+ |[-*>] |\d+\. )+|\*\*`)

var backReference = lazily(`(?i)^(?:yes|yep|yeah|no|nope|ok|okay|sure|agreed)\b[^,:;]{0,12}$|\b(?:(?:option|plan|approach|variant|number) (?:\w|one|two|three)|the (?:first|second|third|last|former|latter|other)(?: one| option|\W*$)|(?:do|with|use) (?:that|it|this)(?: one)?\W*$|go ahead)(?:\b|$)`)

// RefersBack reports whether a prompt, such as "Go with option B", says nothing without the reply before it.
func RefersBack(prompt string) bool {
	const longest = 100
	return len(prompt) <= longest && backReference().MatchString(prompt)
}

// Gist is a short text whole, and else the sentences that carry its point, in their order.
func Gist(text string, kind tags.Kind) string {
	if len(text) > 2*weighedBytes {
		text = text[:weighedBytes] + "\n" + text[len(text)-weighedBytes:]
	}
	text = plain.Text(text)
	if whole := plain.Line(text); plain.Units(whole) <= gistUnits {
		return whole
	}
	all := sentences(text)
	if len(all) == 0 {
		return plain.Clip(plain.Line(text), gistUnits)
	}
	weights := make([]int, len(all))
	order := make([]int, len(all))
	for i := range all {
		weights[i] = weigh(all[i], kind)
		order[i] = i
	}
	weights[0]++ // it says what the turn is about
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })

	const gap = " … "
	var chosen []int
	room := gistUnits
	for _, i := range order {
		// Filler would only cost the new context tokens.
		if len(chosen) == 4 || (len(chosen) > 0 && weights[i]*2 < weights[order[0]]) {
			break
		}
		all[i] = plain.Clip(plain.Line(decoration.ReplaceAllString(all[i], "")), gistUnits)
		repeated := slices.ContainsFunc(chosen, func(j int) bool { return all[j] == all[i] })
		if size := plain.Units(all[i]); size <= room && !repeated {
			chosen = append(chosen, i)
			room = room - size - plain.Units(gap)
		}
	}
	slices.Sort(chosen)
	gist := all[chosen[0]]
	for n, i := range chosen[1:] {
		if i == chosen[n]+1 {
			gist += " " + all[i]
		} else {
			gist += gap + all[i]
		}
	}
	return gist
}
