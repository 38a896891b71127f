//go:build e2e

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// headless runs prompts in one launch of the client, which is much quicker than a pane.
func (l *lab) headless(env, args []string, prompts ...string) string {
	l.Helper()
	var input strings.Builder
	for _, prompt := range prompts {
		fmt.Fprintf(&input, `{"type":"user","message":{"role":"user","content":%q}}`+"\n", prompt)
	}
	streaming := []string{"-p", "--permission-mode=default", "--input-format=stream-json", "--output-format=stream-json", "--verbose"}
	command := l.command(filepath.Join(l.root, "bin", "claude"), slices.Concat(streaming, args)...)
	command.Env = slices.Concat(l.env, env)
	command.Stdin = strings.NewReader(input.String())
	out, err := command.CombinedOutput()
	if err != nil {
		l.Fatalf("claude %q: %v: %s", args, err, out)
	}
	return string(out)
}

var (
	windowShown = regexp.MustCompile(`Tokens:\*\* \S+ / ([\d.]+)([km])`)
	bufferShown = regexp.MustCompile(`Autocompact buffer \| ([\d.]+)([km])`)
)

// pointShown is where /context says that the client compacts, or 0 for never.
func (l *lab) pointShown(output string) int {
	l.Helper()
	tokens := func(match []string) int {
		number, err := strconv.ParseFloat(match[1], 64)
		must(l, err)
		return int(number * map[string]float64{"k": 1e3, "m": 1e6}[match[2]])
	}
	window := windowShown.FindStringSubmatch(output)
	if window == nil {
		l.Fatalf("/context showed no window:\n%s", output)
	}
	buffer := bufferShown.FindStringSubmatch(output)
	if buffer == nil {
		return 0
	}
	return tokens(window) - tokens(buffer)
}

type limitReport struct {
	CompactsAt int    `json:"compacts_at"`
	Source     string `json:"window_source"`
}

func TestRealCompactionPoints(t *testing.T) {
	l := newLab(t, "{}")
	launches := 0
	check := func(want int, env string, args ...string) {
		t.Helper()
		launches++
		id := fmt.Sprintf("00000000-0000-4000-8000-%012d", launches)
		shown := l.pointShown(l.headless(strings.Fields(env), append(args, "--session-id", id), "Hello", "/context"))
		got := decoded[limitReport](l.rig, "status", "--session", id)[0].CompactsAt
		if got != shown || shown != want {
			t.Errorf("%s %q: clamp says %d and the client %d; want %d", env, args, got, shown, want)
		}
	}
	const stated = "CLAUDE_CODE_MAX_CONTEXT_TOKENS=128000"
	check(367_000, stated, "--model", "claude-opus-4-7")
	check(95_000, stated, "--model", "coder")
	check(967_000, "", "--model", "coder")
	check(67_000, "CLAUDE_CODE_AUTO_COMPACT_WINDOW=50000", "--model", "claude-opus-4-8")
	check(0, "DISABLE_COMPACT=1")
	check(167_000, "", "--autocompact", "200k")

	// This comes last, since a first launch would copy it to settings.json.
	state := filepath.Join(l.config, ".claude.json")
	data, err := os.ReadFile(state)
	must(t, err)
	l.write(state, strings.Replace(string(data), "{", `{"autoCompactEnabled": false,`, 1))
	check(0, "")
}

func TestRealAnAliasKeepsTheStatusLinesWindow(t *testing.T) {
	c := newLab(t, `{"modelOverrides":{"claude-opus-4-8":"big"}}`, "--statusline").start("--model", "claude-opus-4-8")
	c.say("Hello")
	c.shows("to auto-compact")
	if got := decoded[limitReport](c.rig, "status", c.own())[0]; got != (limitReport{CompactsAt: 367_000, Source: "statusline"}) {
		t.Errorf("got %+v", got)
	}
}
