package transcript

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestWithdrawn(t *testing.T) {
	inTurn := func(record string) string { return strings.Replace(record, "{", `{"promptId":"first",`, 1) }
	before := prompt("u1", "") + reply("a1", "u1", 100)
	auto := prompt("u2", "a1") + boundary("b", `,"preservedMessages":{"uuids":["a1","u2"]}`) + inTurn(summary("s", "b")) + hook("pins", "s")
	manual := strings.Replace(auto, "auto", "manual", 1)
	answered := auto + reply("a2", "pins", 50)
	for name, c := range map[string]struct {
		records, turn string
		want          bool
	}{
		"not written yet":             {prompt("u2", "a1"), "next", false},
		"answered":                    {answered, "next", false},
		"Esc":                         {auto, "next", true},
		"queued behind the turn":      {auto, "first", false},
		"a client without turn ids":   {auto, "", false},
		"interrupted, not taken back": {auto + line("user", "i", "pins", `"message":{"content":"[Request interrupted by user]"}`), "next", false},
		"a manual compaction":         {manual, "next", false},
		"Esc on a later prompt":       {manual + inTurn(prompt("u3", "pins")), "next", false},
		"Esc on a hook's prompt":      {inTurn(prompt("u2", "a1")) + hook("pins", "u2"), "next", true},
		"another hook's output":       {inTurn(prompt("u2", "a1")) + hook("other", "u2"), "next", false},
		"the next turn":               {answered + prompt("u3", "a2"), "next", false},
		"a rewind that spares it":     {answered + prompt("u3", "a2") + prompt("u4", "a2"), "next", false},
		"a rewind to a kept message":  {answered + prompt("u3", "a1") + reply("a3", "u3", 50), "next", true},
		"a rewind to the start":       {answered + prompt("u3", ""), "next", true},
		"a rewind, then a command":    {answered + line("user", "l", "a1", `"message":{"content":"<command-name>/cost"}`) + prompt("u3", "l"), "next", true},
		"a later compaction":          {answered + boundary("b2", "") + summary("s2", "b2") + prompt("u3", "s2"), "next", false},
		"rewound, then given again":   {answered + prompt("u3", "a1") + hook("pins again", "u3") + reply("a3", "pins again", 50), "next", false},
	} {
		// Newer clients mark their prompts.
		for _, mark := range []string{"", `"origin":{"kind":"human"},`} {
			records := strings.ReplaceAll(c.records, `"message":{"content":"u`, mark+`"message":{"content":"u`)
			o := Output{Path: write(t, filepath.Join(t.TempDir(), "s.jsonl"), before+records), Since: int64(len(before)), Openings: []string{"pins"}}
			equal(t, name, o.Withdrawn(c.turn), c.want)
		}
	}
}
