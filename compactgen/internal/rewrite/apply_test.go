package rewrite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"clamp/tags"
	"clamp/transcript"
)

// talk builds a context by hand. Every text in it is unique, and is its row's label too.
type talk struct {
	messages []Message
	live     []*transcript.Row
	own      map[string][]*transcript.Row
}

func (t *talk) row(kind transcript.Kind, source string) *transcript.Row {
	id := fmt.Sprintf("r%d.", len(t.live))
	row := &transcript.Row{ID: id, Kind: kind, Source: source, Label: "text of " + id, Tokens: 500}
	t.live = append(t.live, row)
	return row
}

func (t *talk) add(message Message, rows ...*transcript.Row) {
	message.Handle = fmt.Sprint("m", len(t.messages))
	if t.own == nil {
		t.own = map[string][]*transcript.Row{}
	}
	t.own[message.Handle] = rows
	t.messages = append(t.messages, message)
}

func (t *talk) prompt() {
	row := t.row(transcript.Prompt, "You")
	t.add(Message{Role: user, Text: row.Label}, row)
}

func (t *talk) reply() *transcript.Row {
	row := t.row(transcript.Reply, "Claude")
	t.add(Message{Role: assistant, Text: row.Label}, row)
	return row
}

func (t *talk) think() { t.add(Message{Role: assistant}, t.row(transcript.Thinking, "Think")) }

// calls runs some tools at once. Old clients put them all in one record.
func (t *talk) calls(count int, inOneRecord bool) (rows []*transcript.Row) {
	var calls []Call
	var results []Result
	for range count {
		row := t.row(transcript.Tool, "Bash")
		row.ToolUseID = "call " + row.ID
		rows = append(rows, row)
		calls = append(calls, Call{ID: row.ToolUseID, Tool: "Bash"})
		results = append(results, Result{ID: row.ToolUseID, Text: "output of " + row.ID})
	}
	if inOneRecord {
		t.add(Message{Role: assistant, Calls: calls}, rows...)
		t.add(Message{Role: user, Results: results})
		return rows
	}
	for i := range calls {
		t.add(Message{Role: assistant, Calls: calls[i : i+1]}, rows[i])
	}
	for i := range results {
		t.add(Message{Role: user, Results: results[i : i+1]})
	}
	return rows
}

func (t *talk) apply(choice Choice) Outcome {
	choice.TextOf = func(row *transcript.Row) string { return row.Label }
	rowsOf := func(handle string) []*transcript.Row { return t.own[handle] }
	return Apply(Place(t.messages, t.live, rowsOf), choice)
}

func randomTalk(r *rand.Rand) *talk {
	t := &talk{}
	for range 1 + r.IntN(5) {
		t.prompt()
		if r.IntN(3) == 0 {
			t.row(transcript.Context, "File")
		}
		for range r.IntN(4) {
			if r.IntN(2) == 0 {
				t.think()
			}
			if r.IntN(2) == 0 {
				t.reply()
			}
			t.calls(1+r.IntN(3), r.IntN(4) == 0)
			if r.IntN(4) == 0 {
				t.row(transcript.Prompt, "You") // queued during the calls
			}
		}
		t.reply()
	}
	return t
}

// faultIn applies the API's rules to a list of messages.
func faultIn(messages []Message) string {
	if len(messages) == 0 || messages[0].Role != user {
		return "the user does not speak first"
	}
	var open []string
	answering := false
	for i, m := range messages {
		interrupts := (m.Role == user && len(m.Results) == 0) || (m.Role == assistant && answering)
		if len(open) > 0 && interrupts {
			return fmt.Sprintf("message %d comes between a call and its result", i)
		}
		if m.isBlank() && (m.Handle == "" || i+1 == len(messages) || messages[i+1].Role != assistant) {
			return fmt.Sprintf("message %d is empty, or a thought that leads to nothing", i)
		}
		for _, call := range m.Calls {
			open = append(open, call.ID)
		}
		for _, result := range m.Results {
			at := slices.Index(open, result.ID)
			if at < 0 {
				return fmt.Sprintf("message %d answers no call", i)
			}
			open = slices.Delete(open, at, at+1)
		}
		answering = m.Role == user
	}
	if len(open) > 0 {
		return "a call has no result"
	}
	return ""
}

// seenBy is all that a model would read in an outcome, with the attachments that are still there.
func seenBy(outcome Outcome) string {
	var seen strings.Builder
	for _, m := range outcome.Messages {
		fmt.Fprintln(&seen, m.Text, m.Calls, m.Results)
	}
	for _, row := range outcome.Left {
		if isAttachment(row) && !strings.Contains(seen.String(), row.Label) {
			fmt.Fprintln(&seen, row.Label)
		}
	}
	return seen.String()
}

