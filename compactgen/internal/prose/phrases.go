package prose

import (
	"slices"
	"strings"
	"sync"
)

// wording is a text's words, in lower case. A pause, such as a comma, is a word too.
type wording []string

const pause = ","

// wordsOf splits a sentence. It drops apostrophes, because people often leave them out.
func wordsOf(sentence string) wording {
	lower := strings.ToLower(sentence)
	lower = strings.ReplaceAll(lower, "’", "")
	lower = strings.ReplaceAll(lower, "'", "")
	words := make(wording, 0, len(lower)/5+1)
	start := -1
	for i, r := range lower {
		inWord := (r >= 'a' && r <= 'z') || (r >= '0' && r <= '9') || r == '_'
		if inWord {
			if start < 0 {
				start = i
			}
			continue
		}
		isDash := r == '—' || r == '–' || (r == '-' && start < 0 && strings.HasPrefix(lower[i:], "- "))
		if start >= 0 {
			words = append(words, lower[start:i])
			start = -1
		}
		if isDash || r == ',' || r == ';' || r == ':' || r == '(' {
			words = append(words, pause)
		}
	}
	if start >= 0 {
		words = append(words, lower[start:])
	}
	return words
}

// phrases is a set of word sequences. Looking one up costs a map access for
// each word, where a regular expression would cost a hook milliseconds.
type phrases struct {
	byFirstWord func() map[string][]pattern
}

// newPhrases reads a list with "|" between the phrases, on first use. In a
// phrase, "a/b" is either word.
func newPhrases(list string) phrases {
	return phrases{byFirstWord: sync.OnceValue(func() map[string][]pattern {
		all := map[string][]pattern{}
		for phrase := range strings.SplitSeq(list, "|") {
			var words pattern
			for choices := range strings.FieldsSeq(phrase) {
				words = append(words, strings.Split(choices, "/"))
			}
			for _, first := range words[0] {
				all[first] = append(all[first], words[1:])
			}
		}
		return all
	})}
}

// lengthAt is how many words the phrase has that words start with, or 0.
func (p phrases) lengthAt(words wording) int {
	if len(words) == 0 {
		return 0
	}
	for _, rest := range p.byFirstWord()[words[0]] {
		if words[1:].startWith(rest) {
			return 1 + len(rest)
		}
	}
	return 0
}

func (p phrases) open(words wording) bool { return p.lengthAt(words) > 0 }

func (p phrases) in(words wording) bool {
	for i := range words {
		if p.open(words[i:]) {
			return true
		}
	}
	return false
}

// pattern is a phrase, with the choices for each of its words.
type pattern [][]string

func (w wording) startWith(phrase pattern) bool {
	if len(w) < len(phrase) {
		return false
	}
	for i, choices := range phrase {
		if !slices.Contains(choices, w[i]) {
			return false
		}
	}
	return true
}
