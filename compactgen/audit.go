package compactgen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"clamp/tags"
	"clamp/transcript"
)

// Outcome is what a compaction did with a tagged row.
type Outcome string

// The outcomes.
const (
	Kept       Outcome = "kept"       // it never left the context
	Restored   Outcome = "restored"   // the transcript shows a hook delivering it
	Summarized Outcome = "summarized" // most of its key terms are in the summary
	Missing    Outcome = "missing"
	Dropped    Outcome = "dropped"
)

// AuditCaveat goes with every audit that the user sees.
const AuditCaveat = "Summarized means that most of a row's key terms are in the summary."

// Finding is one line of an audit.
type Finding struct {
	Tag          tags.Tag
	Outcome      Outcome
	MissingTerms []string
	Shortened    bool // it was restored, but not whole
	Newer        bool // the row came after the compaction
}

// Remark says what the outcome alone does not.
func (f Finding) Remark() string {
	switch {
	case f.Tag.Kind == tags.Drop && f.Outcome == Summarized:
		return "this DROP still shows in the summary"
	case f.Shortened:
		return "shortened to fit: `clamp show " + f.Tag.ID + "` prints it whole"
	case len(f.MissingTerms) > 0:
		return "not in the summary: " + strings.Join(f.MissingTerms, ", ")
	}
	return ""
}

// Audit checks tags against a summary, and against the text that hooks have delivered since.
func Audit(all []tags.Tag, summary, delivered string) []Finding {
	summary = strings.ToLower(summary)
	findings := make([]Finding, len(all))
	for i, tag := range all {
		f := Finding{Tag: tag, Outcome: Kept}
		if tag.State != transcript.Live {
			f.Outcome, f.MissingTerms = match(tag, summary)
			switch {
			case strings.Contains(delivered, marker(tag.ID)):
				f.Outcome = Restored
				f.MissingTerms = nil
				f.Shortened = strings.Count(delivered, marker(tag.ID)) == strings.Count(delivered, shortenedNotice(tag.ID))
			case tag.Kind == tags.Drop && f.Outcome == Missing:
				f.Outcome = Dropped
				f.MissingTerms = nil
			}
		}
		findings[i] = f
	}
	return findings
}

// Tally counts the outcomes: "3 restored · 1 missing · 2 newer".
func Tally(findings []Finding) string {
	const newer Outcome = "newer"
	counts := map[Outcome]int{}
	for _, f := range findings {
		if f.Newer {
			f.Outcome = newer
		}
		counts[f.Outcome]++
	}
	var parts []string
	for _, outcome := range []Outcome{Restored, Kept, Summarized, Missing, Dropped, newer} {
		if counts[outcome] > 0 {
			parts = append(parts, strconv.Itoa(counts[outcome])+" "+string(outcome))
		}
	}
	return strings.Join(parts, " · ")
}

// Receipt is the findings on rows that the compaction had before it.
func Receipt(findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Newer })
}

// Lost returns the ARCH, BUG, TASK and API tags that a summariser's raw reply does not cover.
func Lost(all []tags.Tag, reply string) (lost []tags.Tag) {
	// The model is given only the summary, not the analysis before it.
	if _, rest, found := strings.Cut(reply, "</analysis>"); found {
		reply = rest
	}
	if _, rest, found := strings.Cut(reply, "<summary>"); found {
		reply = rest
	}
	summary := strings.ToLower(reply)
	for _, tag := range all {
		if tag.Kind.IsFocus() && tag.State != transcript.Rewound {
			if outcome, _ := match(tag, summary); outcome == Missing {
				lost = append(lost, tag)
			}
		}
	}
	return lost
}

func match(tag tags.Tag, summary string) (outcome Outcome, missing []string) {
	text := cmp.Or(tag.Excerpt, tag.Gist, tag.Text, tag.Label)
	if isToolLike(tag) {
		text = tag.Label + " " + tag.Excerpt
	}
	terms := keyTerms(text)
	for _, term := range terms {
		if !mentions(summary, strings.ToLower(term)) {
			missing = append(missing, term)
		}
	}
	if len(missing)*2 < len(terms) {
		return Summarized, missing
	}
	return Missing, missing
}

// mentions finds a whole term, or a path by its last part. 72 is not in 1720.
func mentions(summary, term string) bool {
	if i := strings.LastIndexAny(term, `/\`); i >= 0 && strings.Contains(term[i:], ".") {
		term = term[i+1:]
	}
	numeric := term[0] >= '0' && term[0] <= '9'
	joins := func(i int) bool {
		return i >= 0 && i < len(summary) && ((summary[i] >= '0' && summary[i] <= '9') || (!numeric && summary[i] >= 'a' && summary[i] <= 'z'))
	}
	for from := 0; ; from++ {
		i := strings.Index(summary[from:], term)
		if i < 0 {
			return false
		}
		// A word may go on, as a plural does; a number may not.
		from += i
		if !joins(from-1) && (!numeric || !joins(from+len(term))) {
			return true
		}
	}
}

var (
	token      = lazily(`-{0,2}[./~]*[\pL\pN_][\pL\pN_./\\-]*`)
	identifier = lazily(`^--|[_/\\]|\w\.\w\w|\d\d|\pL\d|\d\pL|\p{Ll}\p{Lu}|\p{Lu}{2}`)
	commonWord = strings.Fields(`about after again also always because been before being both could does done each even every
		from have here into just keep like make more most much must need never next only other over please same should since some
		still such than that their them then there these they thing this those through under until very want well were what when
		where which while will with without would your`)
)

// keyTerms are a text's paths, identifiers and numbers. Where it has few, its longer words fill up.
func keyTerms(text string) []string {
	const most, fewest = 12, 3
	var terms, words []string
	for _, word := range token().FindAllString(text, 20*most) {
		word = strings.TrimRight(word, `.-/\`)
		same := func(known string) bool { return strings.EqualFold(known, word) }
		switch {
		case word == "", slices.ContainsFunc(terms, same), slices.ContainsFunc(words, same), slices.ContainsFunc(commonWord, same):
		case identifier().MatchString(word):
			terms = append(terms, word)
		case utf8.RuneCountInString(word) >= 4:
			words = append(words, word)
		}
	}
	if len(terms) < fewest {
		slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		terms = append(terms, words[:min(len(words), 2*fewest-1-2*len(terms))]...)
	}
	if len(terms) == 0 && strings.TrimSpace(text) != "" {
		return []string{strings.Trim(text, " \n")}
	}
	return terms[:min(len(terms), most)]
}
