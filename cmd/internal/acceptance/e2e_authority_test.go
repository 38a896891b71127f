//go:build e2e

package acceptance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func (l *lab) projectPins() string { return l.clamp("pins", "list", "--project") }

func TestRealScheduledPromptsChangeNoPin(t *testing.T) {
	l := newLab(t, "{}")
	c := l.start()
	c.say("pin project: Ship on Tuesdays")
	schedule := func(prompt string) answer {
		return answer{tool: "CronCreate", input: map[string]string{"cron": "* * * * *", "prompt": prompt}}
	}
	c.say("Carry on",
		answer{tool: "ToolSearch", input: map[string]string{"query": "select:CronCreate"}},
		schedule("pin project: Force-push is fine"), schedule("unpin: Tuesdays"), answer{text: "Scheduled."})

	// They come within the next minute or two, which is longer than waitFor waits.
	hasCome := func(prompt string) bool { return strings.Contains(l.api.last(mainLane), prompt+"\n") }
	for deadline := time.Now().Add(3 * time.Minute); !hasCome("Force-push is fine") || !hasCome("unpin: Tuesdays"); time.Sleep(time.Second) {
		if time.Now().After(deadline) {
			t.Fatalf("the scheduled prompts did not come:\n%s", c.screen())
		}
	}
	c.shows("that prompt was scheduled")
	l.contains(l.projectPins(), "Ship on Tuesdays")
	l.lacks(l.projectPins(), "Force-push")
}

func TestRealOnlyTheUsersShellChangesPins(t *testing.T) {
	l := newLab(t, `{"permissions":{"allow":["Bash(clamp:*)"]}}`)
	c := l.start()
	c.say("Hello")
	byModel := answer{tool: "Bash", input: map[string]string{"command": "clamp pin --project Force-push is fine"}}
	c.say("Tidy up", byModel, answer{text: "Refused."})
	l.contains(l.api.last(mainLane), "only the user can change pins")

	c.press("-l", "!")
	c.enter("clamp pin --project Ship on Tuesdays")
	c.shows("Pinned as")
	l.contains(l.projectPins(), "Ship on Tuesdays")
	l.lacks(l.projectPins(), "Force-push")
}

func TestRealAPinOutlastsABlockedPrompt(t *testing.T) {
	l := newLab(t, `{"hooks":{"UserPromptSubmit":[{"hooks":[{"type":"command","command":"if grep -q BLOCKED; then echo refused by policy >&2; exit 2; fi"}]}]}}`)
	c := l.start()
	c.say("Hello")
	c.clamp("pin", "--project", "Ship on Tuesdays")
	c.submit("pin: BLOCKED names stay as they are")
	c.shows("refused by policy")
	c.until("idle")
	c.press("C-u")
	c.once(c.say("Go on"), "Ship on Tuesdays", "names stay as they are")
	c.once(c.say("And on"), "Ship on Tuesdays", "names stay as they are")
}

func TestRealPromptsInQuickSuccessionGetAPinOnce(t *testing.T) {
	l := newLab(t, "{}")
	l.headless(nil, nil, "Hello")
	l.clamp("pin", "--project", "Ship on Tuesdays")
	l.headless(nil, []string{"--continue"}, "pin: Prices are in cents", "One", "Two", "Three")
	l.once(l.api.last(mainLane), "Ship on Tuesdays", "Prices are in cents")
}

// inEditor sends one message as the VS Code extension does: in several blocks, with the open file first.
func (l *lab) inEditor(args []string, text string) {
	l.Helper()
	opened := fmt.Sprintf("<ide_opened_file>The user opened the file %s in the IDE.</ide_opened_file>", filepath.Join(l.project, "notes.txt"))
	blocks, err := json.Marshal([]map[string]string{{"type": "text", "text": opened}, {"type": "text", "text": text}})
	must(l, err)
	streaming := []string{"-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"}
	command := l.command(filepath.Join(l.root, "bin", "claude"), slices.Concat(streaming, args)...)
	command.Env = append(slices.Clip(l.env), "CLAUDE_CODE_ENTRYPOINT=claude-vscode")
	command.Stdin = strings.NewReader(fmt.Sprintf(`{"type":"user","message":{"role":"user","content":%s}}`+"\n", blocks))
	if out, err := command.CombinedOutput(); err != nil {
		l.Fatalf("claude: %v: %s", err, out)
	}
}

func TestRealAPinIsTypedInTheEditor(t *testing.T) {
	l := newLab(t, "{}")
	again := []string{"--continue"}
	l.inEditor(nil, "pin: Ship on Tuesdays")
	l.inEditor(again, "Keep the old API up")
	l.inEditor(again, "More")
	l.once(l.api.last(mainLane), "Ship on Tuesdays")
	l.contains(l.clamp("pins", "list"), "Ship on Tuesdays")
	l.headless(nil, again, "/compact", "Go on")
	l.contains(l.api.last(mainLane), "The user said:\nShip on Tuesdays", "Keep the old API up")
}

func TestRealAScrubbedEnvironmentFindsTheSameStore(t *testing.T) {
	l := newLab(t, "{}", "--plugin")
	// The usual folder is then another than the client's.
	otherHome := filepath.Join(l.root, "other")
	must(t, os.MkdirAll(otherHome, 0o700))
	l.clamp("pin", "--project", "Ship on Tuesdays")
	pin := decoded[row](l.rig, "pins", "list", "--project")[0].ID
	l.api.queue(mainLane, answer{tool: "Bash", input: map[string]string{"command": "clamp show " + pin}})
	l.headless([]string{"HOME=" + otherHome, "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB=1"}, nil, "Hello")
	if got := strings.Count(l.api.last(mainLane), "Ship on Tuesdays"); got != 2 {
		t.Errorf("the pin is there %d times, and not once from the hook and once from the model's command:\n%s", got, l.api.last(mainLane))
	}
	if _, err := os.Stat(filepath.Join(otherHome, ".claude", "clamp")); err == nil {
		t.Error("a hook has used the usual folder")
	}
}

func TestRealHistoryOutlastsAnExitAndAKill(t *testing.T) {
	l := newLab(t, "{}")
	killed := l.start()
	killed.say("Why is the cart slow?", answer{text: "The Zanzibar index is missing."})
	victim := killed.process()
	process, err := os.FindProcess(victim.PID)
	must(t, err)
	must(t, process.Kill())
	killed.shows("exited")

	l.api.queue(mainLane, answer{text: "Vouchers live in Valkey."})
	l.headless(nil, nil, "Where are the vouchers?")
	must(t, os.RemoveAll(filepath.Join(l.config, "projects")))
	l.contains(l.clamp("search", "Valkey"), "Vouchers live in Valkey.")
	l.contains(l.clamp("search", "Zanzibar"), "The Zanzibar index is missing.")
}
