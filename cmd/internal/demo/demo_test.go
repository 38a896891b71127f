package demo

import (
	"strings"
	"testing"

	"clamp/transcript"
)

// contextOf is all the text that the model has in the player's session.
func contextOf(t *testing.T, p *player) (text string, index *transcript.Index) {
	t.Helper()
	index, err := transcript.Open(p.file.Name(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range index.Live() {
		body, err := index.Body(row)
		if err != nil {
			t.Fatal(err)
		}
		text += body.Text() + "\n"
	}
	return text, index
}

// Claude's lines are written beforehand, so this holds them to what the real hooks give it.
func TestWhatTheDemoSaysIsTrue(t *testing.T) {
	p, err := newPlayer(t.TempDir(), Options{Speed: 1000})
	if err != nil {
		t.Fatal(err)
	}
	defer p.close()
	if err := p.fill(t.Context()); err != nil {
		t.Fatal(err)
	}
	text, index := contextOf(t, p)
	if last := index.LastCompaction(); last == nil || !last.Pruned() || last.After > last.Before/3 {
		t.Fatalf("the compaction is %+v, want a deep prune", last)
	}
	if !strings.Contains(text, bug) || strings.Contains(text, "Try a mutex") || !strings.Contains(p.Narration(), "clamp pruned") {
		t.Errorf("the demo says %q, and the context is:\n%s", p.Narration(), text)
	}

	if err := p.handOff(t.Context()); err != nil {
		t.Fatal(err)
	}
	text, _ = contextOf(t, p)
	for _, want := range []string{"1. User: Users get signed out", "deletes the old token before it writes the new one", lesson, design, projectRule, "still needs a test"} {
		if !strings.Contains(text, want) {
			t.Errorf("the handoff lacks %q:\n%s", want, text)
		}
	}
	if !strings.Contains(p.Narration(), "clamp carried") {
		t.Errorf("the demo says %q", p.Narration())
	}
}
