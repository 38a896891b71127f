package demo

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript/fake"
)

// What the demo says, in order. Each fits two lines of 80 columns.
const (
	atWork     = "Demo: Claude is at work. Each exchange is your request, the work, and the answer. ↑ ↓ move, and → opens the work."
	pinning    = "Demo: the design must never be lost, so it gets a PIN, as p would give it."
	dropping   = "Demo: the mutex was a dead end, so it gets a DROP and a lesson, as x and d would give it."
	seePack    = "Demo: tool output fills the context. Press 2 to see it grow, and 1 to come back."
	nearlyFull = "Demo: nearly full. Claude Code would now stop to write a summary. clamp will prune the old tool calls instead."
	answerKept = "Demo: nobody tagged the root cause, and Claude still has that answer word for word. 4 shows the receipt."
	clearing   = "Demo: now a handoff. /clear starts an empty session, and there you type carry:"
	theEnd     = "Demo: that is all. Try g, A or ?; q quits. `clamp install --prune` sets this up for your own sessions."

	beatSeconds    = 1.5
	readingSeconds = 7
)

func (p *player) say(text string) { p.narration.Store(text) }

// sayNotice passes on what the hooks have told the user, which Claude Code would show.
func (p *player) sayNotice() { p.say("Demo: " + p.notice) }

// wait lets time pass, and compacts if the viewer asks. It reports whether the viewer did.
func (p *player) wait(ctx context.Context, seconds float64) bool {
	select {
	case <-ctx.Done():
	case <-time.After(time.Duration(seconds / p.Speed * float64(time.Second))):
	case instruction := <-p.requests:
		p.compactAndGoOn("manual", instruction)
		return true
	}
	return false
}

// compactAndGoOn ends with a reply, since only that tells how large the context now is.
func (p *player) compactAndGoOn(trigger, instruction string) {
	p.compact(trigger, instruction)
	p.s.Reply("All three callers now allow ten seconds of grace. The export job still needs a test.")
	p.sayNotice()
}

func (p *player) play(ctx context.Context) error {
	for {
		for _, act := range []func(context.Context) error{p.fill, p.recall, p.handOff} {
			if err := act(ctx); err != nil || ctx.Err() != nil {
				return err
			}
		}
		if !p.Loop {
			break
		}
		if err := p.clear(); err != nil {
			return err
		}
		p.story = opening(p.s)
		p.say(atWork)
	}
	p.say(theEnd)
	for ctx.Err() == nil {
		p.wait(ctx, 3600)
	}
	return p.s.Err
}

// fill works until the context is compacted, by the viewer or by being full.
func (p *player) fill(ctx context.Context) error {
	const agentID = "agent-demo"
	file, err := create(filepath.Join(strings.TrimSuffix(p.file.Name(), ".jsonl"), "subagents", agentID+".jsonl"))
	if err != nil {
		return err
	}
	defer file.Close()
	agent := fake.New(file, agentID, project, p.s.Time)
	agent.Agent = true
	beats := p.beats(agent)
	for n := 0; p.s.Tokens < compactsAt; n++ {
		if n < len(beats) {
			beats[n]()
		} else {
			p.s.Use(read(fmt.Sprintf("%s/handler%d.go", nouns[n%len(nouns)], n), 900+n*37%300))
		}
		if p.s.Tokens > compactsAt*3/4 {
			p.say(nearlyFull)
		}
		if p.wait(ctx, beatSeconds) || ctx.Err() != nil {
			return agent.Err
		}
	}
	p.compactAndGoOn("auto", "")
	return agent.Err
}

// beats are the first steps of the work, with the tagging among them.
func (p *player) beats(agent *fake.Session) []func() {
	const task = "Find every caller that refreshes a token"
	pause := func() {}
	return []func(){
		pause, pause, pause, pause,
		func() { p.tag(session.Edit{Kind: tags.Pin}, p.story.design); p.say(pinning) },
		pause, pause,
		func() {
			p.tag(session.Edit{Kind: tags.Drop, Note: new(lesson)}, p.story.deadEnd[0])
			p.tag(session.Edit{Kind: tags.Drop}, p.story.deadEnd[1:]...)
			p.say(dropping)
		},
		pause, pause,
		func() { p.prompt("Fix it, and check who else refreshes tokens.") },
		func() { p.s.Use(read("auth/store.go", 1100)); p.s.Use(edit()); p.say(seePack) },
		func() { p.s.Use(test(330, false)) },
		func() { agent.Prompt(task); agent.Use(search("RotateToken")) },
		func() { agent.Use(read("web/session.go", 500)); agent.Use(read("jobs/export.go", 600)) },
		func() {
			agent.Reply(report)
			p.s.Use(fake.Call{Tool: "Agent", Input: []string{"description", task}, Output: report})
			p.s.Reply("Fixed, and the tests pass. " + report)
		},
		func() { p.prompt("Give all three a ten-second grace period.") },
	}
}

// recall shows that an answer from before the compaction is still there.
func (p *player) recall(ctx context.Context) error {
	p.wait(ctx, readingSeconds)
	p.prompt("What was the root cause again?")
	p.s.Reply("`RotateToken` deleted the old token before it wrote the new one, which left a 40 ms gap.")
	p.say(answerKept)
	p.wait(ctx, readingSeconds+2)
	return p.s.Err
}

func (p *player) handOff(ctx context.Context) error {
	p.say(clearing)
	p.wait(ctx, readingSeconds-2)
	if err := p.clear(); err != nil {
		return err
	}
	p.prompt("carry:")
	p.s.Title("Test the export job")
	p.s.Reply("I have it: the race in `RotateToken` is fixed, and a mutex does not help. Next is a test for the export job.")
	p.sayNotice()
	p.wait(ctx, readingSeconds+2)
	return p.s.Err
}
