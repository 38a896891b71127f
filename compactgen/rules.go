package compactgen

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"clamp/transcript/plain"
)

// A pattern is one way of wording something that should outlast the turn.
type pattern struct {
	reason string
	form   *regexp.Regexp
}

const (
	standingRule = "a standing rule"
	correction   = "a correction"
	decision     = "a decision"
	preference   = "a preference"

	// clause is where an order can start: a sentence's opening, or after a pause in it.
	clause = `(?:^|[,;:(—–] ?| - |\b(?:and|but|so|please|pls|just|also|ok|okay|btw|oh|then) )`
	ought  = `(?:must|should|shall|needs? to|ha(?:s|ve) to|gets?|go(?:es)?|stays?|requires?|needs?|belongs?|uses?|lives?|comes?)`
)

var patterns = sync.OnceValue(func() (all []pattern) {
	add := func(reason string, forms ...string) {
		all = append(all, pattern{reason: reason, form: regexp.MustCompile(strings.Join(forms, "|"))})
	}
	add(standingRule,
		`\b(?:from (?:now|here|this point|today) (?:on|forward|onwards?)|going forward|moving forward|in (?:the )?future|henceforth|from here\b|next time|ever again|until (?:i|we) (?:say|tell)|until further)`,
		`\b(?:for (?:the rest of|the whole|the entire|this whole|this entire)|throughout (?:the|this)|at all times|no matter|no exceptions?|without exception|under (?:no|any) circumstance|at any cost|whatever (?:you do|happens))`,
		`\b(?:as a rule|(?:ground|house|hard|team|golden|general|standing|one|new) rules?|rule of thumb|(?:the|our|my) (?:rule|policy|convention|standard|style)\b|(?:company|team) policy)|^(?:rule|policy|convention|constraint|requirement|important|reminder|nb)\b.{0,30}:`,
		`\b(?:off[- ]limits|forbidden|banned|prohibited|not (?:allowed|permitted|acceptable|negotiable|an option|to be)|non-negotiable|mandatory|a no-go|hands off|out of (?:scope|bounds)|(?:is|are) (?:frozen|sacred|read-only|untouchable)|source of truth)`,
		clause+`(?:always|never|do not|don'?t|avoid|only (?:ever|use|touch|edit|change|commit|run|modify|write)|use only|refrain|stay (?:out|away|off|on|within|inside)|steer clear|stick (?:to|with)|treat|assume|default to|favou?r|prefer)\b`,
		clause+`(?:remember|keep in mind|bear in mind|make sure|be sure|be careful|ask (?:me )?(?:first|before)|check with me|wait for my)\b`,
		clause+`(?:keep|leave) .*\b(?:alone|untouched|unchanged|intact|as[- ]is|as (?:it is|they are)|short|small|brief|under|below|out of|free|compatible|stable|green|sorted|in sync|to a minimum|minimal|simple|private|the same)\b`,
		clause+`(?:whenever|every time|each time|any ?time|(?:when|if|before|after) (?:in doubt|unsure|you (?:ever )?\w+|every|each|any|committing|pushing|merging|adding|writing))\b.{8,}`,
		`\b(?:before|after|on|for|with|in) (?:every|each|any|all) (?:new )?(?:commit|push|change|edit|pr|merge|release|step|file|function|endpoint|test|response|repl|answer)`,
		`\b(?:we|you|i)(?: should| must| will|'ll)? (?:always|never)\b|\b(?:should|must|shall|can|may|will) (?:always|never|only)\b|\b(?:must|mustn'?t|shouldn'?t|may not|should not)\b`,
		clause+`(?:all|every|each|any|no|nothing|everything|anything|new)\b.*\b`+ought+`\b`,
		`\b(?:ha(?:s|ve)|needs?|got) to (?:stay|remain|keep|be kept|work (?:on|with|offline|without)|support|run on)\b|\b(?:can'?t|cannot) (?:change|break|touch|use|add|upgrade|depend|drop|exceed)\b`,
		`\bwithout (?:asking|checking with|telling|my (?:ok|okay|approval|permission|say|sign))|\bunless i\b|\beverywhere\b|\bonly[.!]*$`,
		`^(?:and |also,? |please )?no (?:more |new |other |extra )?[\w.-]+(?: [\w.-]+){0,6}(?:[,.!]|$)`,
	)
	add(correction,
		clause+`(?:stop|quit) \w+ing\b|\b(?:i (?:already )?(?:told|asked) you|i said|as i said|you keep|how many times|no more)\b`,
		`^(?:no|nope|wrong|actually|not quite|correction)\b[,.:! ].*\b(?:use|is|it's|are|should|not|called|lives?)\b|\b(?:that's|that is) (?:wrong|incorrect|not (?:how|what|right))\b.{8,}`,
		`, (?:not|never) [\w'"`+"`"+`./-]+|\b(?:use|using|write|call|put|go)\b.*\b(?:instead of|rather than|and not)\b`,
	)
	add(decision,
		`\b(?:(?:we|i)(?:'ve| have)? (?:decided|agreed?|chose|chosen|settled|picked|standardi[sz]ed)|decision|final (?:call|answer)|(?:is|that's|it's) (?:settled|final|decided))\b`,
		`\b(?:we(?:'ll| will|'re| are)?|let'?s|i'll|i'm) (?:use|using|go with|going with|stick|sticking|stay|staying|keep|keeping|standardi[sz]e|target|targeting|support|follow|only|don'?t|do not|deploy|name|indent)\b|`+clause+`go(?:ing)? with\b`,
		`\b(?:in|for|on) this (?:repo|repository|project|codebase|team)\b.*\b(?:we|use|uses|is|are)\b|\bthis (?:repo|project|codebase) (?:uses|is|follows|targets)\b|\baround here\b`,
	)
	add(preference,
		`\bi(?:'d| would)? (?:really |much |strongly )?(?:prefer|rather|hate|dislike|expect|insist)\b|\bi (?:don'?t|do not) (?:want|like)\b|\bi (?:like|want) (?:my|all|every|the \w+ kept)\b|\bnot a fan\b|\bmy preference\b`,
		clause+`(?:answer|reply|respond|talk to me|write (?:\w+ ){0,3})\s?in (?:[a-z]+ish|german|french|plain|the imperative)\b`,
	)
	return all
})

