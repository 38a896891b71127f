package rewrite

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clamp/tags"
	"clamp/transcript"
)

func TestEveryPruneIsAValidRequestAndLosesNoTalk(t *testing.T) {
	folds := 0
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 2))
		talk := newTalk()
		tagged, drops := map[string]bool{}, map[string]tags.Tag{}
		for round := range 5 {
			known := len(talk.rows)
			unseen := talk.work(r, 1+r.IntN(14))
			maps.Copy(drops, randomDrops(r, talk.rows[known:], float64(seed%3)/20))
			if pin := talk.rows[known+r.IntN(len(talk.rows)-known)]; pin.Kind != transcript.Thinking {
				delete(drops, pin.ID)
				tagged[pin.ID] = pin.Kind != transcript.Context
			}
			outcome, err := Prune(talk.messages(), talk.choose(drops), talk.terms(tagged))
			if err != nil {
				t.Fatalf("seed %d, prune %d: %v", seed, round, err)
			}
			if fault := talk.faultInPrune(outcome, tagged, drops, unseen); fault != "" {
				t.Fatalf("seed %d, prune %d: %s:\n%s", seed, round, fault, talk.seen(outcome))
			}
			if outcome.Folded {
				folds++
			}
			talk.take(outcome)
		}
	}
	if folds < 100 {
		t.Errorf("only %d prunes folded any talk", folds)
	}
}

var rowWords = regexp.MustCompile(`(?:text of|output of|told) r\d+\.`)

func (t *talk) faultInPrune(outcome Outcome, tagged map[string]bool, drops map[string]tags.Tag, unseen []*transcript.Row) string {
	if fault := faultIn(outcome.Messages); fault != "" {
		return fault
	}
	if slices.ContainsFunc(outcome.Messages, Placed.isThought) {
		return "a thought is left"
	}
	seen := t.seen(outcome)
	if strings.Count(seen, Opening) != 1 {
		return "there is not just one first note"
	}
	counts := map[string]int{}
	for _, found := range rowWords.FindAllString(seen, -1) {
		counts[found]++
	}
	for _, row := range t.rows {
		_, isDropped := drops[row.ID]
		count := counts[wordsOf(row)]
		switch {
		case row.Kind == transcript.Thinking, row.FromHook():
		case isDropped && outcome.Removed[row.ID] && count > 0:
			return row.ID + " is wrongly said to be removed"
		case isDropped:
		case (tagged[row.ID] || slices.Contains(unseen, row)) && count != 1:
			return fmt.Sprintf("%s must stay, and is there %d times", row.ID, count)
		case isSaid(row) && count+counts["told "+row.ID] != 1:
			return fmt.Sprintf("%s is there %d times, and told %d times", row.ID, count, counts["told "+row.ID])
		}
	}
	if len(drops) > 0 {
		return ""
	}
	for subject, row := range t.stillStanding() {
		if counts[wordsOf(row)] != 1 {
			return fmt.Sprintf("%s, which keeps %s, is there %d times", row.ID, subject, counts[wordsOf(row)])
		}
	}
	return ""
}

func (t *talk) stillStanding() map[string]*transcript.Row {
	newest := map[string]*transcript.Row{}
	for _, row := range t.rows {
		delete(newest, t.traits[row].Ends)
		newest[t.traits[row].Keeps] = row
	}
	delete(newest, "")
	return newest
}

func TestFiftyPrunesNeverOutgrowTheirBudget(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	talk := newTalk()
	terms := talk.terms(nil)
	terms.Recap = func(_ *transcript.Row, _ map[string]bool, room int) string { return strings.Repeat("x", room) }
	for round := range 50 {
		unseen := talk.work(r, 12)
		outcome, err := Prune(talk.messages(), talk.choose(nil), terms)
		most := mostLeft + mostLeft/10
		for _, row := range unseen {
			most += row.Tokens
		}
		if left := tokensOfAll(outcome.Messages, talk); err != nil || left > most {
			t.Fatalf("prune %d leaves %d tokens; %v:\n%s", round, left, err, talk.seen(outcome))
		}
		talk.take(outcome)
	}
}

func (t *talk) pruned(test *testing.T) string {
	test.Helper()
	outcome, err := Prune(t.messages(), t.choose(nil), t.terms(nil))
	if err != nil {
		test.Fatal(err)
	}
	return t.seen(outcome)
}

func (t *talk) moveOn() {
	for range newestExchanges {
		t.reply()
		t.requests++
		t.prompt()
	}
}

