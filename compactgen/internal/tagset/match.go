package tagset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// pinText is what the user would say that a pin says.
func pinText(pin tags.Tag) string { return cmp.Or(pin.Excerpt, pin.Text, pin.Label) }

// Quote shows the start of a pin in a message.
func Quote(pin tags.Tag) string {
	const longest = 80
	return "“" + plain.Clip(plain.Line(pinText(pin)), longest) + "”"
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(transcript.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

// PinsThatFit finds the pin with an id or with just these words; else all that have each of the words.
func (s *Set) PinsThatFit(typed string) (fitting []Pin) {
	wanted := wordsOf(typed)
	if len(wanted) == 0 {
		return nil
	}
	var exact []Pin
	for _, pin := range s.AllPins() {
		has := wordsOf(pinText(pin.Tag))
		whole := strings.Join(has, " ")
		lacks := func(word string) bool {
			// Some scripts put no spaces between words.
			unspaced := strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxLatin1 })
			return !slices.Contains(has, word) && (!unspaced || !strings.Contains(whole, word))
		}
		switch {
		case slices.Equal(wanted, []string{pin.ID}), slices.Equal(wanted, has):
			exact = append(exact, pin)
		case !slices.ContainsFunc(wanted, lacks):
			fitting = append(fitting, pin)
		}
	}
	if exact != nil {
		return exact
	}
	return fitting
}

// commonWords make any two rules look alike.
var commonWords = strings.Fields(`a an the is are be was it its this that to of in on at for with and or but not no never always
	do don t does use uses we you i our my must should please all only from by as`)

// Resemble reports whether two texts share at least half of the words that tell anything.
func Resemble(a, b string) bool {
	return ofLikeLength(a, b) && shareHalf(tellingWords(a), tellingWords(b))
}

// Alike lists, for each text, the places of the others that resemble it.
func Alike(texts []string) [][]int {
	alike := make([][]int, len(texts))
	words := make([][]string, len(texts))
	for i, text := range texts {
		words[i] = tellingWords(text)
		for j := range i {
			if ofLikeLength(text, texts[j]) && shareHalf(words[i], words[j]) {
				alike[i] = append(alike[i], j)
				alike[j] = append(alike[j], i)
			}
		}
	}
	return alike
}

// ofLikeLength is a quick test, which matters since a text may be huge.
func ofLikeLength(a, b string) bool { return len(a) <= 4*len(b) && len(b) <= 4*len(a) }

// tellingWords are sorted, and come once each.
func tellingWords(text string) []string {
	words := slices.DeleteFunc(wordsOf(text), func(word string) bool { return slices.Contains(commonWords, word) })
	slices.Sort(words)
	return slices.Compact(words)
}

func shareHalf(first, second []string) bool {
	shared := 0
	for _, word := range first {
		if _, found := slices.BinarySearch(second, word); found {
			shared++
		}
	}
	return shared > 0 && 2*shared >= max(len(first), len(second))
}

// adviseOnSimilar points out an older pin that a new one may be meant to replace.
func (s *Set) adviseOnSimilar(added tags.Tag) string {
	for _, old := range slices.Backward(s.AllPins()) {
		if old.ID == added.ID || !Resemble(pinText(old.Tag), added.Text) {
			continue
		}
		if old.SharedIn != "" {
			return fmt.Sprintf("It resembles the shared pin %s. To replace that, edit %s.", Quote(old.Tag), old.SharedIn)
		}
		return fmt.Sprintf("It resembles the older pin %s. To replace that, send `unpin: %s`, or run `clamp pins remove %[2]s`.", Quote(old.Tag), old.ID)
	}
	return ""
}
