package demo

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"clamp/transcript/fake"
)

const (
	atWork      = "Demo: Claude is at work, and its context fills. Nothing here is tagged, but yesterday left a project pin: 3 shows it."
	dropping    = "Demo: the mutex was a dead end, so it gets a DROP and a lesson, as d would give it. ↑ ↓ move, and p pins."
	seePack     = "Demo: a subagent is helping. Press 2 to see what fills the context, and 1 to come back."
	nearlyFull  = "Demo: nearly full. A summary will soon replace all this. 3 shows what will come back."
	compacted   = "Demo: compacted. Your words and the project pin are back, and the dead end was removed. Press 4 for the receipt."
	trySearch   = "Demo: nothing is out of reach. Press A and type lifetime, to find what yesterday's session settled."
	theEnd      = "Demo: that is all. Try g, or ? for the keys; q quits. `clamp install` sets this up for your own sessions."
	beatSeconds = 1.5
)

// wait lets time pass, and compacts if the viewer asks. It reports whether the viewer did.
func (p *player) wait(ctx context.Context, seconds float64) bool {
	select {
	case <-ctx.Done():
	case <-time.After(time.Duration(seconds / p.Speed * float64(time.Second))):
	case instruction := <-p.requests:
		p.compact("manual", instruction)
		p.narration.Store(compacted)
		return true
	}
	return false
}

func (p *player) play(ctx context.Context) error {
	for round := 0; ctx.Err() == nil && (round == 0 || p.Loop); round++ {
		if err := p.fill(ctx, round); err != nil {
			return err
		}
		p.wait(ctx, 12)
		p.prompt("Carry on with the fix.")
		p.s.Use(edit())
		p.s.Reply("The old token now lives ten seconds longer, so both tabs get through.")
		p.narration.Store(trySearch)
		p.wait(ctx, 10)
	}
	p.narration.Store(theEnd)
	for ctx.Err() == nil {
		p.wait(ctx, 3600)
	}
	return p.s.Err
}

// fill works until the context is compacted, by the viewer or by being full.
func (p *player) fill(ctx context.Context, round int) error {
	agentID := fmt.Sprintf("agent-demo%d", round)
	file, err := create(filepath.Join(strings.TrimSuffix(p.file.Name(), ".jsonl"), "subagents", agentID+".jsonl"))
	if err != nil {
		return err
	}
	defer file.Close()
	const task = "Find every caller that refreshes a token"
	agent := fake.New(file, agentID, project, p.s.Time)
	agent.Agent = true

	beats := []func(){
		func() { p.narration.Store(atWork) },
		func() {},
		func() {},
		func() {},
		func() { p.dropDeadEnd(); p.narration.Store(dropping) },
		func() {},
		func() { p.prompt("Fix it, and check who else refreshes tokens.") },
		func() { p.s.Use(read("auth/store.go", 1100)) },
		func() { p.s.Use(edit()) },
		func() { p.s.Use(test(330, false)) },
		func() { p.s.Reply("The tests pass. A subagent will look for the other callers.") },
		func() { agent.Prompt(task); agent.Use(search("RotateToken")); p.narration.Store(seePack) },
		func() { agent.Use(read("web/session.go", 500)) },
		func() { agent.Use(read("mobile/sync.go", 400)) },
		func() { agent.Use(read("jobs/export.go", 600)) },
		func() {
			agent.Reply(report)
			p.s.Use(fake.Call{Tool: "Agent", Input: []string{"description", task}, Output: report})
		},
		func() { p.prompt("Let's go with a ten-second grace period for all three.") },
	}
	for n := 0; p.s.Tokens < compactsAt; n++ {
		if n < len(beats) {
			beats[n]()
		} else {
			p.s.Use(read(fmt.Sprintf("%s/handler%d.go", nouns[n%len(nouns)], n), 500+n*37%300))
		}
		if p.s.Tokens > compactsAt*4/5 {
			p.narration.Store(nearlyFull)
		}
		if p.wait(ctx, beatSeconds) || ctx.Err() != nil {
			return agent.Err
		}
	}
	p.compact("auto", "")
	p.narration.Store(compacted)
	return agent.Err
}
