package instance

import (
	"strings"
	"testing"
)

func TestLimitFollowsTheLaunch(t *testing.T) {
	gateway := Settings{ModelOverrides: map[string]string{"claude-opus-4-8": "big"}}
	for name, c := range map[string]struct {
		model    string
		env      Variables
		settings Settings
		want     int
	}{
		"opus 4.7":                      {model: "claude-opus-4-7", want: 367_000},
		"a provider's opus 4.8":         {model: "us.anthropic.claude-opus-4-8-v1", want: 367_000},
		"a dated opus 4":                {model: "claude-opus-4-20250514", want: 167_000},
		"a small variable is raised":    {env: Variables{Window: "50000"}, want: 67_000},
		"a variable in thousands":       {env: Variables{Window: "200k"}, want: 167_000},
		"a variable that is no number":  {env: Variables{Window: "NaN"}, want: 367_000},
		"a small setting is ignored":    {settings: Settings{AutoCompactWindow: 50_000}, want: 367_000},
		"no compaction at all":          {env: Variables{NoCompact: "1"}, want: 0},
		"a custom model":                {model: "coder", want: 967_000},
		"a custom model's size":         {model: "coder", env: Variables{MaxContext: "600000"}, want: 567_000},
		"a size for a Claude model":     {env: Variables{MaxContext: "128000"}, want: 367_000},
		"the flag over a setting":       {env: Variables{Flag: "0.5M"}, settings: Settings{AutoCompactWindow: 300_000}, want: 467_000},
		"the flag's shorthand":          {env: Variables{Flag: "200"}, want: 167_000},
		"the flag asks for the default": {env: Variables{Flag: "auto"}, settings: Settings{AutoCompactWindow: 300_000}, want: 367_000},
		"a variable over the flag":      {env: Variables{Flag: "200k", Window: "150000"}, want: 117_000},
		"off for one launch":            {env: Variables{Flag: flagOff}, want: 0},
		"a gateway's alias":             {model: "big", env: Variables{MaxContext: "128000"}, settings: gateway, want: 367_000},
	} {
		clues := Clues{Model: "claude-opus-5-6", Variables: &c.env}.WithModel(c.model, "2.1.358")
		if got := (Facts{Clues: clues, Settings: c.settings}).Limit(); got.CompactsAt != c.want {
			t.Errorf("%s: got %+v, want %d", name, got, c.want)
		}
	}
}

func TestAnAliasKeepsTheStatusLinesWindow(t *testing.T) {
	reported := Clues{Model: "claude-opus-4-8", Window: 1e6}
	for name, kept := range map[string]bool{"big": true, "eu.anthropic.claude-opus-4-8-v1": true, "claude-opus-4-6": false} {
		if got := reported.WithModel(name, ""); (got == reported) != kept {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestWindowFlag(t *testing.T) {
	file := write(t, t.TempDir()+"/launch.json", `{"autoCompactEnabled": false}`)
	for line, want := range map[string]string{
		"claude --autocompact":                           "",
		"claude --autocompact 1m --autocompact=200k":     "200k",
		"claude -- --autocompact 200k":                   "",
		`claude --settings {"autoCompactWindow":220000}`: "220000",
		"claude --settings " + file:                      flagOff,
	} {
		if got := windowFlag(strings.Fields(line)); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestTheStateFileGivesOnlyItsOldSettings(t *testing.T) {
	for _, state := range []string{"/.claude.json", "/.claude/.claude.json"} {
		home := t.TempDir()
		write(t, home+state, `{"autoCompactEnabled": false, "autoCompactWindow": 230000}`)
		if s := ReadSettings(SettingsFiles(home+"/.claude", "")...); !s.autoCompactOff() || s.AutoCompactWindow != 0 {
			t.Errorf("%s: got %+v", state, s)
		}
		write(t, home+"/.claude/settings.json", `{"autoCompactEnabled": true}`)
		if ReadSettings(SettingsFiles(home+"/.claude", "")...).autoCompactOff() {
			t.Errorf("%s overrode settings.json", state)
		}
	}
}
