package snapshot

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/tags/home"
	"clamp/transcript/plain"
)

var now = time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)

func parsed(t *testing.T, text string) *Snapshot {
	t.Helper()
	s, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	s.Saved = now.Add(-time.Hour)
	return s
}

func TestWhatAModelWrites(t *testing.T) {
	s := parsed(t, `{"extra": {"big": 12345678901234567890}, "goal": ["Ship", "it"], "constraints": "No ORM\u001b[2J", "mode": null,
		"decisions": [{"what": "Postgres", "why": ["locks", "jsonb"]}, "REST"], "nextAction": "Run the tests"}`)
	lasting := "Goal: Ship\nit\n\nConstraints:\n- No ORM\n\nDecisions:\n- what: Postgres; why: locks, jsonb\n- REST"
	whole := "clamp snapshot: the working state of this task, saved 1h ago.\n\nNext action: Run the tests\n\n" + lasting + "\n\nextra: big: 12345678901234567890"
	if got := s.Restore(now, false, 9000); got != whole {
		t.Errorf("got\n%s\nwant\n%s", got, whole)
	}
	if _, got, _ := strings.Cut(s.Restore(now, true, 9000), "\n\n"); got != lasting {
		t.Errorf("the lasting fields are\n%s", got)
	}
}

func TestRespelledMeta(t *testing.T) {
	for _, meta := range []string{`"version": 1.0, "saved_at": "2030-01-02 03:04:05Z"`, `"version": "1", "saved_at": "2030-01-02T04:04:05+0100"`} {
		s, err := Parse([]byte(`{"goal": "g", "clamp": {"session": "s", ` + meta + `}}`))
		if err != nil || !s.Saved.Equal(now) || s.Session != "s" || s.Version != 1 {
			t.Errorf("%s: got %+v, %v", meta, s, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		`{"mode": "debug"}`:                       `"goal" or a "next_action"`,
		`{"goal": " "}`:                           "not empty",
		"```json\n{}\n```":                        "line 1",
		"{\"goal\": \"a\",\n\"mode\": 'b'}":       "line 2",
		`{"next_action": "a", "nextAction": "b"}`: "twice",
		"{\"goal\": \"caf\xe9\"}":                 "invalid UTF-8",
		`{"goal": "a", "clamp": {"version": 2}}`:  "newer clamp",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestALongFieldDoesNotPushOutTheOthers(t *testing.T) {
	got := parsed(t, `{"next_action": "`+strings.Repeat("😀", 9000)+`", "constraints": "No ORM"}`).Restore(now, false, 9000)
	if plain.Units(got) > 9000 || plain.Units(got) < 7000 || !strings.Contains(got, "No ORM") || !strings.Contains(got, "`clamp load`") {
		t.Errorf("%d units, ending %s", plain.Units(got), got[len(got)-100:])
	}
}

func TestShelfKeepsTwentyAndNeverDeletesABrokenFile(t *testing.T) {
	dirs := home.Dirs{Claude: t.TempDir()}
	shelf := ShelfOf(dirs, "/w/日本")
	broken := filepath.Join(shelf.Dir, "00-broken.json")
	if err := home.WriteFile(broken, []byte("{oops"), home.FileMode); err != nil {
		t.Fatal(err)
	}
	for i := range 25 {
		if err := shelf.Save(parsed(t, fmt.Sprintf(`{"goal": "%d"}`, i)), "s", now.Add(time.Duration(i))); err != nil {
			t.Fatal(err)
		}
	}
	all, skipped := shelf.List()
	files, _ := os.ReadDir(shelf.Dir)
	if len(all) != 20 || len(files) != 21 || all[0].Line(Goal) != "24" || all[19].Line(Goal) != "5" || !strings.Contains(fmt.Sprint(skipped), broken) {
		t.Errorf("%d snapshots in %d files; skipped: %v", len(all), len(files), skipped)
	}
	if other, _ := ShelfOf(dirs, "/w/中国").List(); other != nil {
		t.Error("another project sees them")
	}
}

func checkRoundTrip(t *testing.T, data []byte) bool {
	s, err := Parse(data)
	if err != nil {
		return false
	}
	again, err := Parse(s.JSON())
	if err != nil || again.Text(now) != s.Text(now) || string(again.JSON()) != string(s.JSON()) {
		t.Fatalf("%s was saved as %s: %v", data, s.JSON(), err)
	}
	if text := s.Restore(now, false, 400); plain.Units(text) > 400 || plain.Text(text) != text {
		t.Fatalf("%s was restored as %q", data, text)
	}
	return true
}

func TestRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	values := []string{`"a"`, `"\u001b[2J\u2028"`, `[]`, `["a","b"]`, `[{"k":[1,null]},"c"]`, `{"k":"v"}`, `1e400`, `null`, `true`, `"` + strings.Repeat("é", 300) + `"`}
	for range 500 {
		text := `{"goal": "g"`
		for _, i := range random.Perm(len(recommended) + 2)[:4] {
			if name := append(recommended, known{name: ""}, known{name: "own"})[i].name; name != Goal {
				text += fmt.Sprintf(`, %q: %s`, name, values[random.IntN(len(values))])
			}
		}
		if !checkRoundTrip(t, []byte(text+"}")) {
			t.Fatalf("refused %s}", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"goal": ["a"], /* c */ "decisions": {"x": [1]}, "clamp": {"saved_at": "2030-01-02T03:04:05Z"}}`))
	f.Fuzz(func(t *testing.T, data []byte) { checkRoundTrip(t, data) })
}

func TestAddTakesAnyName(t *testing.T) {
	s := parsed(t, `{"goal": "g"}`)
	added := fmt.Sprint(s.Add("mine", "a"), s.Add("Next Action", "b"), s.Add("GOAL", "c"), s.Add(metaName, "d"))
	if text := parsed(t, string(s.JSON())).Text(now); added != "true true false false" || !strings.HasSuffix(text, "Next action: b\n\nGoal: g\n\nmine:\n- a") {
		t.Errorf("got %s and %s", added, text)
	}
}

func TestTheLastSavedComesFirstAndEachSessionKeepsOne(t *testing.T) {
	shelf := ShelfOf(home.Dirs{Claude: t.TempDir()}, "/w")
	for i := range 25 {
		session := map[bool]string{true: "quiet", false: "busy"}[i == 0]
		clockGoingBack := now.Add(-time.Duration(i) * time.Hour)
		if err := shelf.Save(parsed(t, fmt.Sprintf(`{"goal": "%d"}`, i)), session, clockGoingBack); err != nil {
			t.Fatal(err)
		}
	}
	if all, _ := shelf.List(); len(all) != 21 || all[0].Line(Goal) != "24" || all[20].Session != "quiet" {
		t.Errorf("%d are kept, and the first is %s", len(all), all[0].Line(Goal))
	}
}
