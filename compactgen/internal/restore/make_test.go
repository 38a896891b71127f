package restore

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"clamp/compactgen/internal/recap"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/tags/snapshot"
	"clamp/transcript"
)

func row(id string, kind tags.Kind, rowKind transcript.Kind) tags.Tag {
	return tags.Tag{ID: id, Kind: kind, RowKind: rowKind, Text: "the text of " + id, State: transcript.Compacted}
}

func everything() Stored {
	snap := &snapshot.Snapshot{Name: "snap"}
	snap.Add(snapshot.Goal, "Ship")
	var journal recap.Journal
	for _, id := range []string{"said", "stated", "dropped"} {
		journal.Entries = append(journal.Entries, recap.Entry{ID: id, Kind: recap.Message, Text: "the text of " + id})
	}
	return Stored{
		Tags: []tags.Tag{
			row("stated", tags.Pin, transcript.Prompt),
			row("output", tags.Pin, transcript.Tool),
			row("design", tags.Arch, transcript.Reply),
			row("dropped", tags.Drop, transcript.Prompt),
		},
		ProjectPins: []tags.Tag{row("project", tags.Pin, transcript.Prompt)},
		Queue:       []tags.Tag{row("queued", tags.None, transcript.Reply)},
		Snapshot:    snap,
		Fresh:       true,
		Words:       journal,
		Config:      home.Config{AutoRepack: true, KeepWords: true},
		Now:         time.Now(),
	}
}

func outline(plan Plan) string {
	var parts []string
	for _, part := range plan.Parts {
		var ids []string
		for _, item := range part.Items {
			ids = append(ids, item.ID)
		}
		parts = append(parts, fmt.Sprint(part.Kind, ids))
	}
	return strings.Join(parts, " ")
}

func TestOccasions(t *testing.T) {
	restored := Make(Compaction, everything(), Context{})
	for _, c := range []struct {
		name     string
		occasion Occasion
		context  Context
		want     string
	}{
		{"a compaction", Compaction, Context{}, "pins[project stated output] snapshot[snap] focus[design] words[said]"},
		{"a /clear", Clear, Context{}, "pins[project stated output] snapshot[snap]"},
		{"a subagent", Subagent, Context{}, "pins[project stated]"},
		{"a prompt after a restore", NextPrompt, Context{Compacted: true, Given: restored.Text()}, "queue[queued]"},
		{"a prompt after a rewind", NextPrompt, Context{Compacted: true}, "pins[project stated output] snapshot[snap] focus[design] queue[queued] words[said]"},
		{"a prompt after one hook failed", NextPrompt, Context{Compacted: true, Given: restored.Only(Pins).Text()}, "snapshot[snap] focus[design] queue[queued] words[said]"},
		{"a prompt in a fork", NextPrompt, Context{Live: map[string]bool{"stated": true, "output": true}, Given: snapshot.Opening}, "pins[project] queue[queued]"},
	} {
		if got := outline(Make(c.occasion, everything(), c.context)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestWhatOneHookCannotCarryWaitsForTheNextPrompt(t *testing.T) {
	stored := everything()
	stored.Queue = nil
	stored.Tags[0].Text = strings.Repeat("pin ", 2000)
	stored.Words.Entries[0].Text = strings.Repeat("word ", 1500)
	first := Make(NextPrompt, stored, Context{Compacted: true})
	second := Make(NextPrompt, stored, Context{Compacted: true, Given: first.Text()})
	if !first.Waiting || first.Part(Pins).Cuts() != "" || outline(second) != "words[said]" || second.Waiting {
		t.Errorf("got %s, and then %s", outline(first), outline(second))
	}
}

// A new kind of part fails here until it is planned, retried, and can be found in a transcript.
func TestEveryKindOfPartIsOwedUntilItIsGiven(t *testing.T) {
	plan := Make(NextPrompt, everything(), Context{Compacted: true})
	openings := map[string]bool{}
	for kind := range budgets {
		if kind == Newer {
			continue // it is owed as a half of Words
		}
		part := plan.Part(kind)
		opening := Opening(part.Text)
		if !strings.HasPrefix(opening, "clamp ") || openings[opening] {
			t.Errorf("%s needs an opening of its own, and has %q", kind, opening)
		}
		openings[opening] = true
		if part.Describe() == "" {
			t.Errorf("%s has no description for the user", kind)
		}
		next := Make(NextPrompt, everything(), Context{Compacted: true, Given: part.Text})
		if kind != Queue && next.Part(kind).Text != "" { // the store empties the queue
			t.Errorf("%s is given twice", kind)
		}
	}
}
