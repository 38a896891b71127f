package compactgen

import (
	"regexp"
	"strings"
	"sync"
)

// Many rules have no telling word: "line length is 100". They are found by what
// they are not: a task, a question, a report of trouble, or small talk.
type shapes struct{ general, habit, task, order, condition, question, incident, chat, particular, remark *regexp.Regexp }

var sentenceShapes = sync.OnceValue(func() shapes {
	words := func(list string) string { return "(?:" + strings.Join(strings.Fields(list), "|") + `)\b` }
	anywhere := func(list string) *regexp.Regexp { return regexp.MustCompile(`\b` + words(list)) }
	opening := func(list string) *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:ok|okay|so|now|then|next|and|also|please|pls|plz|just|hey|claude|first|maybe|to be fair),? )*` + words(list))
	}
	return shapes{
		general: anywhere(`any(?:thing|where|one|body)? routine no.account every(?:thing|one)? whenever wherever only default habits? later future stays? staying
			throughout across anymore for.good permanent(?:ly)? consistent(?:ly)? conventions? style standard requirement policy instead.of
			rather.than (?:has|have|needs?).to supposed.to belongs? nothing nobody (?:for|in|on).all all.(?:our|of.our|new) ours? immutable frozen retired deprecated
			al+w(?:asy|ys) allways nver wins? beats? matters.more priority until (?:is|are).out so.(?:that|please|skip|write|use|keep|explain|don't) when(?:ever)?.you as.you`),
		habit: regexp.MustCompile(`\byou(?:'ve|'re| have| are)? (?:tend|keep|insist|always|stop|don't need|needn't|\w+ing too|\w+ed .*again)|\b(?:third|fourth|second) time you|` +
			`\b(?:enough (?:with|of)|cut it out|no need to|too (?:long|verbose|wordy|many|much)|must you|how many times)\b|^(?:shorter|fewer|less|more) |` +
			`\byou\b.*\b(?:whenever|each time|every|from now|in future|going forward|habit|by default|in general|(?:after|before) each)\b`),
		task: opening(`add analy[sz]e apply benchmark build bump cache center change check cherry-pick clean clear commit compare continue convert copy count cover
			create debug delete deploy describe document draft draw explain export extract find finish fix format generate get give go grep have help implement
			import install investigate keep.(?:going|\w+ing) launch let's list look make merge migrate mock move open optimi[sz]e port print profile pull push put read rebase
			refactor remove rename reply replace rerun reset resolve restart restore revert review rewrite run search see send set show sort speed split squash
			start stash summari[sz]e switch take tell test trace translate try turn undo update upgrade walk wire work wrap write`),
		// A word with an article or an object behind it is a verb, whether or not it is listed.
		order:    regexp.MustCompile(`^(?:(?:ok|now|then|please),? )?\w{3,} (?:the|an?|this|that|these|those|me|my|it|up|out|over|on|ahead)\b`),
		question: opening(`wh?ats? whe?re?s why how hwo where's where.(?:is|are|do|does|did) which who when.(?:is|was|did|does) is are was were do does did has can cna could would should any`),
		incident: anywhere(`\w*error \w*exception err fatal panic fault fail(?:s|ed|ing) broken?s? crash\w* hangs? leaks? slow blank empty wrong stuck garbled missing
			doesn't didn't don't.(?:see|know|understand|think|show|line) (?:isn't|not).(?:working|showing|loading|sure) still keeps keep.getting got gets gives shows
			returns throws says was were went ran yesterday today morning when.i i'm.trying twice denied refused unable cannot could.not not.found warning since.the vanish\w* until.i bad.gateway`),
		condition: opening(`when where for use treat consider keep`),
		chat: opening(`thanks? great nice cool good perfect excellent awesome looks sounds yes yep yeah sure nope alright fine lol haha hm+ huh oh oops wow sorry
			brilliant ugh one.sec hi hello morning happy brb that's.(?:all|it|better|fine) option`),
		remark:     opening(`i.(?:think|guess|suspect).(?:the|it|that|this) there(?:'s|.is|.are).only it(?:'s|.is).(?:currently|only|now)`),
		particular: opening(`the it its it's that this these those there i i'd i've my something started you.can maybe`),
	}
})

func soundsLasting(sentence, prompt string) string {
	s := sentenceShapes()
	switch {
	case s.habit.MatchString(sentence):
		return correction
	case strings.HasSuffix(sentence, "?"), s.question.MatchString(sentence), s.chat.MatchString(sentence), s.remark.MatchString(sentence):
		return ""
	case s.general.MatchString(sentence) && (!s.incident.MatchString(sentence) || !s.particular.MatchString(sentence)):
		return "perhaps " + standingRule
	case s.task.MatchString(sentence), s.order.MatchString(sentence) && !s.condition.MatchString(sentence), s.particular.MatchString(sentence),
		len(strings.Fields(sentence)) < 4, strings.Contains(prompt, "?"), s.incident.MatchString(prompt):
		return ""
	}
	return "perhaps " + standingRule
}
