package transcript

import (
	"strings"
	"testing"

	"clamp/transcript/fake"
)

func TestSubjectIsWhole(t *testing.T) {
	command := "cat <<E\n" + strings.Repeat("word ", 100) + "\nE"
	path := strings.Repeat("deep/", 300) + "two  spaces.go"
	x := indexOf(t, script("s", "/shop", func(s *fake.Session) {
		s.Use(fake.Call{Tool: "Bash", Input: []string{"description", "Print", "command", command}})
		s.Use(fake.Call{Tool: "Edit", Input: []string{"file_path", "/shop/" + path}})
	}))
	equal(t, "command", x.At(0).Subject(), command)
	equal(t, "path", x.At(1).Subject(), path)
	built := Row{Kind: Tool, Source: "Bash", Label: "ls"}
	equal(t, "subject of a built row", built.Subject(), "ls")
	equal(t, "category of a built row", built.Category(), Shell)
	equal(t, "a built row is unfinished", built.Unfinished(), false)
}

func TestUnfinishedCalls(t *testing.T) {
	call := use("a", "", "m", 100)
	equal(t, "no result", indexOf(t, call).At(0).Unfinished(), true)
	for result, want := range map[string]bool{
		`"ok"`:                                false,
		`"Exit code 1\nFAIL","is_error":true`: false,
		`"Command running in background with ID: b1"`:                                 true,
		`"Exit code 137\n[Request interrupted by user for tool use]","is_error":true`: true,
		`"half\n<error>Command was aborted before completion</error>"`:                true,
	} {
		equal(t, result, indexOf(t, call, answer("b", "a", result)).At(0).Unfinished(), want)
	}
	background := strings.Replace(call, `"input":{`, `"input":{"run_in_background":true,`, 1)
	equal(t, "in the background", indexOf(t, background, answer("b", "a", `"started"`)).At(0).Unfinished(), true)
}