func TestARunLeavesOneMark(t *testing.T) {
	talk := newTalk()
	talk.prompt()
	var calls []*transcript.Row
	for _, call := range [][2]string{{"Read", "a.go"}, {"Read", "a.go"}, {"Grep", "round"}, {"Edit", "b.go"}, {"Bash", "make 2>&1"}, {"Read", "shot.png"}} {
		row := talk.use(call[0], 500, transcript.Traits{})
		row.Label = call[1]
		calls = append(calls, row)
	}
	calls[4].Failed = true
	talk.placed[10].Results[0].Text = "no rule for “make”\nStop."
	talk.traits[calls[5]] = transcript.Traits{Picture: true}
	for range newestPictures {
		talk.use("Read", 1600, transcript.Traits{Picture: true})
	}
	talk.moveOn()
	want := fmt.Sprintf("[clamp removed 6 calls (`clamp show %s_%s`): read a.go; searched for “round”; edited b.go; "+
		"ran `make`, which FAILED: “no rule for \"make\" Stop.”; Read “shot.png”, whose picture `clamp show` cannot print]", calls[0].ID, calls[5].ID)
	if seen := talk.pruned(t); !strings.Contains(seen, want) || strings.Count(seen, "output of") != newestPictures {
		t.Errorf("want %s in:\n%s", want, seen)
	}
}

func TestWhichCallsStay(t *testing.T) {
	for name, play := range map[string]func(*talk) (stays, goes *transcript.Row){
		"the newest, within their budget": func(t *talk) (stays, goes *transcript.Row) {
			goes = t.use("Bash", 2000, transcript.Traits{})
			stays = t.use("Bash", 2000, transcript.Traits{})
			t.use("Read", 9000, transcript.Traits{})
			t.reply()
			return stays, goes
		},
		"a read that a newer one refers to": func(t *talk) (stays, goes *transcript.Row) {
			goes, stays = t.use("Read", 9000, transcript.Traits{}), t.use("Read", 9000, transcript.Traits{})
			again := t.use("Read", 50, transcript.Traits{Use: transcript.Unchanged})
			goes.Label, stays.Label = again.Label, again.Label
			t.reply()
			return stays, goes
		},
		"advice": func(t *talk) (stays, goes *transcript.Row) {
			stays, goes = t.advise(), t.use("Bash", 100, transcript.Traits{})
			t.moveOn()
			return stays, goes
		},
		"an answered question": func(t *talk) (stays, goes *transcript.Row) {
			stays, goes = t.use("AskUserQuestion", 300, transcript.Traits{}), t.use("Bash", 100, transcript.Traits{})
			t.moveOn()
			return stays, goes
		},
		"a job until it ends": func(t *talk) (stays, goes *transcript.Row) {
			stays, goes = t.use("Bash", 100, transcript.Traits{Keeps: "a"}), t.use("Bash", 100, transcript.Traits{Keeps: "b"})
			t.use("TaskStop", 100, transcript.Traits{Ends: "b"})
			t.moveOn()
			return stays, goes
		},
	} {
		talk := newTalk()
		talk.prompt()
		stays, goes := play(talk)
		if seen := talk.pruned(t); !strings.Contains(seen, wordsOf(stays)) || strings.Contains(seen, wordsOf(goes)) {
			t.Errorf("%s: %s must stay, and %s go:\n%s", name, stays.ID, goes.ID, seen)
		}
	}
}

func TestASkillThatFindsNoRoomIsStillNamed(t *testing.T) {
	talk := newTalk()
	talk.prompt()
	var skills []*transcript.Row
	for i := range 3 {
		talk.use("Skill", 100, transcript.Traits{})
		skills = append(skills, talk.attach(transcript.Context, "System", 4000, transcript.Traits{Keeps: fmt.Sprint("the skill ", i)}))
	}
	talk.moveOn()
	seen := talk.pruned(t)
	if !strings.Contains(seen, "the skill 0 (`clamp show "+skills[0].ID) || strings.Contains(seen, wordsOf(skills[0])) || !strings.Contains(seen, wordsOf(skills[1])) {
		t.Errorf("the oldest must be named, and the others whole:\n%s", seen)
	}
}

func TestASummaryGoesOnlyIfTheRecapRetellsIt(t *testing.T) {
	for _, retells := range []bool{true, false} {
		talk := newTalk()
		summary := talk.say(user, talk.row(transcript.Summary, "Summary", 3000, transcript.Traits{}))
		talk.use("Bash", 100, transcript.Traits{})
		talk.moveOn()
		terms := talk.terms(nil)
		terms.Retells = func(*transcript.Row) bool { return retells }
		outcome, err := Prune(talk.messages(), talk.choose(nil), terms)
		if err != nil || slices.Contains(outcome.Left(), summary) == retells {
			t.Errorf("retold: %v; %v:\n%s", retells, err, talk.seen(outcome))
		}
	}
}

func TestAContextThatTheTranscriptLacksIsNotPruned(t *testing.T) {
	talk := newTalk()
	if _, err := Prune([]Placed{{Message: Message{Role: user, Text: "hi", Handle: "h"}}}, talk.choose(nil), talk.terms(nil)); err == nil {
		t.Error("it was pruned")
	}
}
