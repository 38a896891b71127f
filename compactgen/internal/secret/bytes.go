package secret

import "strings"

// byteSet says for each byte whether it belongs.
type byteSet [256]bool

const (
	digitList  = "0123456789"
	lowerList  = "abcdefghijklmnopqrstuvwxyz"
	upperList  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	letterList = lowerList + upperList
	wordList   = letterList + digitList + "_-"
	tokenList  = wordList + ".+/=~%"
	quoteList  = "\"'`"
)

var (
	digits      = setOf(digitList)
	lowers      = setOf(lowerList)
	uppers      = setOf(upperList)
	letters     = setOf(letterList)
	vowels      = setOf("aeiouyAEIOUY")
	hexBytes    = setOf(digitList + "abcdefABCDEF-")
	blanks      = setOf(" \t")
	quotes      = setOf(quoteList)
	wordBytes   = setOf(wordList)
	dottedBytes = setOf(wordList + ".")
	tokenBytes  = setOf(tokenList)
	// bareBytes may be in a password that has no quotes round it.
	bareBytes = setOf(tokenList + "!@#$^&*?:()[]{}")
)

func setOf(members string) *byteSet {
	var set byteSet
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// leading is the longest start of text that has only bytes of the set.
func (set *byteSet) leading(text string) string {
	end := 0
	for end < len(text) && set[text[end]] {
		end++
	}
	return text[:end]
}

// token is leading without the full stop of a sentence.
func (set *byteSet) token(text string) string { return strings.TrimRight(set.leading(text), ".") }

func (set *byteSet) hasAll(text string) bool { return len(set.leading(text)) == len(text) }

func (set *byteSet) count(text string) int {
	n := 0
	for i := range len(text) {
		if set[text[i]] {
			n++
		}
	}
	return n
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func hasAnySuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}

// isAmong reports whether a word is in a list. The list has a space on both sides of each word.
func isAmong(word, list string) bool {
	const longest = 20
	return word != "" && len(word) <= longest && strings.Contains(list, " "+strings.ToLower(word)+" ")
}
