package widget

import (
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// Label is what a row is about in exactly width cells. It keeps a path's file name and a command's point.
func Label(row *transcript.Row, width int) string {
	category := row.Category()
	switch {
	case category == transcript.Reads, category == transcript.Edits:
		return render.FitEnd(row.Label, width)
	case row.Kind != transcript.Tool:
		return render.Fit(render.WithoutMarks(row.Label), width)
	}
	label := row.Label
	if category == transcript.Shell {
		label = pointOf(row.Subject())
	}
	if render.Width(label) > width {
		label = shortenPaths(label)
	}
	return render.Fit(label, width)
}

// pointOf is a command without what only prepares for it: comments, changes of folder and variables.
func pointOf(command string) string {
	const enough = 1000
	command = strings.ToValidUTF8(command[:min(len(command), enough)], "")
	for {
		rest := strings.TrimLeft(afterPreparation(command), " \t\n\\")
		if rest == "" || rest == command {
			return plain.Line(strings.ReplaceAll(command, "\\\n", " "))
		}
		command = rest
	}
}

// afterPreparation is what follows a command's first step if that step only prepares, and else the command.
func afterPreparation(command string) string {
	word, rest, _ := strings.Cut(command, " ")
	name, value, assigns := strings.Cut(word, "=")
	isVariable := assigns && name == strings.ToUpper(name) && !strings.ContainsAny(value, "\"'`(\n")
	switch {
	case strings.HasPrefix(word, "#"):
		_, rest, _ = strings.Cut(command, "\n")
		return rest
	case isVariable:
		return strings.TrimPrefix(rest, "&&")
	case word == "cd", word == "export", word == "source", word == "set":
		return afterFirstStep(command)
	}
	return command
}

func afterFirstStep(command string) string {
	end := len(command)
	rest := ""
	for _, separator := range []string{"&&", ";", "\n"} {
		if step, after, found := strings.Cut(command, separator); found && len(step) < end {
			end = len(step)
			rest = after
		}
	}
	return rest
}

// shortenPaths leaves only the last part of each long path in a line.
func shortenPaths(line string) string {
	const longPath = 24
	words := strings.Split(line, " ")
	for i, word := range words {
		slash := strings.LastIndexByte(strings.TrimRight(word, `/."'*`), '/')
		if len(word) > longPath && slash > 1 && !strings.Contains(word, "://") {
			words[i] = "…" + word[slash:]
		}
	}
	return strings.Join(words, " ")
}
