package prose

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clamp/transcript"
)

func TestFindRulesKeepsOnlyTheSentence(t *testing.T) {
	for prompt, want := range map[string]string{
		"Fix the build. From now on, run gofmt first. Then push.":                           "a standing rule|From now on, run gofmt first.",
		"no, it's called ledger, not journal":                                               "a correction|no, it's called ledger, not journal",
		"We decided on Postgres 16.":                                                        "a decision|We decided on Postgres 16.",
		"Never push. Never push.":                                                           "a standing rule|Never push.",
		"Look:\n\nfatal: no access\nPlease make sure you have the rights\n\nNever use ssh.": "a standing rule|Never use ssh.",
		"It's currently only showing four of them":                                          "|",
		"Let's use UTC, can you change it?":                                                 "a decision|Let's use UTC, can you change it?",
		"ok, let's go with option B":                                                        "|",
		"I don't know what happened there":                                                  "|",
		"Why does it always fail?":                                                          "|",
		"See:\n```\n// never edit this file\n```":                                           "|",
	} {
		if excerpt, reason := FindRules(prompt); reason+"|"+excerpt != want {
			t.Errorf("%q: got %s|%s, want %s", prompt, reason, excerpt, want)
		}
	}
}

// score counts a finder's hits and misses.
type score struct {
	rules   int
	flagged int
	found   int
}

func (s *score) add(label, prompt string) {
	excerpt, _ := FindRules(prompt)
	if label == "rule" {
		s.rules++
	}
	if excerpt != "" {
		s.flagged++
	}
	if label == "rule" && excerpt != "" {
		s.found++
	}
}

func (s *score) precision() float64 { return float64(s.found) / float64(s.flagged) }
func (s *score) recall() float64    { return float64(s.found) / float64(s.rules) }

func readLabels(t testing.TB, name string) [][]string {
	data, err := os.ReadFile(filepath.Join("..", "..", "..", "testdata", "prompts", name))
	if err != nil {
		t.Fatal(err)
	}
	var records [][]string
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "#") {
			records = append(records, strings.Split(strings.TrimSpace(line), "\t"))
		}
	}
	return records
}

// These prompts are made up and model-labelled, and half of them are rules, so
// they score far better than real ones. The wordings were never tuned on held-out.tsv.
func TestFindRulesOnMadeUpPrompts(t *testing.T) {
	for _, name := range []string{"tuning.tsv", "held-out.tsv"} {
		var s score
		for _, record := range readLabels(t, name) {
			s.add(record[0], record[1])
		}
		t.Logf("%s: %+v", name, s)
		if s.precision() < 0.9 || s.recall() < 0.6 {
			t.Errorf("%s: precision %.2f and recall %.2f, want 0.9 and 0.6", name, s.precision(), s.recall())
		}
	}
}

// BenchmarkRulesOnRealPrompts scores the messages that real.tsv labels.
// CLAMP_TRANSCRIPTS is a folder that has their sessions as ID.jsonl.
func BenchmarkRulesOnRealPrompts(b *testing.B) {
	folder := os.Getenv("CLAMP_TRANSCRIPTS")
	if folder == "" {
		b.Skip("set CLAMP_TRANSCRIPTS to the folder of the sessions that testdata/prompts/real.tsv names")
	}
	indexes := map[string]*transcript.Index{}
	scores := map[string]*score{"tuning": {}, "held-out": {}}
	for _, record := range readLabels(b, "real.tsv") {
		session := record[1]
		if indexes[session] == nil {
			indexes[session] = openSession(b, folder, session)
		}
		row := indexes[session].Find(record[2])
		if row == nil {
			b.Fatalf("session %s has no row %s", session, record[2])
		}
		words, _, err := indexes[session].Said(row)
		if err != nil {
			b.Fatal(err)
		}
		scores[record[0]].add(record[3], words)
	}
	for set, s := range scores {
		b.ReportMetric(s.precision(), set+"-precision")
		b.ReportMetric(s.recall(), set+"-recall")
	}
}

func openSession(b *testing.B, folder, id string) *transcript.Index {
	paths, _ := filepath.Glob(filepath.Join(folder, id+"*.jsonl"))
	if len(paths) != 1 {
		b.Fatalf("%s has %d transcripts of session %s, want one", folder, len(paths), id)
	}
	index, err := transcript.Open(paths[0], nil)
	if err != nil {
		b.Fatal(err)
	}
	return index
}

func TestFindConclusion(t *testing.T) {
	for reply, want := range map[string]string{
		"I read the log.\n\n**Root cause:** two timers refresh one token at once. Let me fix it.": "bug Root cause: two timers refresh one token at once.",
		"All three would work. Decision: money is stored as int64 cents, never float.":            "arch Decision: money is stored as int64 cents, never float.",
		"## Decision\n- Carts move to Postgres\n- Workers lock one row each":                      "arch Decision: Carts move to Postgres; Workers lock one row each",
		"Let me read the handler and its tests to find the root cause.":                           "",
		"Found the root cause.": "",
		"The root cause might be the cache, but I have not looked at it yet.": "",
		"```\n// the bug is in the parser that we call from this place\n```":  "",
	} {
		got := ""
		if found, ok := FindConclusion(reply); ok {
			got = string(found.Kind) + " " + found.Excerpt
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}
