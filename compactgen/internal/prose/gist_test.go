package prose

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"clamp/tags"
	"clamp/transcript/plain"
)

var padding = strings.Repeat("The worker path was checked.\n\n", 20)

func TestGistHoldsThePoint(t *testing.T) {
	filler := strings.Repeat("- The worker path was checked.\n", 3000)
	for name, test := range map[string]struct {
		kind tags.Kind
		text string
		want string
	}{
		"short":    {kind: tags.Bug, text: "Short and\nwhole.", want: "Short and whole."},
		"no words": {kind: tags.Bug, text: strings.Repeat("7", 900), want: strings.Repeat("7", gistUnits-1) + "…"},
		"at the end of a long text": {
			kind: tags.Bug,
			text: "Here is where we stand.\n" + filler + "**Decision:** webhooks are idempotent, e.g. on event_id.",
			want: "Decision: webhooks are idempotent, e.g. on event_id.",
		},
		"log": {kind: tags.Bug, text: "ok 1\n" + padding + "panic: nil map in cart.go:12\n" + padding, want: "panic: nil map in cart.go:12"},
		"announced list": {
			kind: tags.Task,
			text: padding + "## Still to do\nThese remain pending:\n- Wire the export\n- Add a retry\n\nWant me to start?",
			want: "Still to do: These remain pending: Wire the export; Add a retry",
		},
		"table": {
			kind: tags.API,
			text: padding + "## Endpoints\n| Path | Gives |\n|---|---|\n| /cart | a cart |\n| /pay | a receipt |\n",
			want: "Endpoints: /cart — a cart; /pay — a receipt",
		},
		"wrapped plan": {
			kind: tags.Arch,
			text: "# Move carts to Postgres\n\n" + padding + "## Approach\n\nEach cart becomes one row, and the workers take\na lock on it before they write.\n",
			want: "Approach: Each cart becomes one row, and the workers take a lock on it before they write.",
		},
		"root cause": {
			kind: tags.Bug,
			text: "Found the root cause. Let me look again.\n\n" + padding + "The problem is that two timers share one token. Each refresh voids the other.",
			want: "The problem is that two timers share one token. Each refresh voids the other.",
		},
		"to-do list": {
			kind: tags.Task,
			text: "todos:\ncontent: Add a retry, then test, status: pending, activeForm: Adding a retry\n\nTodos have been modified.",
			want: "- Add a retry, then test (pending)",
		},
		"announced command": {kind: tags.Task, text: padding + "The next step is to run:\n```sh\nmake migrate\n```", want: "The next step is to run: make migrate"},
	} {
		got := Gist(test.text, test.kind)
		if !strings.HasSuffix(got, test.want) || strings.Contains(got, "Let me") || strings.Count(got, "worker path") > 1 {
			t.Errorf("%s: got %q, want it to end in %q", name, got, test.want)
		}
	}
}

func TestGistKeepsTheStartOfEveryItem(t *testing.T) {
	names := strings.Fields("export import refund invoice coupon ledger")
	text := "Next steps:\n"
	for _, name := range names {
		text += "- Finish the " + name + strings.Repeat(", and look at it once more", 10) + "\n"
	}
	got := Gist(text, tags.Task)
	for _, name := range names {
		if !strings.Contains(got, "Finish the "+name) {
			t.Errorf("%s is not in %q", name, got)
		}
	}
}

func TestGistIsAlwaysOneBoundedLine(t *testing.T) {
	pieces := []string{"\n", "\n\n", "- ", "  1. ", "# ", "**", "```", "|", ":", ". ", "é😀", "root cause ", "next step ", "\xff", padding[:90]}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var text strings.Builder
		for range random.IntN(300) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		got := Gist(text.String(), tags.Task)
		lost := got == "" && strings.TrimSpace(text.String()) != ""
		if lost || plain.Units(got) > gistUnits || strings.Contains(got, "\n") || !utf8.ValidString(got) {
			t.Fatalf("%q gave %q", text.String(), got)
		}
	}
}

func BenchmarkGist(b *testing.B) {
	text := strings.Repeat("## Next steps\n- The worker path was checked, because it must be.\n\nIt passes. So does the rest.\n", 100_000)
	for b.Loop() {
		Gist(text, tags.Task)
	}
}

func TestGistWithinKeepsThePointAtAnySize(t *testing.T) {
	text := padding + "The root cause is that two timers share one token.\n\n" + padding
	for _, limit := range []int{60, 200, 1000} {
		got := GistWithin(text, tags.Bug, limit)
		if plain.Units(got) > limit || !strings.Contains(got, "two timers share one token") {
			t.Errorf("within %d: got %q", limit, got)
		}
	}
}

func TestOutlineFollowsMarkdown(t *testing.T) {
	for text, want := range map[string]Role{
		"~~~\n- not an item\n~~~":              Code,
		"````\n```\n# not a heading\n````":     Code,
		"+ an item":                            Item,
		"Total\n\n- a\n\n42":                   Sentence,
		"• an item":                            Item,
		"Trace\n\n        at main (cart.js:3)": Sentence,
	} {
		passages := Outline(text)
		if got := passages[len(passages)-1]; got.Role != want {
			t.Errorf("%q ends in %+v, want role %d", text, got, want)
		}
	}
}
