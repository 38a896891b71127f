package widget

import (
	"cmp"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// Label is what a row is about in exactly width cells. It keeps a path's file name and a command's point.
func Label(row *transcript.Row, width int) string {
	switch {
	case fileOf(row) != "":
		return FitPath(row.Label, width)
	case row.Kind != transcript.Tool:
		return render.Fit(render.WithoutMarks(withoutEnvelope(row.Label)), width)
	}
	label := row.Label
	if row.Category() == transcript.Shell {
		label = pointOf(row.Subject())
	}
	if name := row.Name(); shortNames[name] == "" && shortName(name) != name && label != name {
		label = name + " " + label
	}
	if render.Width(label) > width {
		label = shortenPaths(label)
	}
	return render.Fit(label, width)
}

// fileOf is the path of the file that a row reads or edits, from the project's folder on, or "".
func fileOf(row *transcript.Row) string {
	if category := row.Category(); category == transcript.Reads || category == transcript.Edits {
		return row.Label
	}
	return ""
}

// FitPath leaves out whole folders from the start of a path, and only then cuts the file's name.
func FitPath(path string, width int) string {
	rest := path
	for render.Width(path) > width {
		separator := strings.IndexAny(rest, `/\`)
		if separator < 0 {
			return render.Fit(rest, width)
		}
		path = "…" + rest[separator:]
		rest = rest[separator+1:]
	}
	return render.Fit(path, width)
}

// withoutEnvelope puts a teammate's name in the place of the tag around its message.
func withoutEnvelope(label string) string {
	rest, isMessage := strings.CutPrefix(label, `<teammate-message teammate_id="`)
	if !isMessage {
		return label
	}
	name, rest, _ := strings.Cut(rest, `"`)
	attributes, message, _ := strings.Cut(rest, ">")
	if _, summary, found := strings.Cut(attributes, `summary="`); found {
		message = strings.TrimSuffix(summary, `"`)
	}
	return name + ": " + strings.TrimSpace(message)
}

// shortNames are for the common tools whose names are wider than their column.
var shortNames = map[string]string{
	"MultiEdit": "Edit", "NotebookEdit": "Edit", "NotebookRead": "Read", "PowerShell": "Shell",
	"WebFetch": "Fetch", "WebSearch": "Web", "TodoWrite": "Todo", "AskUserQuestion": "Ask", "ExitPlanMode": "Plan",
}

// shortName fits a row's name to its column. The label names a tool that is only called "Tool".
func shortName(name string) string {
	if render.Width(name) <= nameWidth {
		return name
	}
	return cmp.Or(shortNames[name], "Tool")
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
