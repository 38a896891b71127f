package match

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"clamp/transcript/plain"
)

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func TestSnippetIsTheSentence(t *testing.T) {
	long := strings.Repeat("日本語 word ", 60)
	for text, want := range map[string]string{
		"First this. Use the mutex here! Then that.": "Use the mutex here!",
		"a\n\tmutex\tb\nc":                           "mutex b",
	} {
		m, _ := Best(Parse("mutex"), text)
		equal(t, text, Snippet(Parse("mutex"), text, m), want)
	}
	m, _ := Best(Parse("mutex"), long+"mutex "+long)
	cut := Snippet(Parse("mutex"), long+"mutex "+long, m)
	equal(t, cut, strings.HasPrefix(cut, "…") && strings.HasSuffix(cut, "…") && strings.Contains(cut, " mutex ") && len(cut) < 260, true)
}

func TestFoldEqualsLoweringEachLetter(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	letters := []rune("@AZ[`az{ éÉΣς日😀")
	for range 2000 {
		text := make([]rune, random.IntN(40))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		equal(t, "folded", Fold(string(text)), strings.ToLower(string(text)))
	}
}

// The sieve may never turn down JSON whose text matches, however the text is spelled and escaped.
func TestTheSievePassesEveryMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	scraps := strings.Split("retry|retries|É|e\u0301|e|ß|SS|Ａ|a|购物|车的|缓存|ｶﾞ|ガ|한|😀|-|/|\\|u00e9|\"| |\n|\x1b[1m|ﬁ|fi|1|→|n|m", "|")
	scribble := func(most int) (text string) {
		for range 1 + random.IntN(most) {
			text += scraps[random.IntN(len(scraps))]
		}
		return text
	}
	matches := 0
	for range 20_000 {
		text := scribble(30)
		terms := Parse(scribble(3))
		m, found := Best(terms, plain.Text(text))
		if len(terms) == 0 {
			continue
		}
		raw := `"`
		for _, unit := range text {
			switch {
			case unit <= 0xffff && (unit < ' ' || random.IntN(8) == 0):
				raw += fmt.Sprintf(`\u%04x`, unit)
			case unit == '"' || unit == '\\':
				raw += `\` + string(unit)
			default:
				raw += string(unit)
			}
		}
		if !found {
			equal(t, fmt.Sprintf("%+v is surely in %s", terms, raw), NewSieve(terms).SurelyHoldsAll([]byte(raw+`"`), nil), false)
			continue
		}
		matches++
		equal(t, fmt.Sprintf("%+v in %s", terms, raw), NewSieve(terms).MayHoldAll([]byte(raw+`"`), nil), true)
		line := Snippet(terms, plain.Text(text), m)
		for _, place := range PlacesIn(terms, line) {
			equal(t, "a match of whole characters in "+line, utf8.ValidString(line[place[0]:place[1]]), true)
		}
	}
	equal(t, "enough matches", matches > 3000, true)
}
