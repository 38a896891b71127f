package prose

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A term is a word, name, path or number that tells what a sentence is about.
type term struct {
	text       string // as it was written
	key        string // the same for its other forms
	identifier bool
	negated    bool   // it is the first term after a word such as "never"
	unit       string // for a number, the key of the term after it
}

var commonWords = newPhrases(`a/about/after/again/all/already/also/always/am/an/and/any/are/as/at/be/because/been/before/being/both/but/by |
	can/could/did/do/does/done/each/even/every/for/from/get/had/has/have/here/how/i/id/if/ill/im/in/into/is/it/its/ive/just/keep |
	let/lets/like/make/me/more/most/much/must/my/need/needs/next/now/of/ok/okay/on/one/only/or/other/our/over/please |
	same/should/since/so/some/still/such/than/that/thats/the/their/them/then/there/theres/these/they/thing/think/this/those/through/to/too |
	tried/try/trying/under/until/up/us/use/used/uses/using/very/want/was/we/well/were/what/when/where/which/while/why/will/with/would/yeah/yes/you/your`)

var negations = newPhrases(`no/not/never/nor/without/avoid/dont/doesnt/didnt/cannot/cant/wont/isnt/arent/wasnt/shouldnt/mustnt/instead/rather`)

// termsOf lists a sentence's terms in their order.
func termsOf(sentence string) []term {
	var terms []term
	negated := false
	for _, token := range tokensOf(sentence) {
		word := wording{strings.ToLower(token)}
		switch {
		case token == pause:
			negated = false
		case negations.open(word):
			negated = true
		case !commonWords.open(word):
			next := newTerm(token)
			next.negated = negated
			negated = false
			if len(terms) > 0 && isNumber(terms[len(terms)-1].key) {
				terms[len(terms)-1].unit = next.key
			}
			terms = append(terms, next)
		}
	}
	return terms
}

func newTerm(token string) term {
	key := strings.ToLower(token)
	if !isIdentifier(token) {
		return term{text: token, key: stem(key)}
	}
	// Summaries shorten paths, so a file goes by its name.
	last := key[strings.LastIndexAny(key, `/\`)+1:]
	if strings.Contains(last, ".") {
		key = last
	}
	return term{text: token, key: key, identifier: true}
}

var punctuation = strings.NewReplacer("'", "", "’", "", ",", " , ", ";", " , ")

// tokensOf splits at all but what names and paths are made of. It leaves out the line number in "cart.go:12".
func tokensOf(sentence string) []string {
	sentence = punctuation.Replace(sentence)
	var tokens []string
	for field := range strings.FieldsFuncSeq(sentence, partsTokens) {
		for i, token := range strings.Split(field, ":") {
			token = strings.TrimRight(strings.TrimLeft(token, "./~"), `.-/\`)
			switch {
			case token == "", i > 0 && isNumber(token):
			case strings.ContainsFunc(token, isIdeograph):
				tokens = append(tokens, pairsOf(token)...)
			case isIdentifier(token):
				tokens = append(tokens, token)
			default:
				tokens = append(tokens, strings.FieldsFunc(token, func(r rune) bool { return r == '-' })...)
			}
		}
	}
	return tokens
}

func partsTokens(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !strings.ContainsRune(`_./\-:,`, r)
}

func isIdeograph(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// pairsOf stands in for the words of a script that has no spaces.
func pairsOf(text string) []string {
	runes := []rune(text)
	pairs := []string{string(runes[:min(len(runes), 2)])}
	for i := 1; i+2 <= len(runes); i++ {
		pairs = append(pairs, string(runes[i:i+2]))
	}
	return pairs
}

func isNumber(token string) bool { return token[0] >= '0' && token[0] <= '9' }

// isIdentifier finds flags, paths, numbers, and names such as retry_after, rotateToken and TTL.
func isIdentifier(token string) bool {
	if strings.HasPrefix(token, "--") || strings.ContainsAny(token, `_/\.0123456789`) {
		return true
	}
	_, firstSize := utf8.DecodeRuneInString(token)
	return strings.ContainsFunc(token[firstSize:], unicode.IsUpper)
}

// stem gives "retry", "retries" and "retried" one key. It is crude, but alike on both sides.
func stem(word string) string {
	const shortest, longest = 3, 6
	for _, ending := range []string{"ing", "ies", "ied", "ed", "es", "ly", "s", "e", "y"} {
		start, found := strings.CutSuffix(word, ending)
		if found && len(start) >= shortest && !strings.HasSuffix(word, "ss") {
			word = start
			break
		}
	}
	if n := len(word); n > shortest && word[n-1] == word[n-2] {
		word = word[:n-1]
	}
	letters := []rune(word)
	return string(letters[:min(len(letters), longest)])
}

// keyTerms are the terms worth naming to the user: identifiers, and where there are few, the longer words.
func keyTerms(terms []term) []term {
	const most, fewest, shortestWord = 12, 3, 4
	var identifiers, words []term
	for _, t := range distinct(terms) {
		if t.identifier && len(t.text) > 1 {
			identifiers = append(identifiers, t)
		} else if utf8.RuneCountInString(t.text) >= shortestWord {
			words = append(words, t)
		}
	}
	if len(identifiers) >= fewest {
		return identifiers[:min(len(identifiers), most)]
	}
	slices.SortStableFunc(words, func(a, b term) int { return cmp.Compare(len(b.text), len(a.text)) })
	wanted := 2*(fewest-len(identifiers)) - 1
	return append(identifiers, words[:min(len(words), wanted)]...)
}

func distinct(terms []term) []term {
	seen := map[string]bool{}
	var first []term
	for _, t := range terms {
		if !seen[t.key] {
			seen[t.key] = true
			first = append(first, t)
		}
	}
	return first
}