func randomChoice(r *rand.Rand, t *talk) Choice {
	choice := Choice{Drops: map[string]tags.Tag{}, Prune: r.IntN(2) == 0}
	share := r.Float64() * 1.2
	for _, row := range t.live {
		if r.Float64() < share {
			choice.Drops[row.ID] = tags.Tag{Note: "lesson of " + row.ID}
		}
		if choice.Prune && row.Kind == transcript.Tool && r.IntN(2) == 0 {
			choice.Stubs = append(choice.Stubs, row)
		}
	}
	return choice
}

func TestAnyChoiceGivesValidMessagesAndLosesNothingElse(t *testing.T) {
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 1))
		talk := randomTalk(r)
		choice := randomChoice(r, talk)
		outcome := talk.apply(choice)
		seen := seenBy(outcome)
		if fault := faultIn(outcome.Messages); fault != "" {
			t.Fatalf("seed %d: %s:\n%s", seed, fault, seen)
		}
		for _, row := range talk.live {
			if fault := wrongFate(row, choice, outcome, seen); fault != "" {
				t.Fatalf("seed %d: the %s %s %s:\n%s", seed, row.Kind, row.ID, fault, seen)
			}
		}
	}
}

func wrongFate(row *transcript.Row, choice Choice, outcome Outcome, seen string) string {
	drop, dropped := choice.Drops[row.ID]
	text := row.Label
	if row.Kind == transcript.Tool {
		text = "output of " + row.ID
	}
	switch count := strings.Count(seen, text); {
	case row.Kind == transcript.Thinking:
	case outcome.Removed[row.ID] && (count > 0 || !dropped):
		return "is wrongly said to be removed"
	case outcome.Removed[row.ID] && !strings.Contains(seen, drop.Note):
		return "has lost its lesson"
	case row.Kind == transcript.Context, outcome.Removed[row.ID]:
	case dropped:
		return "was not removed"
	case outcome.Stubbed[row.ID]:
		if count > 0 || !strings.Contains(seen, "clamp show "+row.ID) {
			return "has no stub that leads back to it"
		}
	case count != 1:
		return fmt.Sprintf("is there %d times", count)
	}
	return ""
}

func TestNoChoiceChangesNothing(t *testing.T) {
	talk := randomTalk(rand.New(rand.NewPCG(1, 1)))
	if outcome := talk.apply(Choice{}); outcome.Changed || len(outcome.Messages) != len(talk.messages) {
		t.Errorf("it changed:\n%s", seenBy(outcome))
	}
}

func TestADropWithAnExcerptTakesOnlyThoseLines(t *testing.T) {
	talk := &talk{}
	talk.prompt()
	found := talk.reply()
	talk.prompt()
	notFound := talk.reply()
	outcome := talk.apply(Choice{Drops: map[string]tags.Tag{found.ID: {Excerpt: "text of"}, notFound.ID: {Excerpt: "other words"}}})
	if got := outcome.Messages[1].Text; got != "[clamp removed lines that the user dropped.] "+found.ID {
		t.Errorf("the reply is %q", got)
	}
	if !outcome.Removed[found.ID] || outcome.Removed[notFound.ID] {
		t.Errorf("removed: %v", outcome.Removed)
	}
}

func TestResultsThatTheModelHasNotSeenAreNeverStubbed(t *testing.T) {
	talk := &talk{}
	talk.prompt()
	seen := talk.calls(1, false)
	unseen := talk.calls(8, false)
	outcome := talk.apply(Choice{Prune: true, Stubs: append(seen, unseen...)})
	if len(outcome.Stubbed) != 1 || !outcome.Stubbed[seen[0].ID] {
		t.Errorf("stubbed: %v", outcome.Stubbed)
	}
}

func TestAPruneMustLeaveRoomAndCannotLoop(t *testing.T) {
	worked := []int{60_000, 80_000, 100_000, 130_000, 168_000}
	for name, c := range map[string]struct {
		room Room
		want bool
	}{
		"frees half":                {Room{Context: 168_000, Frees: 84_000}, true},
		"frees a fifth":             {Room{Context: 168_000, Frees: 33_000}, false},
		"far over the point":        {Room{Context: 300_000, Frees: 120_000}, false},
		"size not known":            {Room{Frees: 84_000}, false},
		"the last prune worked":     {Room{Context: 168_000, Frees: 84_000, LastPruned: true, SincePrune: worked}, true},
		"full again at once":        {Room{Context: 168_000, Frees: 84_000, LastPruned: true, SincePrune: worked[3:]}, false},
		"the last freed too little": {Room{Context: 168_000, Frees: 84_000, LastPruned: true, SincePrune: append([]int{160_000}, worked...)}, false},
	} {
		c.room.CompactsAt = 167_000
		if c.room.IsEnough() != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}
