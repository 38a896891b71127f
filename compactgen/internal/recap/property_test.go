package recap

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"clamp/compactgen/internal/keeplist"
	"clamp/transcript"
	"clamp/transcript/plain"
)

func randomJournal(random *rand.Rand, exchanges, longest int) Journal {
	j := Journal{Replies: true}
	scripts := []string{" word", " é😀", "购物车", "\n- item", "\n\n# Head\n", "?", "\n```\n"}
	text := func(name string, n int) string {
		text := fmt.Sprint(name, " number ", n, " begins here.")
		for i := range random.IntN(longest) {
			text += fmt.Sprint(scripts[random.IntN(len(scripts))], i%7)
		}
		return fmt.Sprint(text, " end", n)
	}
	for n := range exchanges {
		id := func(kind string) string { return fmt.Sprintf("%s%07d", kind, n) }
		j.Entries = append(j.Entries,
			Entry{ID: id("m"), Kind: Message, Text: text("Message", n), Answer: random.IntN(9) == 0},
			Entry{ID: id("w"), Kind: Reply, Text: text("Step", n), Midway: true},
			Entry{ID: id("e"), Kind: Edit, Text: fmt.Sprintf("src/part%d/file%d.go", random.IntN(40), n)},
			Entry{ID: id("c"), Kind: Command, Text: fmt.Sprint("make part", random.IntN(9)), Outcome: []Outcome{worked, Failed, Refused}[random.IntN(3)]},
			Entry{ID: id("r"), Kind: Reply, Text: text("Reply", n)})
	}
	return j
}

func TestAnyJournalFitsAnyRoomAndSaysWhatItHolds(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 18))
	for round := range 72 {
		j := randomJournal(random, 1+random.IntN([]int{3, 30, 120}[round%3]), []int{3, 40, 400}[round/3%3])
		o := Options{Form: Form(random.IntN(3)), Room: []int{0, 400, 2000, 9700}[random.IntN(4)], Split: random.IntN(2) == 0, Measure: plain.Units}
		if random.IntN(3) == 0 {
			o.Measure = func(text string) int { return len(text) }
		}
		r := Write(j, o)
		if again := Write(j, o); !slices.Equal(again.Texts, r.Texts) {
			t.Fatalf("round %d: a second writing differs", round)
		}
		for _, text := range r.Texts {
			if o.Measure(text) > o.Room || !utf8.ValidString(text) {
				t.Fatalf("round %d: %d of %d, or a character is cut", round, o.Measure(text), o.Room)
			}
		}
		if o.Form == Restore && o.Room == 9700 {
			checkFits(t, round, r)
		}
	}
}

func checkFits(t *testing.T, round int, r Recap) {
	omitted := 0
	for i, x := range r.Exchanges {
		if got := x.entries[0].Holds(r.Text()); got != x.Fit {
			t.Fatalf("round %d: exchange %d is %s, and is said to be %s", round, x.Number, got, x.Fit)
		}
		if x.Fit != keeplist.Omitted {
			continue
		}
		omitted++
		if i == 0 || i == len(r.Exchanges)-1 {
			t.Fatalf("round %d: the first or the newest exchange is left out", round)
		}
	}
	if omitted > 0 && !strings.Contains(r.Text(), fmt.Sprintf("(%d more exchange", omitted)) {
		t.Fatalf("round %d: %d are left out in silence", round, omitted)
	}
}

func TestEitherHalfIsMadeUpForAlone(t *testing.T) {
	j := randomJournal(rand.New(rand.NewPCG(2, 2)), 40, 60)
	o := Options{Room: 9700, Split: true}
	halves := Write(j, o).Texts
	if len(halves) != 2 {
		t.Fatalf("got %d texts", len(halves))
	}
	for _, given := range halves {
		o.Given = given
		if o.IsGiven() {
			t.Error("one half counts as all")
		}
		o.Given += "\n" + Write(j, o).Text()
		for n := range 40 {
			once(t, o.Given, fmt.Sprintf("Message number %d begins", n))
		}
		once(t, o.Given, "Edited files:")
		if !o.IsGiven() {
			t.Error("two halves do not count as all")
		}
	}
}

func TestReadingInStepsGivesTheSameJournal(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	k := newTalk(t)
	var stepwise Journal
	for n := range 300 {
		switch random.IntN(5) {
		case 0:
			k.Prompt(fmt.Sprint("Request ", n))
		case 1:
			k.Reply(fmt.Sprint("Reply ", n))
		case 2:
			k.edit(fmt.Sprint("file", n))
		case 3:
			k.run(fmt.Sprint("make ", n), strings.Repeat("output\n", random.IntN(9000)))
		default:
			info, err := os.Stat(k.path)
			must(t, err)
			window, err := transcript.OpenWindow(k.path, max(0, stepwise.To-Overlap), info.Size())
			must(t, err)
			must(t, stepwise.Read(window.Index, window.Start, window.End))
			if whole := k.journal(); !reflect.DeepEqual(stepwise.Entries, whole.Entries) {
				t.Fatalf("after %d rows:\n%v\n%v", n, stepwise.Entries, whole.Entries)
			}
		}
	}
}

func TestTheJournalStaysSmallAndCountsWhatItForgets(t *testing.T) {
	const sent = 2000
	k := newTalk(t)
	for n := range sent {
		k.exchange(fmt.Sprint("Look at order ", n), fmt.Sprint("Order ", n, " is fine.", strings.Repeat(" And so on.", 80)))
	}
	j := k.journal()
	r := Write(j, Options{Room: 9700, Split: true})
	if size := len(fmt.Sprint(j)); size > 500<<10 || len(r.Exchanges)+r.Forgotten != sent {
		t.Errorf("%d bytes, with %d exchanges and %d forgotten", size, len(r.Exchanges), r.Forgotten)
	}
	once(t, r.Text(), "1. User: Look at order 0\n", "2000. User: Look at order 1999\nClaude: Order 1999 is fine.")
}

func FuzzCommands(f *testing.F) {
	f.Add("cd web && A=1 npm test 2>&1 | tail -3; echo \"a | $(b; c)\" <<EOF\nx\\")
	f.Fuzz(func(t *testing.T, command string) {
		for _, part := range essenceOf(command).parts {
			if strings.Contains(part, "\n") || plain.Units(part) > commandUnits {
				t.Errorf("%q gave %q", command, part)
			}
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	j := randomJournal(rand.New(rand.NewPCG(1, 1)), 100, 100)
	for b.Loop() {
		Write(j, Options{Room: 9700, Split: true})
	}
}
