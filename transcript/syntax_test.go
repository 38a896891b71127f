package transcript

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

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
	raw := skipping.raw()
	equal(t, fmt.Sprintf("skipping %q", line), skipping.finished(), valid)
	walking := newCursor([]byte(line))
	walking.flatten()
	equal(t, fmt.Sprintf("walking %q", line), walking.finished(), valid)
	if valid {
		equal(t, "the value", string(raw), strings.Trim(line, " \t\r\n"))
	}
	return valid
}

func TestCursorAcceptsWhatJSONTextDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	lines := slices.Collect(strings.Lines(wander(random, 60, 40)))
	lines = append(lines, `{"type":"progress", "n" : [ -0.5e+10, 10, 0, 1E2, true, false, null, {}, [ ] ] }`)
	accepted := 0
	for i := range 20_000 {
		line := lines[random.IntN(len(lines))]
		if i%4 == 0 {
			line = lines[len(lines)-1]
		}
		line = damage(random, line, lines[random.IntN(len(lines))])
		valid := checkAgainstJSONText(t, line)
		if _, decoded := new(cursor).decode([]byte(line), 0); decoded && !valid {
			t.Errorf("decoded the damaged line %q", line)
		}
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
		equal(t, string(raw), decodedLength(raw), len(unquote(raw)))
		equal(t, "the opening of "+string(raw), bytes.HasPrefix(bytes.TrimSpace(stringBytes(raw)), []byte(opening(raw, 100))), true)
	}
}

func TestTableEqualsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	var got table
	want := map[string]int32{}
	for i := range int32(20_000) {
		key := fmt.Sprint(random.IntN(3000))
		switch random.IntN(4) {
		case 0:
			got.remove(key)
			delete(want, key)
		case 1:
			got.set(key, i)
			want[key] = i
		}
		position, found := got.get(key)
		wanted, known := want[key]
		equal(t, key, found && position == wanted, known)
		equal(t, key+" is found", found, known)
	}
}
