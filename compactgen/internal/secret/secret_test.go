package secret

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var alphabets = map[byte]string{
	'a': letterList + digitList,
	'b': letterList + digitList + "+/",
	'd': digitList,
	'h': digitList + "abcdef",
	'l': lowerList + digitList,
	'p': letterList + digitList + digitList + "!@#%^*",
	's': lowerList + digitList + "!@#$%^&*(-_=+)",
	'U': upperList + "234567",
}

var (
	blank  = regexp.MustCompile(`\{([abdhlpsU]\d+|uuid|private)\}`)
	marked = regexp.MustCompile(`(?s)«.*?»`)
)

// fill makes the keys of a sample, so that no scanner finds one in the repository.
func fill(sample string, random *rand.Rand) string {
	return blank.ReplaceAllStringFunc(strings.ReplaceAll(sample, "⏎", "\n"), func(form string) string {
		switch form {
		case "{uuid}":
			return fill("{h8}-{h4}-4{h3}-a{h3}-{h12}", random)
		case "{private}":
			return "PRIVATE KEY"
		}
		length, _ := strconv.Atoi(form[2 : len(form)-1])
		alphabet := alphabets[form[1]]
		text := make([]byte, length)
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(text)
	})
}

func unmarked(sample string) string { return strings.NewReplacer("«", "", "»", "").Replace(sample) }

func readSamples(t testing.TB, name string) []string {
	data, err := os.ReadFile(filepath.Join("..", "..", "..", "testdata", "secrets", name))
	if err != nil {
		t.Fatal(err)
	}
	var samples []string
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "# ") {
			samples = append(samples, strings.TrimRight(line, "\r\n"))
		}
	}
	return samples
}

// shows reports whether a text has a telling piece of a secret.
func shows(text, secret string) bool {
	piece := min(len(secret), 7)
	for i := 0; i+piece <= len(secret); i++ {
		if strings.Contains(text, secret[i:i+piece]) {
			return true
		}
	}
	return false
}

const fillings = 100

func TestEachFormIsMaskedExactly(t *testing.T) {
	const mostWrong = 10 // of the fillings: now and then a short random string reads as a word
	random := rand.New(rand.NewPCG(1, 2))
	for _, sample := range readSamples(t, "tuning.txt") {
		var wrong []string
		for range fillings {
			filled := fill(sample, random)
			if got := Mask(unmarked(filled)); got != marked.ReplaceAllLiteralString(filled, placeholder) {
				wrong = append(wrong, fmt.Sprintf("%q became %q", filled, got))
			}
		}
		if len(wrong) > mostWrong {
			t.Errorf("%d times: %s", len(wrong), wrong[0])
		}
	}
}

func TestFormsThatTheRulesWereNotTunedOn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var secrets, hidden, ordinary, changed float64
	for _, sample := range readSamples(t, "held-out.txt") {
		for range fillings {
			filled := fill(sample, random)
			got := Mask(unmarked(filled))
			if secret := unmarked(marked.FindString(filled)); secret != "" {
				secrets++
				if !shows(got, secret) {
					hidden++
				}
				continue
			}
			ordinary++
			if got != filled {
				changed++
			}
		}
	}
	t.Logf("hid %.1f%% of %.0f forms, and changed %.1f%% of %.0f ordinary texts",
		100*hidden/secrets, secrets/fillings, 100*changed/ordinary, ordinary/fillings)
	if hidden/secrets < 0.83 || changed/ordinary > 0.04 {
		t.Error("want 83% hidden and at most 4% changed")
	}
}

func TestEachVendorsKeyIsMaskedAnywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, form := range keyForms {
		key := form.prefix + fill(fmt.Sprintf("{h%d}", form.shortest), random)
		for _, frame := range []string{"§", "use § now", "é`§`, then (§)", `a\n§\n`, "-§", "q=a%20§", "用§吧"} {
			got := Mask(strings.ReplaceAll(frame, "§", key))
			if got != strings.ReplaceAll(frame, "§", placeholder) {
				t.Errorf("%s in %q: got %q", key, frame, got)
			}
		}
	}
}

func TestALongKeyIsMaskedWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sample := range []string{"TOKEN=«{a900}» x", `"password": "«{a900}»"`, "«sk-{a900}».", "Bearer «{b900}»", "pg://a:«{a900}»@db"} {
		filled := fill(sample, random)
		if got := Mask(unmarked(filled)); got != marked.ReplaceAllLiteralString(filled, placeholder) {
			t.Errorf("%s: got %q", sample, got)
		}
	}
}

// Text is masked again when it is handed on, and may have been cut anywhere.
func TestMaskingTwiceChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sample := range readSamples(t, "tuning.txt") {
		text := unmarked(fill(sample, random))
		for cut := range len(text) {
			for _, part := range []string{text[:cut], text[cut:]} {
				once := Mask(part)
				if twice := Mask(once); twice != once {
					t.Fatalf("%q became %q, then %q", part, once, twice)
				}
			}
		}
	}
}

func FuzzMask(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sample := range readSamples(f, "tuning.txt") {
		f.Add(unmarked(fill(sample, random)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		rest := text
		for kept := range strings.SplitSeq(Mask(text), placeholder) {
			var found bool
			if _, rest, found = strings.Cut(rest, kept); !found {
				t.Fatalf("%q is not from %q", kept, text)
			}
		}
	})
}

func BenchmarkMask(b *testing.B) {
	for name, piece := range map[string]string{
		"prose":      "Never push to main: open a branch, and run `go test ./...` first.\n",
		"chinese":    "不要修改生产数据库，先运行测试。",
		"prefixes":   "SG.",
		"names":      "token=",
		"references": "password=$",
		"addresses":  "a://",
		"headers":    "-----BEGIN PRIVATE" + " KEY----- ",
	} {
		text := strings.Repeat(piece, 100_000/len(piece))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Mask(text)
			}
		})
	}
}
