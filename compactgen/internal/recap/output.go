package recap

import (
	"slices"
	"strings"

	"clamp/transcript/plain"
)

// Programs report in English, whatever language the conversation has.
var (
	// placedProblem is a compiler's or a linter's line, such as "tax.go:12:3: undefined: round".
	placedProblem = plain.Pattern(`^\S+\.\w+[:(]\d+[:,)].* \S`)
	problem       = plain.Pattern(`(?i)\b(?:fail(?:ed|ures?|ing)?|errors?|fatal|panic|conflict|rejected|denied|not found|cannot|unknown|invalid)\b|\wError\b`)
	noProblem     = plain.Pattern(`(?i)\b(?:0|no) (?:fail|error)|(?:fail|error)\w*:? 0\b`)
	misuse        = plain.Pattern(`(?i)(?:unknown|invalid|illegal|unrecognized) (?:\w+ )?(?:flag|option|command|argument|field)|^usage:|command not found`)
	counted       = plain.Pattern(`(?i)\b\d+ (?:passed|passing|failed|failing|tests?|issues?|problems?|errors?)\b`)
)

// outputLines are an output's lines that say something, without the one that only gives the exit code.
func outputLines(output string) (lines []string) {
	const longest = 400 // bytes; a longer line is data, not a message
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if line != "" && len(line) <= longest && !strings.HasPrefix(line, "Exit code ") {
			lines = append(lines, line)
		}
	}
	return lines
}

// problemWords let most lines skip the slower patterns.
var problemWords = []string{"ail", "AIL", "rror", "RROR", "atal", "anic", "CONFLICT", "ejected", "enied", "ound", "annot", "nknown", "nvalid"}

func isProblem(line string) bool {
	mayBe := slices.ContainsFunc(problemWords, func(word string) bool { return strings.Contains(line, word) })
	return mayBe && problem().MatchString(line) && !noProblem().MatchString(line)
}

// FailureLine is the line that best says why a command failed.
func FailureLine(output string) string {
	lines := outputLines(output)
	if len(lines) == 0 {
		return output
	}
	failedTest := slices.IndexFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "--- FAIL") || strings.HasPrefix(line, "FAILED ")
	})
	if failedTest >= 0 {
		return lines[failedTest]
	}
	if i := slices.IndexFunc(lines, placedProblem().MatchString); i >= 0 {
		return lines[i]
	}
	if i := slices.IndexFunc(lines, isProblem); i >= 0 {
		return lines[i]
	}
	return lines[len(lines)-1]
}

// verdictLine is the line in which a command that ended well sums up, or "".
// Other output is not quoted, since it could be a secret that nothing marks as one.
func verdictLine(output string) string {
	const nearEnd = 8
	lines := outputLines(output)
	// Behind a pipe, this is the only sign of a failure.
	isFailure := func(line string) bool {
		return strings.HasPrefix(strings.TrimLeft(line, "- "), "FAIL") || strings.Contains(line, ": error") || strings.HasPrefix(line, "error")
	}
	if i := slices.IndexFunc(lines, isFailure); i >= 0 {
		return lines[i]
	}
	lines = lines[max(0, len(lines)-nearEnd):]
	// "1 failed" can stand on the line above "9 passed".
	if i := slices.IndexFunc(lines, func(line string) bool { return isProblem(line) && counted().MatchString(line) }); i >= 0 {
		return lines[i]
	}
	for _, line := range slices.Backward(lines) {
		if counted().MatchString(line) || strings.HasPrefix(line, "ok") || strings.HasPrefix(line, "PASS") || isProblem(line) {
			return line
		}
	}
	return ""
}

// isMisuse tells a command that was wrongly formed from one that found nothing.
func isMisuse(output string) bool { return misuse().MatchString(output[:min(len(output), 500)]) }

func isMissingProgram(output string) bool { return strings.Contains(output, "command not found") }
