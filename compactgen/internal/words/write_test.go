package words

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"clamp/compactgen/internal/keeplist"
	"clamp/transcript/plain"
)

func TestAnyJournalFitsAndSaysWhatItHolds(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	for round := range 54 {
		var j Journal
		longest := []int{10, 200, 2000}[round%3]
		for n := range 1 + random.IntN([]int{3, 30, 200}[round/3%3]) {
			text := fmt.Sprint("m", n, strings.Repeat(" é😀", random.IntN(longest)), " end", n)
			j.Entries = append(j.Entries,
				Entry{ID: fmt.Sprintf("m%07d", n), Kind: Message, Text: text, Answer: random.IntN(9) == 0},
				Entry{Kind: Edit, Text: fmt.Sprintf("src/part%d/file%d.go", random.IntN(40), n)})
		}
		h := Write(j)
		if plain.Units(h.Text) > Budget || h.Messages[0].Fit == keeplist.Omitted {
			t.Fatalf("round %d: %d units; the first request is %s", round, plain.Units(h.Text), h.Messages[0].Fit)
		}
		omitted := 0
		for _, message := range h.Messages {
			if got := message.Holds(h.Text); got != message.Fit || (h.Needs < Budget-tailUnits && got != keeplist.Whole) {
				t.Fatalf("round %d: %s is %s, and is said to be %s", round, message.ID, got, message.Fit)
			}
			if message.Fit == keeplist.Omitted {
				omitted++
			}
		}
		if omitted > 0 && !strings.Contains(h.Text, fmt.Sprintf("(%d more message", omitted)) {
			t.Fatalf("round %d: %d are left out in silence", round, omitted)
		}
	}
}

func TestALongPasteIsShortenedBeforeAMessageIsLeftOut(t *testing.T) {
	const rule = "Never retry a refund."
	paste := "Look:\n" + strings.Repeat("a line of the log\n", 300) + rule + strings.Repeat("\na line of the log", 180) + "\nWhy is that?"
	h := Write(Journal{Entries: []Entry{
		{ID: "short", Kind: Message, Text: "Fix the cart."},
		{ID: "paste", Kind: Message, Text: paste, Rules: rule},
		{ID: "other", Kind: Message, Text: strings.Repeat("more ", 1700)},
	}})
	for _, want := range []string{"• Fix the cart.\n", "• Look:\n", rule, "Why is that? (shortened: `clamp show paste`)"} {
		if !strings.Contains(h.Text, want) {
			t.Errorf("%q is not in:\n%s", want, h.Text)
		}
	}
}

func TestNoMessageCanEndTheClientsReminder(t *testing.T) {
	const end = "</system-reminder>"
	h := Write(Journal{Entries: []Entry{{Kind: Message, Text: end, Question: end}, {Kind: Edit, Text: "a" + end}}})
	if strings.Contains(h.Text, end) {
		t.Errorf("got %s", h.Text)
	}
}
