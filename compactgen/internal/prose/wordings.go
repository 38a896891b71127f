package prose

const (
	standingRule = "a standing rule"
	correction   = "a correction"
	decision     = "a decision"
	preference   = "a preference"
)

// lastingForms are tried in order. Apostrophes are left out, as wordsOf leaves them out.
var lastingForms = []lastingForm{
	{reason: standingRule, phrases: newPhrases(`from now/here/today on/forward/onward/onwards | from this point | going/moving forward | in future , |
		henceforth | next time | ever again | until i/we say/tell | until further | for good | for the rest/whole/entire/duration/life of/session/project |
		for this whole/entire | throughout | at all times | no matter | no exception/exceptions | without exception | under no/any circumstance/circumstances |
		whatever you do | as a rule/habit | ground/house/hard/team/golden/general/standing/new rule/rules/style/requirement/habit | rule of thumb |
		the/our/my policy/convention/baseline | our/my rule/style | off limits | off the table | forbidden/banned/prohibited/mandatory | non negotiable |
		not allowed/permitted/acceptable/negotiable | not/isnt an option | hands off | out of scope/bounds | is/are frozen/sacred/untouchable/immutable/retired |
		source of truth | we/you always/never | should/must/shall/will always/never/only | must/mustnt/shouldnt | should not |
		has/have/needs/need to stay/remain/keep/support | has/have/needs/need to work/run on/with/offline/without/fully |
		without asking/telling | without checking with | without my | unless i | make a habit | your default | around here | across the board | across all our |
		starting now | as of today/now | from here out | for future reference | at no point | on no account | a no go | not yours/ours to | and nothing else |
		cant/cannot change/break , | is/are pinned to | were pinned to | for the foreseeable | with me first`)},
	{reason: standingRule, asOrder: true, subjects: 1, phrases: newPhrases(`always/allways/never/nver/nevr/dont/avoid/refrain/favor/favour/prefer |
		do not | only ever/use/touch/edit/change/commit/run/modify/write | use only | stay out/away/off/on/within/inside | steer clear | stick to/with | default to |
		remember | keep/bear in mind | ask me/before | check with me | wait for my | whenever | every/each/any time | anytime |
		rule/policy/convention/constraint/requirement/important/reminder , | when/if in doubt | if youre unsure | when i say | in future`)},
	{reason: standingRule, asOrder: true, phrases: newPhrases(`keep/leave`), then: new(newPhrases(`alone/untouched/unchanged/intact | as is | as it/they is/are |
		short/small/brief/under/below/free/compatible/stable/green/sorted/minimal/private/local/separate | out of | in sync | the same`))},
	{reason: standingRule, asOrder: true, weak: true, subjects: 1, phrases: newPhrases(`treat/assume | no new/magic/emoji/emojis/comments/unwrap/global`)},
	{reason: standingRule, weak: true, phrases: newPhrases(`in/for/on/across every/all/any/anything/whatever | every single time | each time | any time you |
		only ever | has/have/need/needs to be/build | matters more | the way i like`)},
	{reason: standingRule, asOrder: true, phrases: newPhrases(`all/every/each/any/nothing/everything/anything`), weak: true,
		then: new(newPhrases(`should/shall/needs/gets/goes/go/stays/stay/requires/belongs/belong/lives | has/have/need to`))},
	{reason: standingRule, phrases: newPhrases(`before/after/on/for/with/in every/each/any/all`),
		then: new(newPhrases(`commit/push/change/edit/merge/release/response/reply/answer/future`)), weak: true},

	{reason: correction, phrases: newPhrases(`i told/asked you | i already told/asked/said | as i said | you keep | how many times | no more | on purpose |
		you tend to | you have a habit | second/third/fourth time you/youve | cut it out | enough with`)},
	{reason: correction, asOrder: true, subjects: 2, phrases: newPhrases(`stop/quit adding/using/making/putting/writing/asking/creating/saying/changing/doing/opening/summarizing/summarising |
		you dont need to | no need to | theres no need`)},
	{reason: correction, asOrder: true, phrases: newPhrases(`no/nope/wrong/actually`), then: new(newPhrases(`use/called/risk | , not`))},
	{reason: correction, phrases: newPhrases(`use/uses/go/goes/write/put/call`), then: new(newPhrases(`, not/never | instead of | rather than`)), weak: true},
	{reason: correction, phrases: newPhrases(`live/lives/say/says/rebase/is/are`), then: new(newPhrases(`, not`)), weak: true},

	{reason: decision, phrases: newPhrases(`we/i/weve/ive decided/agreed/agree/chose/chosen/settled/standardized/standardised | we/i have decided/agreed/chosen |
		decision/decided , | final call/answer/decision | is/thats/its settled/final/decided | this repo/project/codebase uses/follows/targets`)},
	{reason: decision, subjects: 1, phrases: newPhrases(`think lets | lets/well/ill/we use/stick/stay/keep/standardize/standardise/target/avoid/store/not | lets/well/ill/we go with |
		were/im using/sticking/staying/keeping/targeting | were/im going with | we will/only use/keep/support | we dont/never need/want/use/support |
		we do not`)},
	{reason: decision, asOrder: true, subjects: 1, phrases: newPhrases(`go/going with | lets have/name/call/leave/skip`)},
	{reason: decision, subjects: 2, phrases: newPhrases(`we should be/keep/use/have/store/stay/go/support/treat | we should also/just/probably keep/use/have/store`)},
	{reason: decision, asOrder: true, phrases: newPhrases(`just/only`), then: new(newPhrases(`for now`))},
	{reason: decision, phrases: newPhrases(`in/for/on this repo/repository/project/codebase/team/app/system/domain`), weak: true},

	{reason: preference, subjects: 1, phrases: newPhrases(`i/id prefer/rather/hate/dislike/insist | i/id would/really/much/strongly prefer/rather/hate/dislike |
		i dont want/like | i do not want/like | i like/want my/all/every | not a fan | my preference`)},
	{reason: preference, asOrder: true, phrases: newPhrases(`answer/reply/respond/write in english/german/french/spanish/plain | use british/american | use the british/american`)},

	{reason: standingRule, weak: true, phrases: newPhrases(`everywhere/anywhere/wherever/whenever/permanently/convention/conventions | by default | in general |
		belongs/belong in | stay/stays thin/in/inside/put/that`)},
	{reason: standingRule, asOrder: true, phrases: newPhrases(`when/if you/a/an/two`), then: new(newPhrases(`rather than | instead of | ask/tell/warn me | talk to me`))},
}

