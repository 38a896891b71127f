package recap

import (
	"slices"
	"strings"

	"clamp/transcript/plain"
)

const commandUnits = 200

// essence is a command without what differs between runs of the same thing.
type essence struct {
	parts       []string // each can be run alone; none if the command only looks at things
	hidesStatus bool     // its exit status is that of a filter
}

// essenceOf finds "make" and "npx tsc" in "echo checking && make && npx tsc 2>&1 | head -20".
func essenceOf(command string) (e essence) {
	var preamble []string // what the parts depend on: a folder, or variables
	for _, step := range splitSteps(command) {
		switch {
		case step.String() == "cd .":
		case step.prepares():
			preamble = append(preamble, step.String())
		case !step.isLook():
			e.parts = append(e.parts, oneLine(strings.Join(append(preamble, step.String()), " && ")))
			e.hidesStatus = e.hidesStatus || len(e.parts) > 1 && !step.afterSuccess || slices.Contains(step.words, "&")
		case len(e.parts) > 0 && !step.afterSuccess:
			e.hidesStatus = true
		}
	}
	return e
}

func oneLine(command string) string {
	return strings.Clone(plain.Clip(plain.Line(command), commandUnits))
}

// step is one program with its arguments, as they were typed.
type step struct {
	words        []string
	afterSuccess bool // it follows "&&", and so runs only if the step before worked
}

func (s step) String() string { return strings.Join(s.words, " ") }

func (s step) prepares() bool {
	setsVariable := len(s.words) == 1 && strings.Contains(s.words[0], "=")
	return setsVariable || s.words[0] == "cd" || s.words[0] == "export" || s.words[0] == "source"
}

var (
	lookingPrograms = strings.Fields(`ls cat nl head tail grep egrep rg find fd echo printf pwd sleep wc which type sed awk date jq sort uniq cut tr tee
		diff stat file tree test [ true xargs mkdir less column basename dirname ps pgrep lsof du df env printenv clamp
		for do done if then else fi while`)
	lookingGit = strings.Fields("status diff log show add rev-parse rev-list ls-files ls-tree cat-file blame grep fetch remote branch check-ignore merge-base reflog")
	lookingHub = strings.Fields("view list diff status")
)

// changingOptions make a program, or a subcommand of git, do more than look.
var changingOptions = map[string][]string{
	"sed":    {"-i", "--in-place"},
	"find":   {"-delete"},
	"xargs":  {"rm"},
	"branch": {"-d", "-D", "--delete", "-m", "-M"},
	"remote": {"add", "remove", "set-url"},
}

func (s step) hasAny(words []string) bool {
	return slices.ContainsFunc(s.words, func(word string) bool { return slices.Contains(words, word) })
}

func (s step) isLook() bool {
	program, arguments := s.words[0], s.words[1:]
	switch {
	case program == "env" && len(arguments) > 0, s.hasAny(changingOptions[program]):
		return false
	case program == "git":
		for len(arguments) > 2 && (arguments[0] == "-C" || arguments[0] == "-c") {
			arguments = arguments[2:]
		}
		return len(arguments) == 0 || slices.Contains(lookingGit, arguments[0]) && !s.hasAny(changingOptions[arguments[0]])
	case program == "gh":
		return len(arguments) > 1 && slices.Contains(lookingHub, arguments[1])
	}
	return slices.Contains(lookingPrograms, program) || strings.HasPrefix(program, "#")
}

// splitSteps splits a command at "&&", "||", ";", "|" and line ends, outside quotes and brackets.
// It stops at a here-document, whose lines are data. It need not be exact, since nothing runs its result.
func splitSteps(command string) (steps []step) {
	if start := strings.Index(command, "<<"); start >= 0 {
		line, _, _ := strings.Cut(command[start:], "\n")
		command = command[:start] + line + " …"
	}
	var current step
	for _, word := range splitWords(strings.ReplaceAll(command, "\\\n", " ")) {
		switch word {
		case "&&", "||", ";", "|", "\n":
			if len(current.words) > 0 {
				steps = append(steps, current)
				current = step{afterSuccess: word == "&&"}
			}
		case "2>&1", "2>/dev/null", ">/dev/null":
		default:
			current.words = append(current.words, word)
		}
	}
	if len(current.words) > 0 {
		steps = append(steps, current)
	}
	return steps
}

// splitWords gives each operator as a word of its own.
func splitWords(command string) (words []string) {
	var quote byte
	depth := 0
	start := 0
	endWord := func(end int) {
		if end > start {
			words = append(words, command[start:end])
		}
	}
	for i := 0; i < len(command); i++ {
		c := command[i]
		switch {
		case c == '\\' && quote != '\'':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			depth = max(0, depth-1)
		case depth > 0:
		case c == ' ' || c == '\t':
			endWord(i)
			start = i + 1
		case strings.HasPrefix(command[i:], "&&"), strings.HasPrefix(command[i:], "||"):
			endWord(i)
			words = append(words, command[i:i+2])
			i++
			start = i + 1
		case c == ';' || c == '|' || c == '\n':
			endWord(i)
			words = append(words, command[i:i+1])
			start = i + 1
		}
	}
	endWord(len(command))
	return words
}
