package jsonscan

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/fake"
)

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func newCursor(data []byte) *Cursor {
	c := new(Cursor)
	c.Reset(data, 0)
	return c
}

func sampleLines() []string {
	var out bytes.Buffer
	s := fake.New(&out, "s", "/p", time.Date(2020, 1, 2, 9, 0, 0, 0, time.UTC))
	text := "a \"quoted\" \\ é 日本 😀\n\t\x1b[1m"
	for i := range 10 {
		s.Prompt(strings.Repeat(text, i))
		s.Use(fake.Call{Tool: "Bash", Input: []string{"command", text}, Output: strings.Repeat(text, i)})
		s.Compact("auto", text, s.Reply(text))
	}
	return slices.Collect(strings.Lines(out.String()))
}

var jsonScraps = []string{
	`"`, `\`, `\"`, `\\`, `\u`, `\u00e9`, `\ud83d`, `\x`, `\/`, "{", "}", "[", "]", ":", ",", " ", "\t", "\r", "\x00", "\x1f", "\x7f", "\xff",
	"0", "1", "-", "+", ".", "e", "E", "true", "nul", "null", `"a":`, "{}", "[]",
}

// damage tears, splices or scribbles on a line, or leaves it whole.
func damage(random *rand.Rand, line, other string) string {
	at := random.IntN(len(line))
	scrap := jsonScraps[random.IntN(len(jsonScraps))]
	switch random.IntN(7) {
	case 0:
		return line[:at]
	case 1:
		return line[:at] + other
	case 2:
		return line[:at] + other[random.IntN(len(other)):]
	case 3:
		return line[:at] + scrap + line[at:]
	case 4:
		return line[:at] + scrap + line[at+1:]
	case 5:
		return line[:at] + line[at+1:]
	}
	return line
}

func checkAgainstJSONText(t *testing.T, line string) (valid bool) {
	t.Helper()
	valid = jsontext.Value(line).IsValid(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	skipping := newCursor([]byte(line))
	raw := skipping.Raw()
	equal(t, fmt.Sprintf("skipping %q", line), skipping.Finished(), valid)
	walking := newCursor([]byte(line))
	walking.DecodedSize()
	equal(t, fmt.Sprintf("walking %q", line), walking.Finished(), valid)
	if valid {
		equal(t, "the value", string(raw), strings.Trim(line, " \t\r\n"))
	}
	return valid
}

func TestCursorAcceptsWhatJSONTextDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	lines := sampleLines()
	lines = append(lines, `{"type":"progress", "n" : [ -0.5e+10, 10, 0, 1E2, true, false, null, {}, [ ] ] }`)
	accepted := 0
	for i := range 20_000 {
		line := lines[random.IntN(len(lines))]
		if i%4 == 0 {
			line = lines[len(lines)-1]
		}
		line = damage(random, line, lines[random.IntN(len(lines))])
		valid := checkAgainstJSONText(t, line)
		if valid {
			accepted++
		}
	}
	equal(t, "both kinds of line were tried", accepted > 5000 && accepted < 15_000, true)
	for _, depth := range []int{maxDepth, maxDepth + 1} {
		checkAgainstJSONText(t, strings.Repeat("[", depth)+strings.Repeat("]", depth))
	}
}

func FuzzCursor(f *testing.F) {
	f.Add(`{"a":[1.5e3,"\u00e9\n and some more text",null],"b":{}}`)
	f.Fuzz(func(t *testing.T, line string) { checkAgainstJSONText(t, line) })
}

func TestDecodedLengthEqualsDecoding(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	pieces := []string{`\\`, `\"`, `\n`, "u", "é", "plain text", `\u00e9`, `\ud83d\ude00`, `\ud83d`}
	for range 5000 {
		raw := []byte(`"`)
		kinds := pieces[:6+random.IntN(4)]
		for range random.IntN(20) {
			raw = append(raw, kinds[random.IntN(len(kinds))]...)
		}
		raw = append(raw, '"')
		equal(t, string(raw), DecodedLength(raw), len(Unquote(raw)))
		equal(t, "the opening of "+string(raw), bytes.HasPrefix(bytes.TrimSpace(StringBytes(raw)), []byte(Opening(raw, 100))), true)
	}
}

// BenchmarkScanners gives the reason for this package. Each scanner lists the members of every line, and passes
// over their values. It reads the transcripts that CLAMP_TRANSCRIPTS matches, or else made-up lines.
func BenchmarkScanners(b *testing.B) {
	text := []byte(strings.Join(sampleLines(), ""))
	paths, _ := filepath.Glob(os.Getenv("CLAMP_TRANSCRIPTS"))
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		text = append(text, data...)
	}
	var c Cursor
	var d jsontext.Decoder
	options := []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
	for name, scan := range map[string]func(line []byte){
		"cursor": func(line []byte) {
			c.Reset(line, 0)
			for range c.Members() {
				c.Raw()
			}
		},
		"jsontext": func(line []byte) {
			d.Reset(bytes.NewBuffer(line), options...)
			_, err := d.ReadToken()
			for err == nil && d.PeekKind() != '}' {
				_, err = d.ReadValue()
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				for line := range bytes.Lines(text) {
					scan(line)
				}
			}
		})
	}
}
