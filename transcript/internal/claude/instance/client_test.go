package instance

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

var current = Clues{Model: "claude-opus-5-6", Version: "2.1.358"}

// with is the facts of a current model and client, after a change.
func with(change func(*Facts)) Facts {
	f := Facts{Clues: current}
	change(&f)
	return f
}

type limitCases map[string]struct {
	facts Facts
	want  Limit
}

func TestALimitFollowsWhatWasSeen(t *testing.T) {
	checkLimits(t, limitCases{
		"nothing known":   {Facts{}, Limit{200_000, 167_000, Assumed}},
		"a current model": {Facts{Clues: current}, Limit{1e6, 367_000, Assumed}},
		"an older client": {with(func(f *Facts) {
			f.Version = "2.1.328"
			f.Window = 1e6
		}), Limit{1e6, 967_000, FromStatusLine}},
		"an unmeasured client": {
			with(func(f *Facts) {
				f.Version = "2.1.340"
				f.Window = 1e6
			}), Limit{1e6, 367_000, Assumed}},
		"the plugin": {with(func(f *Facts) { f.Threshold = 117_000 }), Limit{1e6, 117_000, FromPlugin}},
		"the plugin under a percentage": {with(func(f *Facts) {
			f.Threshold = 367_000
			f.Own.Percent = "50"
		}), Limit{1e6, 490_000, FromVariable}},
		"the plugin on a model that waits": {with(func(f *Facts) {
			f.Threshold = 167_000
			f.Model = "claude-sonnet-4-5"
		}), Limit{200_000, 200_000, Assumed}},
		"the plugin, proved wrong": {with(func(f *Facts) {
			f.Threshold = 367_000
			f.Survived = 500_000
		}), Limit{1e6, 967_000, FromUsage}},
		"the status line": {with(func(f *Facts) { f.Window = 200_000 }), Limit{200_000, 167_000, FromStatusLine}},
		"wrong-window":    {Facts{Clues: Clues{Survived: 740_000}, Peak: 750_000}, Limit{1e6, 967_000, Assumed}},
		"past the default": {
			with(func(f *Facts) {
				f.Survived = 500_000
				f.Peak = 510_000
			}), Limit{1e6, 967_000, FromUsage}},
		"past a guess": {Facts{Clues: Clues{Survived: 180_000}, Peak: 190_000}, Limit{200_000, 200_000, Assumed}},
		"a hint":       {Facts{Clues: Clues{Model: "claude-sonnet-4-6[1m]"}}, Limit{1e6, 967_000, Assumed}},
		"a compaction": {with(func(f *Facts) {
			f.AutoBefore = 170_251
			f.Survived = 160_000
		}), Limit{1e6, 167_000, FromCompaction}},
		"an overshoot": {with(func(f *Facts) {
			f.AutoBefore = 980_000
			f.Survived = 20_000
		}), Limit{1e6, 367_000, FromCompaction}},
		"an unusual point": {with(func(f *Facts) {
			f.AutoBefore = 100_817
			f.Survived = 90_000
		}), Limit{1e6, 100_817, FromCompaction}},
	})
}

func TestALimitFollowsWhatWasSet(t *testing.T) {
	checkLimits(t, limitCases{
		"a model's setting": {
			with(func(f *Facts) {
				f.Settings = Settings{AutoCompactWindow: 1e6, Models: map[string]modelSettings{f.Model: {300_000}}}
			}), Limit{1e6, 267_000, FromSettings}},
		"a variable": {
			with(func(f *Facts) {
				f.Settings.AutoCompactWindow = 1e6
				f.Own.Window = "150000"
			}), Limit{1e6, 117_000, FromVariable}},
		"the client's variables, not clamp's": {
			with(func(f *Facts) {
				f.Variables = &Variables{NoLongWindow: "1"}
				f.Own.Window = "150000"
			}), Limit{200_000, 167_000, Assumed}},
		"a percentage": {with(func(f *Facts) { f.Own.Percent = "50" }), Limit{1e6, 490_000, FromVariable}},
		"turned off":   {with(func(f *Facts) { f.Settings.AutoCompactEnabled = new(false) }), Limit{1e6, 0, FromSettings}},
		"an override": {with(func(f *Facts) {
			f.Override = 500_000
			f.Own.Window = "150000"
		}), Limit{500_000, 467_000, FromOverride}},
	})
}

func checkLimits(t *testing.T, cases limitCases) {
	t.Helper()
	for name, c := range cases {
		if got := c.facts.Limit(); got != c.want || got.Percent(2e6) != 100 {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAnotherModelForgetsTheWindow(t *testing.T) {
	clues := Clues{Model: "a[1m]", Window: 1e6}
	if same, other := clues.WithModel("a", ""), clues.WithModel("b", ""); same != clues || other != (Clues{Model: "b"}) {
		t.Errorf("got %+v and %+v", same, other)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReadSettingsMerges(t *testing.T) {
	dir := t.TempDir()
	s := ReadSettings(write(t, dir+"/user", "\ufeff"+`{"editorMode":"vim","autoCompactWindow":1,"env":{"DISABLE_AUTO_COMPACT":"1"}}`), dir+"/absent",
		write(t, dir+"/local", `{"disableAllHooks":"odd","autoCompactWindow":2,"env":{"OTHER":"x"}}`))
	if s.EditorMode != "vim" || s.AutoCompactWindow != 2 || s.Env.NoAuto != "1" {
		t.Errorf("got %+v", s)
	}
}

func TestSettingsAreReadAsJavaScriptReadsThem(t *testing.T) {
	s := ReadSettings(write(t, t.TempDir()+"/user", `{"autoCompactWindow":1.5e5,"env":{"DISABLE_AUTO_COMPACT":true,"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE":60}}`))
	if s.AutoCompactWindow != 150_000 || s.Env.NoAuto != "true" || s.Env.Percent != "60" {
		t.Errorf("got %+v", s)
	}
}

func TestRunningLeavesOutTheDead(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/sessions/1.json", fmt.Sprintf(`{"pid":%d,"sessionId":"alive","tmux":"main:@0.%%7"}`, os.Getpid()))
	write(t, dir+"/sessions/2.json", `{"pid":2147483000,"sessionId":"killed"}`)
	write(t, dir+"/sessions/3.json", `{"pid":`)
	if runtime.GOOS == "linux" {
		write(t, dir+"/sessions/4.json", fmt.Sprintf(`{"pid":%d,"sessionId":"its number is reused","procStart":"x"}`, os.Getpid()))
	}
	running := Running(dir)
	if len(running) != 1 || running[0].Session != "alive" {
		t.Fatalf("got %+v", running)
	}
	if p := running[0]; !p.InPane("%7", os.Getpid()) || p.InPane("%8", os.Getpid()) || p.InPane("%7", 2147483000) {
		t.Error("a pane must match by id and by process")
	}
}
