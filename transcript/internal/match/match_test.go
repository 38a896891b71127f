package match

import (
	"math/rand/v2"
	"strings"
	"testing"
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
