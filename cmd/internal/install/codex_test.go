package install

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clamp/tags/home"
)

func codexWith(t testing.TB, text string) Scope {
	s := Scope{Dirs: home.Dirs{Claude: t.TempDir(), Codex: t.TempDir()}, Client: Codex}
	must(t, os.WriteFile(s.Path(), []byte(text), 0o600))
	return s
}

// positionOf is where a command stands, as Codex names it in its record of trust.
func positionOf(t *testing.T, s Scope, command string) string {
	_, d, err := s.open()
	must(t, err)
	for _, event := range itemsOf(d.at("hooks").value) {
		for i, group := range itemsOf(event.value) {
			for j, handler := range itemsOf(member(group.value, "hooks")) {
				if textOf(member(handler.value, "command")) == command {
					return fmt.Sprintf("%s:%d:%d", event.name(), i, j)
				}
			}
		}
	}
	return ""
}

func TestCodexHooksComeAndGoWithoutATrace(t *testing.T) {
	for _, before := range []string{
		"", "{}", "{\r\n\t\"hooks\": {}\r\n}", "\ufeff{ }\n",
		`{"description": "caf\u00e9", "hooks": {"SessionStart": [{"hooks": [{"command": "mine"}]}], "PostToolUse": [ ]}}`,
	} {
		s := codexWith(t, before)
		position := positionOf(t, s, "mine")
		if backup := install(t, s, binary); textAt(backup) != before {
			t.Errorf("the backup of %q is %q", before, textAt(backup))
		}
		installed := textAt(s.Path())
		if len(s.hooks()) != len(codexEntries) || positionOf(t, s, "mine") != position {
			t.Errorf("hooks are missing, or the user's has moved:\n%s", installed)
		}
		for _, unwanted := range []string{`"args"`, "PreCompact", "permissions", "statusLine"} {
			if strings.Contains(installed, unwanted) {
				t.Errorf("Codex has no use for %s:\n%s", unwanted, installed)
			}
		}
		if again, err := s.Install(binary, everything); err != nil || !again.Empty() {
			t.Errorf("a second install would change something: %v", err)
		}
		uninstall(t, s)
		if left, _ := os.ReadDir(s.Dirs.Codex); len(left) != 1 || textAt(s.Path()) != before {
			t.Errorf("%q came back as %q, among %v", before, textAt(s.Path()), left)
		}
	}
}

func TestUninstallMovesNoOtherHookOfCodex(t *testing.T) {
	s := codexWith(t, `{"hooks": {
		"SessionStart": [{"hooks": [{"command": "clamp hook"}]}, {"hooks": [{"command": "later"}, {"command": "clamp hook words"}]}, {"hooks": [{"command": "clamp hook focus"}]}],
		"SessionEnd": [{"hooks": [{"command": "clamp hook"}, {"command": "behind"}]}]}}`)
	plan, err := s.Uninstall()
	apply(t, plan, err)
	if got := positionOf(t, s, "later") + " " + positionOf(t, s, "behind"); got != "SessionStart:1:0 SessionEnd:0:1" {
		t.Errorf("the other hooks are now at %s", got)
	}
	if left := s.hooks(); len(left) != 1 || len(plan.Warnings) != 1 || !strings.Contains(plan.Warnings[0], "SessionEnd") {
		t.Errorf("got the warnings %q for:\n%s", plan.Warnings, textAt(s.Path()))
	}
}

func TestAnImportedHookKeepsItsDefinition(t *testing.T) {
	program := onPath(t)
	s := codexWith(t, `{"hooks": {"SessionEnd": [{"hooks": [{"type": "command", "command": "clamp hook"}]}]}}`)
	install(t, s, program)
	if got := positionOf(t, s, "clamp hook"); got != "SessionEnd:0:0" || len(s.hooks()) != len(codexEntries) {
		t.Errorf("it is at %q in:\n%s", got, textAt(s.Path()))
	}
}

func TestTrustFollowsPositionAndDefinition(t *testing.T) {
	s := codexWith(t, `{"hooks": {"SessionStart": [{"hooks": [{"command": "mine"}]}]}}`)
	install(t, s, binary)
	expect := func(config string, want Trust) {
		t.Helper()
		must(t, os.WriteFile(filepath.Join(s.Dirs.Codex, "config.toml"), []byte(config), 0o600))
		got, err := s.Trust()
		want.Since = got.Since
		if err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
	all := len(codexEntries)
	expect("", Trust{Waiting: all})
	var config string
	for _, hook := range s.hooks() {
		config += fmt.Sprintf("[hooks.state.'%s:%s:%d:0']\ntrusted_hash = %q\n", s.Path(), snakeCase(hook.event), hook.group, hook.hash())
	}
	expect("\ufeff"+strings.ReplaceAll(config, "\n", "\r\n"), Trust{Trusted: all})
	expect(config+"enabled = false\n[features]\nhooks = false\n", Trust{Trusted: all - 1, Disabled: 1, HooksOff: true})
	expect(strings.Replace(config, "session_start:1:0", "session_start:0:0", 1), Trust{Trusted: all - 1, Waiting: 1})
	must(t, os.WriteFile(s.Path(), []byte(strings.Replace(textAt(s.Path()), `"type"`, `"timeout": 5, "type"`, 1)), 0o600))
	expect(config, Trust{Trusted: all - 1, Waiting: 1})
}