var (
	connectives  = newPhrases(`,/and/but/so/please/pls/plz/just/also/ok/okay/btw/oh/then/now/yes/yeah`)
	requests     = newPhrases(`can/could/would/will/should/shall/do/did you/we | is there/it/this/that`)
	placeholders = newPhrases(`option/approach/plan/first/second/third/last/simple/going/ahead/recommendation/suggestion/recommended`)
	questions    = newPhrases(`what/whats/why/how/where/which/who/is/are/was/does/did/has`)

	tasks = newPhrases(`add/analyze/analyse/apply/build/bump/change/check/clean/commit/compare/continue/convert/copy/create/debug/delete/deploy/explain |
		find/finish/fix/generate/get/give/help/implement/install/investigate/list/look/make/merge/move/open/print/pull/push/read/rebase/refactor |
		remove/rename/replace/rerun/revert/review/rewrite/run/search/see/show/start/summarize/summarise/take/tell/test/try/undo/update/upgrade`)

	incidents = newPhrases(`error/errors/exception/panic/fails/failed/failing/broke/broken/crash/crashes/crashed/hangs/slow/blank/empty/wrong/stuck/missing |
		doesnt/didnt/still/keeps/got/shows/returns/throws/says/was/went/ran/seems/looks/passes/pass | not working/showing/loading | when i`)

	// lookalikes are worded like a rule, and are a guess, an aside or a report.
	lookalikes = newPhrases(`not sure | must have been/missed/forgotten | must be a/some/the | never seen/mind/saw/got/knew/noticed/heard | nevermind |
		would be more | not worry | dont worry/bother/know/see/understand/think/get/remember | no worries/problem/idea/luck/rush/thanks`)

	errorReports = newPhrases(`error/warning/fatal/panic/exception/typeerror/valueerror/syntaxerror/runtimeerror/assertionerror ,`)
)
