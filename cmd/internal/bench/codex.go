//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"clamp/transcript"
	"clamp/transcript/fake"
)

// growingRollout is a made-up session of Codex's that can be continued.
type growingRollout struct {
	growingFile
	*fake.Rollout
	path      string
	exchanges int
}

// play starts or continues the rollout.
func (b *bench) play(r *growingRollout, write func()) {
	file, err := os.OpenFile(r.path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	b.check(err)
	if err != nil {
		return
	}
	defer file.Close()
	r.out = bufio.NewWriter(file)
	write()
	b.check(r.out.Flush())
	r.out = nil
}

// rollout makes the nth session of a folder of Codex's, with everyday work up to a size in bytes. There are twenty a day.
func (b *bench) rollout(codexDir, cwd string, n, size int) *growingRollout {
	start := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(n) * 72 * time.Minute)
	id := fmt.Sprintf("01a2bf58-%04x-7000-8000-000000000000", n)
	r := &growingRollout{path: fake.RolloutPath(codexDir, id, start)}
	b.check(os.MkdirAll(filepath.Dir(r.path), 0o700))
	b.play(r, func() {
		r.Rollout = fake.NewRollout(r, id, cwd, start)
		for r.Err == nil && r.size < size {
			r.exchange()
		}
	})
	return r
}

func (r *growingRollout) exchange() {
	const exchangesInContext, keptMessages = 40, 200
	r.exchanges++
	n := r.exchanges
	if n%exchangesInContext == 0 {
		r.Compact(keptMessages)
	}
	r.Prompt(fmt.Sprintf("Check the cart handler, case %d.", n))
	r.Run("sed -n '1,220p' cart/handler.go", strings.Repeat("\tif err := store.Refresh(ctx, \"token\"); err != nil {\n", 20+n*37%200), 0)
	r.Run("rg -n RotateToken", strings.Repeat("auth/refresh.go:41: func RotateToken(ctx context.Context) error {\n", 12), 0)
	r.Edit("auth/refresh.go", "const grace = 10 * time.Second")
	r.Run("go test ./...", strings.Repeat("ok  \tshop/cart\t0.012s\n", 5+n*13%60), 0)
	r.Reply(fmt.Sprintf("The cart handler is safe in case %d: it keeps the old token for ten seconds.", n))
}

func (b *bench) codex() {
	folder := filepath.Join(b.dir, "codex")
	large := b.rollout(folder, project, 0, 500e6)
	status := b.answering("Codex", "", "status", "--session", large.path)
	b.ratio("index a 500 MB rollout / wc -l", 10, 5, status, b.running("", "wc", "-l", large.path))
	b.codexHooks(large, b.rollout(folder, project, 1, 50e6))
	b.check(os.Remove(large.path))
	b.homeAmongRollouts()
}

// codexHooks have the limits of Claude Code's.
func (b *bench) codexHooks(large, medium *growingRollout) {
	b.pin(large.path)
	restore := b.answering("Rule 9", event("SessionStart", large.path, afterCompaction), "hook")
	b.besideNode("Codex: SessionStart, 500 MB", func() time.Duration {
		b.play(large, func() { large.Compact(200) })
		return restore()
	})
	// As in the client, what the hooks give is written down, so that nothing stays owed.
	b.play(large, func() { large.Compact(200) })
	for _, part := range []string{"", "words", "recap"} {
		b.record(large, event("SessionStart", large.path, afterCompaction), part)
	}
	prompt := b.running(event("UserPromptSubmit", large.path, nextPrompt), b.binary, "hook")
	b.besideNode("Codex: UserPromptSubmit, 500 MB", func() time.Duration {
		b.play(large, func() { large.Reply("Done.") })
		return prompt()
	})
	b.besideNode("Codex: PostToolUse", b.running(event("PostToolUse", large.path, `"tool_name":"Bash"`), b.binary, "hook"))

	words := b.answering("additionalContext", event("SessionStart", medium.path, afterCompaction), "hook", "words")
	afterAnExchange := func() time.Duration {
		b.play(medium, func() {
			medium.exchange()
			medium.Compact(200)
		})
		return words()
	}
	afterAnExchange()
	b.ratio("Codex: hook words, 50 MB with one new exchange / node -e 0", wordsLimit, hookRuns, afterAnExchange, b.running("", "node", "-e", "0"))
}

// record runs a hook, and writes its text into the rollout.
func (b *bench) record(r *growingRollout, event, part string) {
	command := b.command(b.binary, "hook", part)
	command.Stdin = strings.NewReader(event)
	printed, err := command.Output()
	b.check(err)
	var answer struct {
		HookSpecificOutput struct{ AdditionalContext string }
	}
	if json.Unmarshal(printed, &answer) == nil {
		b.play(r, func() { r.Hook(answer.HookSpecificOutput.AdditionalContext) })
	}
}

// homeAmongRollouts compares the home of one project, with and without the rollouts of others.
func (b *bench) homeAmongRollouts() {
	const sessions, rollouts = 20, 5000
	claudeDir := filepath.Join(b.dir, "beside")
	work := filepath.Join(claudeDir, "shop")
	b.check(os.MkdirAll(work, 0o700))
	for n := range sessions {
		b.generate(filepath.Join(transcript.ProjectsDir(claudeDir), transcript.FolderName(work), fmt.Sprint(n, ".jsonl")), 50e3)
	}
	codexDir := filepath.Join(b.dir, "others")
	for n := range rollouts {
		b.rollout(codexDir, fmt.Sprint("/srv/other-", n%50), n, 0)
	}
	firstFrame := func(codexDir string) func() time.Duration {
		return func() time.Duration {
			command := b.command(b.binary)
			command.Dir = work
			command.Env = append(command.Env, "CLAUDE_CONFIG_DIR="+claudeDir, "CODEX_HOME="+codexDir)
			took, stop := b.onTerminal(command, fmt.Sprint(" of ", sessions))
			stop()
			return took
		}
	}
	time.Sleep(3 * time.Second) // clamp does not rely on a folder that has only just changed
	b.milliseconds("the home's first frame, at its first sight of 5,000 rollouts", 250, 1, firstFrame(codexDir))
	b.ratio("the home's first frame, with 5,000 rollouts of other projects / with none", 1.25, 21, firstFrame(codexDir), firstFrame(filepath.Join(b.dir, "absent")))
}
