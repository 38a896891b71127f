package compactgen

import (
	"testing"

	"clamp/tags"
	"clamp/transcript"
)

func TestOnlyPlainlyLastingWordsAreSure(t *testing.T) {
	for prompt, want := range map[string]bool{
		"From now on, run gofmt first.":                       true,
		"Also, never edit the old migrations.":                true,
		"We decided on Postgres 16.":                          true,
		"Fix it. The retry is there on purpose.":              true,
		"don't give it a number":                              false,
		"ok, let's go with v4.8.0.":                           false,
		"add tests so that we catch this going forward":       false,
		"see\n// Never call this twice: it must always lock.": false,
		"x := 1 // from now on this is cached":                false,
		"/*\n * Always check the error here.\n */":            false,
	} {
		excerpt, _ := FindRules(prompt)
		if got := (Suggestion{Kind: tags.Pin, Excerpt: excerpt}).Sure(); got != want {
			t.Errorf("%q is sure: %v, want %v", prompt, got, want)
		}
	}
}

func TestOnlyLargeAndUselessResultsAreSureDrops(t *testing.T) {
	drop := func(reason string, tokens int) Suggestion {
		return Suggestion{Kind: tags.Drop, Reason: reason, Row: &transcript.Row{Tokens: tokens}}
	}
	if !drop(readAgain, 5000).Sure() || drop(readAgain, 50).Sure() || drop(editedLater, 5000).Sure() {
		t.Error("want only the large read that was repeated")
	}
}