// notRule is wording that looks like a rule and is not: a report, a guess, or an aside.
var notRule = lazily(`^[\w.]*(?:error|exception|warning|fatal|panic)\b[^ ]*(?: \w+)?:|\b(?:must-\w+|not sure|the rule (?:i|you|that)|never (?:seen|mind)|nevermind|don'?t (?:worry|bother)|no (?:worries|problem|idea|luck|rush|thanks|need|change|errors?|output)|` +
	`must (?:be (?:a|some|the)|have (?:been|missed))|(?:i|we)(?:'ve)? never (?:saw|seen|got|knew|noticed|heard))\b`)

var pasted = lazily("(?s)```.*?(?:```|$)|<pasted_content.*?(?:</pasted_content[^>]*>|$)")

var logLine = lazily(`(?im)^\s*(?:fatal:|panic:|remote:|npm err!|traceback \(|at \S+ \(|\[?\d\d:\d\d:\d\d)`)

// ownWords leaves out what the user has pasted: fences, long pastes, and the paragraphs of a log.
func ownWords(prompt string) string {
	paragraphs := strings.Split(pasted().ReplaceAllString(prompt, "\n"), "\n\n")
	for i, paragraph := range paragraphs {
		if log := logLine().FindStringIndex(paragraph); log != nil {
			paragraphs[i] = paragraph[:log[0]]
		}
	}
	return strings.Join(paragraphs, "\n")
}

// FindRules returns the sentences of a prompt that state a standing rule, a
// correction or a decision, one a line, and which of those the first is. It knows only English.
func FindRules(prompt string) (excerpt, reason string) {
	const most, longestPrompt, shortPrompt = 4, 16_000, 400
	all := sentences(ownWords(plain.Clip(prompt, longestPrompt)))
	find := func(judge func(sentence string) string) (found []string) {
		for _, sentence := range all {
			const longest = 400
			lower := strings.ToLower(strings.ReplaceAll(undecorated(sentence), "’", "'"))
			if len(found) == most || slices.Contains(found, sentence) || len(lower) > longest || len(strings.Fields(lower)) < 2 || notRule().MatchString(lower) {
				continue
			}
			if why := judge(lower); why != "" {
				found = append(found, sentence)
				reason = cmp.Or(reason, why)
			}
		}
		return found
	}
	found := find(wordedAsRule)
	// In a long prompt, some sentence or other always sounds general.
	if found == nil && len(prompt) <= shortPrompt {
		found = find(func(sentence string) string { return soundsLasting(sentence, strings.ToLower(prompt)) })
	}
	return strings.Join(found, "\n"), reason
}

func wordedAsRule(sentence string) string {
	if strings.HasSuffix(sentence, "?") {
		return ""
	}
	for _, p := range patterns() {
		if p.form.MatchString(sentence) {
			return p.reason
		}
	}
	return ""
}
