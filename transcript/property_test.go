package transcript

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clamp/transcript/fake"
)

var scraps = []string{"Alpha", "beta_2", "GAMMA", " ", "\n", "\t", `"`, `\`, "é", "É", "Σ", "ς", "σ", "\u212a", "日本", "😀", "\x1b[1m", "<", "\r\n", "al", "pha", "n"}

func scribble(random *rand.Rand, most int) string {
	var text strings.Builder
	for range 1 + random.IntN(most) {
		text.WriteString(scraps[random.IntN(len(scraps))])
	}
	return text.String()
}

// wander is a session with rewinds, compactions and kept messages.
func wander(random *rand.Rand, turns, longest int) string {
	return script("wander", "/p", func(s *fake.Session) { roam(s, random, turns, longest) })
}

// roam returns the records that a later rewind could go back to.
func roam(s *fake.Session, random *rand.Rand, turns, longest int) (all []string) {
	epoch := []string{s.Prompt("start")}
	for range turns {
		switch text := scribble(random, longest); random.IntN(12) {
		case 0:
			s.Parent = epoch[random.IntN(len(epoch))]
			s.Prompt(text)
		case 1:
			s.Compact("auto", "Summary "+text, epoch[random.IntN(len(epoch)):]...)
			epoch = nil
		case 2, 3:
			s.Prompt(text)
		case 4:
			s.Hook(text)
		case 5, 6:
			s.Reply(text)
		default:
			s.Use(fake.Call{Tool: "Bash", Input: []string{"command", scribble(random, 3)}, Output: text})
		}
		epoch = append(epoch, s.Parent)
		all = append(all, s.Parent)
	}
	return all
}

func dump(rows ...*Row) (text string) {
	for _, row := range rows {
		text += fmt.Sprintln(row.ID, row.Kind, row.State, row.LeftAt, row.Tokens, row.Measured, row.Label)
	}
	return text
}

func checkInvariants(t *testing.T, x *Index) {
	total := 0
	for _, weight := range x.Weights() {
		total += weight.Tokens
	}
	if x.Context > 0 && total != x.Context {
		t.Errorf("the weights add up to %d of %d", total, x.Context)
	}
	for i := range x.Len() {
		if row := x.At(i); x.Position(row) != i || x.Find(row.ID) != row || row.Tokens < 0 || row.LeftAt > len(x.Compactions) ||
			strings.ContainsAny(row.Label+textOf(t, x, row), "\x1b\r") {
			t.Errorf("row %d is %+v", i, row)
		}
	}
}

func TestFollowingEqualsReadingAtOnce(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		file := script("roam", "/p", func(s *fake.Session) {
			var past []string
			for range 3 {
				past = append(past, roam(s, random, 15, 30)...)
				s.Parent = past[random.IntN(len(past))]
			}
		})
		followed := indexOf(t)
		for rest := file; rest != ""; {
			n := min(len(rest), 1+random.IntN(1500))
			extend(t, followed.Path, rest[:n])
			_, err := followed.Update()
			must(t, err)
			rest = rest[n:]
		}
		whole := indexOf(t, file)
		equal(t, fmt.Sprint("seed ", seed), dump(slices.Collect(followed.All())...), dump(slices.Collect(whole.All())...))
		equal(t, "context, compactions", [2]int{followed.Context, len(followed.Compactions)}, [2]int{whole.Context, len(whole.Compactions)})
		checkInvariants(t, whole)
	}
}

func TestTailAgreesWithTheWhole(t *testing.T) {
	for seed := range uint64(4) {
		whole := indexOf(t, wander(rand.New(rand.NewPCG(seed, 1)), 900, 900))
		tail, err := OpenTail(whole.Path)
		must(t, err)
		equal(t, "partial", tail.Partial && tail.Len() < whole.Len() && tail.Skipped() == 0, true)
		equal(t, "live rows", dump(tail.Live()...), dump(whole.Live()...))
		equal(t, "context", tail.Context, whole.Context)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(wander(rand.New(rand.NewPCG(1, 1)), 4, 3))
	f.Add(prompt("u", "") + use("c", "u", "m", 50) + answer("r", "c", `[{"type":"text","text":"x"}]`) + prompt("u", "r") +
		boundary("b", `,"preservedSegment":{"headUuid":"u","tailUuid":"r"}`) + summary("s", "b") +
		line("attachment", "q", "s", `"attachment":{"type":"queued_command","prompt":["a"]},"rendered":[{"content":"b"}]`))
	path := filepath.Join(f.TempDir(), "s.jsonl")
	f.Fuzz(func(t *testing.T, file string) {
		if x, err := Open(write(t, path, file), nil); err == nil {
			checkInvariants(t, x)
		}
	})
}
