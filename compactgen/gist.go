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
	weighedBytes = 16 << 10
)

// sentences splits text at line ends, and at full stops that are not inside a name or number.
func sentences(text string) (all []string) {
	add := func(sentence string) {
		if sentence = strings.TrimSpace(sentence); strings.ContainsFunc(sentence, unicode.IsLetter) {
			all = append(all, sentence)
		}
	}
	start := 0
	for i, r := range text {
		end := i + utf8.RuneLen(r)
		stop := strings.ContainsRune(".!?", r) && strings.HasPrefix(text[end:], " ") && !abbreviated(text[start:i])
		if stop || strings.ContainsRune("\n。！？", r) {
			add(text[start:end])
			start = end
		}
	}
	add(text[start:])
	return all
}

func abbreviated(before string) bool {
	word := strings.TrimLeft(before[strings.LastIndexByte(before, ' ')+1:], "(")
	return slices.Contains([]string{"e.g", "i.e", "vs", "cf"}, word)
}

type cue struct {
	words  []string
	weight int
}

var (
	pointCues = []cue{
		{[]string{"decision", "decided", "conclusion", "root cause", "important", "in short", "bottom line", "we agree", "rule"}, 6},
		{[]string{"never", "always", "must", "do not", "don't", "we'll", "we will", "go with", "recommend", "only"}, 4},
		{[]string{"because", "instead", "rather than", "so that", "the fix", "turns out", "settled", "chose"}, 3},
	}
	kindCues = map[tags.Kind][]string{
		tags.Arch: {"design", "trade-off", "tradeoff", "because", "stateless", "architecture"},
		tags.Bug:  {"bug", "error", "fail", "panic", "exception", "race", "cause", "repro", "expected", "crash"},
		tags.Task: {"next", "todo", "remain", "left to", "still need", "done", "pending"},
		tags.API:  {"returns", "get /", "post /", "put /", "delete /", "schema", "field", "func ", "interface", "endpoint", "contract"},
	}
)

func weigh(sentence string, kind tags.Kind) (weight int) {
	lower := strings.ToLower(sentence)
	for _, c := range append(slices.Clip(pointCues), cue{kindCues[kind], 5}) {
		if slices.ContainsFunc(c.words, func(word string) bool { return startsWord(lower, word) }) {
			weight += c.weight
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

func startsWord(text, word string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		if from += i; from == 0 || text[from-1] < 'a' || text[from-1] > 'z' {
			return true
		}
		from++
	}
}

var decoration = regexp.MustCompile(`^(?:#+ |[-*>] |\d+\. )+|\*\*`)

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
	weights, order := make([]int, len(all)), make([]int, len(all))
	for i := range all {
		weights[i], order[i] = weigh(all[i], kind), i
	}
	weights[0]++ // it says what the turn is about
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })

	const gap = " … "
	var chosen []int
	room := gistUnits
	for _, i := range order {
		// Filler would only cost the new context tokens.
		if len(chosen) == 4 || len(chosen) > 0 && weights[i]*2 < weights[order[0]] {
			break
		}
		all[i] = plain.Clip(plain.Line(decoration.ReplaceAllString(all[i], "")), gistUnits)
		repeated := slices.ContainsFunc(chosen, func(j int) bool { return all[j] == all[i] })
		if size := plain.Units(all[i]); size <= room && !repeated {
			chosen, room = append(chosen, i), room-size-plain.Units(gap)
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
