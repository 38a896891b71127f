package recap

import (
	"path"
	"slices"
	"strings"

	"clamp/transcript/plain"
)

var (
	// preparations print little or nothing, and come before the step that matters.
	preparations = strings.Fields("cd pushd export source . set unset echo printf sleep mkdir for done fi true [ [[ test")
	// wrappers run the command that follows them.
	wrappers = strings.Fields("sudo env time timeout nice nohup command exec do then if while ! {")
)

// namingWords says how many words after a program tell what it does. Other programs go by their name alone.
var namingWords = map[string]int{
	"git": 1, "gh": 2, "go": 1, "cargo": 1, "make": 1, "just": 1, "dotnet": 1, "swift": 1, "mix": 1, "mvn": 1, "gradle": 1, "gradlew": 1,
	"npm": 1, "pnpm": 1, "yarn": 1, "bun": 1, "deno": 1, "npx": 1, "bunx": 1, "node": 1,
	"python": 1, "python3": 1, "uv": 1, "uvx": 1, "pip": 1, "poetry": 1, "bundle": 1, "rails": 1, "rake": 1, "mise": 1,
	"docker": 1, "kubectl": 1, "helm": 1, "terraform": 1, "aws": 2, "gcloud": 2, "brew": 1, "bash": 1, "sh": 1,
}

// runners are subcommands that say little without the word after them.
var runners = []string{"run", "exec", "compose", "tool"}

// CommandName is what the runs of one command have in common: "go test" for "cd auth && go test -run X ./... | tail".
func CommandName(command string) string {
	const enough = 2000
	steps := splitSteps(plain.Clip(command, enough))
	for _, step := range steps {
		if inner, isSubshell := strings.CutPrefix(step.words[0], "("); isSubshell {
			return CommandName(strings.TrimSuffix(inner, ")"))
		}
		words := withoutWrappers(step.words)
		if len(words) > 0 && !slices.Contains(preparations, words[0]) && !strings.ContainsAny(words[0][:1], "#<>") {
			return stepName(words)
		}
	}
	for _, step := range steps {
		if !strings.HasPrefix(step.words[0], "#") && step.words[0] != "cd" {
			return stepName(step.words)
		}
	}
	return ""
}

// withoutWrappers leaves out the variables and the programs before the real one, with their options and durations.
func withoutWrappers(words []string) []string {
	for i, word := range words {
		belongsToWrapper := i > 0 && strings.ContainsAny(word[:1], "-0123456789")
		if !belongsToWrapper && !strings.Contains(word, "=") && !slices.Contains(wrappers, word) {
			return words[i:]
		}
	}
	return nil
}

func stepName(words []string) string {
	const longest = 60
	name := []string{path.Base(strings.Trim(words[0], `"'`))}
	wanted := namingWords[name[0]]
	for i := 1; i < len(words) && wanted > 0; i++ {
		word := words[i]
		switch {
		case name[0] == "git" && (word == "-C" || word == "-c"), word == "--filter":
			i++ // the option's value
		case strings.ContainsAny(word, "\"'<>$ \n"):
			wanted = 0 // a script or a redirection, which differs each time
		case strings.HasPrefix(word, "-"):
		case word == "api":
			name = append(name, word)
			wanted = 0 // a path follows
		case name[0] != "gh" && slices.Contains(runners, word):
			name = append(name, word)
		default:
			name = append(name, path.Base(word))
			wanted--
		}
	}
	return plain.Clip(plain.Line(strings.Join(name, " ")), longest)
}
