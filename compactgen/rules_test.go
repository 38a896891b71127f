package compactgen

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
		"Why does it always fail?":                                                          "|",
		"See:\n```\n// never edit this file\n```":                                           "|",
	} {
		if excerpt, reason := FindRules(prompt); reason+"|"+excerpt != want {
			t.Errorf("%q: got %s|%s, want %s", prompt, reason, excerpt, want)
		}
	}
}

// The prompts are made up and model-labelled. The patterns were never tuned on held-out.tsv.
func TestFindRulesOnLabelledPrompts(t *testing.T) {
	for _, name := range []string{"tuning.tsv", "held-out.tsv"} {
		data, err := os.ReadFile(filepath.Join("..", "testdata", "prompts", name))
		if err != nil {
			t.Fatal(err)
		}
		total := map[string]int{}
		flagged := map[string]int{}
		for line := range strings.Lines(string(data)) {
			label, prompt, _ := strings.Cut(line, "\t")
			total[label]++
			excerpt, _ := FindRules(prompt)
			if excerpt != "" {
				flagged[label]++
			}
		}
		t.Logf("%s: found %d of %d rules, and flagged %d of %d other prompts", name, flagged["rule"], total["rule"], flagged["other"], total["other"])
		if flagged["rule"]*5 < total["rule"]*4 || flagged["other"]*3 >= total["other"] {
			t.Errorf("%s: want four rules in five, and under a third of the others", name)
		}
	}
}

// BenchmarkRulesFlagged counts the prompts flagged in the transcripts that CLAMP_TRANSCRIPTS matches.
func BenchmarkRulesFlagged(b *testing.B) {
	paths, _ := filepath.Glob(os.Getenv("CLAMP_TRANSCRIPTS"))
	if len(paths) == 0 {
		b.Skip("set CLAMP_TRANSCRIPTS to a pattern of real transcripts")
	}
	prompts := 0.0
	flagged := 0.0
	for _, path := range paths {
		index, err := transcript.Open(path, nil)
		if err != nil {
			b.Fatal(err)
		}
		for row := range index.All() {
			if body, _ := index.Body(row); row.Kind == transcript.Prompt {
				prompts++
				if excerpt, _ := FindRules(body.Text()); excerpt != "" {
					flagged++
				}
			}
		}
	}
	b.ReportMetric(prompts, "prompts")
	b.ReportMetric(flagged, "flagged")
	if flagged*3 >= prompts {
		b.Error("a third or more of the prompts are flagged")
	}
}
