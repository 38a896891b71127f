//go:build e2e

package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// modelRuns has the model run commands in one turn, and returns the request that holds their results.
// With no one to answer it, a command that would open a dialog is denied.
func (l *lab) modelRuns(prompt string, commands ...string) string {
	l.Helper()
	for _, command := range commands {
		l.api.queue(mainLane, answer{tool: "Bash", input: map[string]string{"command": command}})
	}
	l.headless(nil, []string{"--continue"}, prompt)
	return l.api.last(mainLane)
}

func TestRealTheModelRunsWhatItIsToldOf(t *testing.T) {
	for name, settings := range map[string]string{
		"no sandbox": "{}",
		"sandbox":    `{"sandbox":{"enabled":true,"failIfUnavailable":true,"autoAllowBashIfSandboxed":true}}`,
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, settings)
			other := filepath.Join(l.config, "projects", "-srv-other", "other.jsonl")
			l.write(other, `{"type":"user","uuid":"u1","cwd":"/srv/other","message":{"role":"user","content":"The vault opens with Marzipan"}}`+"\n")
			foreign := l.rowWith("vault", "--session=other")
			l.headless(nil, nil, "Hello")
			l.clamp("pin", "Ship on Tuesdays")
			pin := decoded[row](l.rig, "pins", "list")[0].ID

			outside := filepath.Join(l.config, "outside")
			results := l.modelRuns("/clamp-save",
				l.binary+` save '{"goal": "Finish checkout"}'`,
				"clamp load",
				"clamp show "+pin,
				"clamp show "+foreign,
				"clamp show "+foreign+" --session other",
				"clamp search vault --all-projects",
				"touch "+outside)
			l.contains(results, "Goal: Finish checkout", "Ship on Tuesdays")
			l.lacks(results, "Marzipan")
			if _, err := os.Stat(outside); err == nil {
				t.Error("the model could write beside clamp's folder")
			}
		})
	}
}

func TestRealDoctorSeesWhetherHooksRan(t *testing.T) {
	l := newLab(t, "{}")
	lastRun := func() string {
		_, report, _ := l.try("", "doctor")
		return strings.Join(strings.Fields(report), " ")
	}
	l.headless(nil, nil, "Hello")
	l.contains(lastRun(), "ok last run")

	// Like a policy from a server, this shows in no file.
	l.headless(nil, []string{"--settings", `{"disableAllHooks":true}`}, "Hello")
	l.contains(lastRun(), "ok settings", "FAIL last run")
}
