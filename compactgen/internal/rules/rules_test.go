package rules

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestAFileAsPeopleWriteIt(t *testing.T) {
	const file = "---\ndescription: ours\n---\n# Rules\n<!-- keep\nit short -->\n\n* No ORM\n  - not even a small one\n\n2) Tabs,\nnot spaces\n\n---\nAsk first.\n"
	want := []string{"No ORM\n- not even a small one", "Tabs,\nnot spaces", "Ask first."}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	pasted := strings.NewReplacer("* ", "•\u00a0", "\n  ", "\n\u00a0\u00a0", "2) ", "\u200f2)\u202f", "Ask first.", "\u202aAsk first.\u202c").Replace(file)
	for _, saved := range []string{file, pasted, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), strings.TrimSpace(file), utf16} {
		if got := Parse([]byte(saved)); !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	}
	if _, err := Append([]byte(utf16), want); err == nil {
		t.Error("UTF-8 was added to UTF-16")
	}
}

func TestWhatIsAppendedIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 11))
	scraps := []string{"rule", " ", "\n", "\n\n", "- ", "# ", "1. ", "```", "\t", "é", "---", "<!--", "-->", "*"}
	for range 2000 {
		before := []byte([]string{"", "- one", "# Ours\r\n\r\ntext\r\n", "- one\n\n"}[random.IntN(4)])
		var added []string
		for range 1 + random.IntN(3) {
			rule := "x"
			for range random.IntN(8) {
				rule = scraps[random.IntN(len(scraps))] + rule
			}
			added = append(added, strings.TrimSpace(rule))
		}
		after, err := Append(before, added)
		if got := Parse(after); err != nil || !bytes.HasPrefix(after, before) || !slices.Equal(got, append(Parse(before), added...)) {
			t.Fatalf("%q and %q gave %q, %v", before, added, got, err)
		}
	}
}
