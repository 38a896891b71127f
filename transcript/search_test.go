package transcript

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

// The oracle here shares no code with the search: it knows what the test wrote.

// written is a session, and the text of each of its rows.
type written struct {
	file  strings.Builder
	last  string
	texts map[string]string // by uuid
}

func (w *written) add(kind, content string) (uuid string) {
	uuid = fmt.Sprint("u", w.file.Len())
	stamp := time.Date(2020, 1, 1, 0, 0, w.file.Len(), 0, time.UTC).Format(time.RFC3339)
	fmt.Fprintf(&w.file, `{"parentUuid":%q,"type":%q,"message":{"role":%[2]q,"content":[%s]},"uuid":%q,"timestamp":%q}`+"\n", w.last, kind, content, uuid, stamp)
	w.last = uuid
	return uuid
}

func quoted(text string) []byte {
	data, _ := json.Marshal(text) // a valid string always encodes
	return data
}

func writeSession(random *rand.Rand) *written {
	w := &written{texts: map[string]string{}}
	for i := range 60 {
		text := fmt.Sprint("#", i, " ", scribble(random, 25))
		if kind := []string{"user", "assistant", "", ""}[random.IntN(4)]; kind != "" {
			w.texts[w.add(kind, fmt.Sprintf(`{"type":"text","text":%s}`, quoted(text)))] = text
			continue
		}
		command := "# " + scribble(random, 3)
		number := 100 + random.IntN(30)
		input := fmt.Sprintf(`{"command":%s,"timeout":%d,"more":{"list":[-%[2]d.5]}}`, quoted(command), number)
		call := w.add("assistant", fmt.Sprintf(`{"type":"tool_use","id":"t%d","name":"Bash","input":%s}`, i, input))
		w.add("user", fmt.Sprintf(`{"tool_use_id":"t%d","type":"tool_result","content":%s}`, i, quoted(text)))
		w.texts[call] = fmt.Sprintf("%s %d -%[2]d.5 %s", command, number, text)
	}
	return w
}

// holding lists the rows that have every word.
func (w *written) holding(words []string) (uuids []string) {
	for uuid, text := range w.texts {
		text = simply(text)
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, simply(word)) }) {
			uuids = append(uuids, uuid)
		}
	}
	slices.Sort(uuids)
	return uuids
}

// simply knows the few characters that scribble writes.
func simply(text string) string {
	return strings.NewReplacer("\x1b[1m", "", "é", "e", "ς", "σ").Replace(strings.ToLower(text))
}

func randomWords(random *rand.Rand) (words []string) {
	choices := []string{"alpha", "BETA_2", "gamma", `\`, "é", "Σ", "ς", "日本", "😀", "<", "al", "pha", "n", "éal", "11", "12", "7.5"}
	for range 1 + random.IntN(3) {
		words = append(words, choices[random.IntN(len(choices))])
	}
	return words
}

func uuidsOf(rows []*Row) (uuids []string) {
	for _, r := range rows {
		uuids = append(uuids, r.UUID)
	}
	slices.Sort(uuids)
	return uuids
}

func rowsOf(hits []Hit) (rows []*Row) {
	for _, hit := range hits {
		rows = append(rows, hit.Row)
	}
	return rows
}

func TestBothSearchesFindWhatWasWritten(t *testing.T) {
	total := 0
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 7))
		w := writeSession(random)
		_, sessions := sessionsOf(t, "s", respell(random, w.file.String()))
		x, err := Open(sessions[0].Path, nil)
		must(t, err)
		for range 25 {
			words := randomWords(random)
			query := strings.Join(words, " ")
			want := w.holding(words)
			rows, err := x.Search(context.Background(), query)
			must(t, err)
			equal(t, fmt.Sprintf("seed %d, %q in the index", seed, query), fmt.Sprint(uuidsOf(rows)), fmt.Sprint(want))
			hits := hitsFor(t, sessions, Query{Text: query, Limit: 1000})
			exact := 0
			for _, hit := range hits {
				equal(t, fmt.Sprintf("seed %d, %q: %s is near", seed, query, hit.Snippet), hit.Near, !slices.Contains(want, hit.Row.UUID))
				if !hit.Near {
					exact += 1 + hit.Similar
				}
			}
			equal(t, fmt.Sprintf("seed %d, %q in the file", seed, query), exact, len(want))
			all := rowsOf(hits)
			best := rowsOf(hitsFor(t, sessions, Query{Text: query, Limit: 3}))
			equal(t, query+": the best", fmt.Sprint(uuidsOf(best)), fmt.Sprint(uuidsOf(all[:min(len(all), 3)])))
			total += exact
		}
	}
	equal(t, "the queries find enough", total > 1000, true)
}

func TestEveryRowIsFoundByItsID(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 7))
		_, sessions := sessionsOf(t, "s", tear(random, wander(random, 80, 25)))
		x, err := Open(sessions[0].Path, nil)
		must(t, err)
		for r := range x.All() {
			hit, found := Locate(context.Background(), sessions, r.ID)
			if !found {
				t.Fatalf("seed %d: no row %s", seed, r.ID)
			}
			body, err := hit.Body()
			must(t, err)
			equal(t, "body by id", body.Text(), textOf(t, x, r))
		}
	}
}

// tear cuts a few lines short.
func tear(random *rand.Rand, file string) string {
	var out strings.Builder
	for line := range strings.Lines(file) {
		if random.IntN(40) == 0 {
			line = line[:random.IntN(len(line))] + "\n"
		}
		out.WriteString(line)
	}
	return out.String()
}
