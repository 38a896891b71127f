package codex

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// The sources of calls, in clamp's own vocabulary.
const (
	toolShell  = "Bash"
	toolPoll   = "BashOutput"
	toolRead   = "Read"
	toolSearch = "Grep"
	toolEdit   = "Edit"
	toolTodos  = "TodoWrite"
	toolAgent  = "Agent"
	toolScript = "Script"
)

// sources has the tools that need only another name.
var sources = map[string]string{
	"write_stdin": toolPoll, "wait": toolPoll, "view_image": toolRead, "update_plan": toolTodos, "web_search_call": "WebSearch",
	"request_user_input": row.ToolQuestion, "request_user_input_async": row.ToolQuestion,
	"spawn_agent": toolAgent, "wait_agent": toolAgent, "send_message": toolAgent, "send_input": toolAgent,
	"followup_task": toolAgent, "list_agents": toolAgent, "close_agent": toolAgent,
}

var shellTools = []string{"exec_command", "shell_command", "shell", "local_shell_call", "container.exec"}

// called notes a call.
type called struct {
	isScript  bool
	command   string
	questions map[string]string // by their ids
}

func (called) IsNote() {}

// action is what a call is about.
type action struct {
	source  string
	label   string // if it is not the subject
	subject string // a whole path or command
	command string
	partial bool
}

func (rec *record) readCall(p *payload) {
	tool := cmp.Or(p.name, p.kind)
	input := inputOf(p.content.raw)
	a := actionOf(tool, p.namespace.text(), input)
	rec.link(row.ModelRole)
	draft := a.draft()
	draft.ToolUseID = cmp.Or(p.id.text(), rec.UUID)
	draft.Own = cmp.Or(p.content.at, p.whole)
	draft.Estimate = row.CallTokens + row.TokensIn(len(input), row.BytesPerToken)
	draft.Details.Unfinished = p.kind != "web_search_call" // that one has no output
	rec.Add(0, draft)
	note := called{isScript: tool == "exec", command: a.command}
	if a.source == row.ToolQuestion {
		note.questions = questionsIn(input)
	}
	rec.Note = note
}

// inputOf is a call's input: JSON, JavaScript or a patch. The client mostly stores it in a string.
func inputOf(raw []byte) []byte {
	if len(raw) > 0 && raw[0] == '"' {
		return jsonscan.StringBytes(raw)
	}
	return raw
}

func (a action) draft() row.Draft {
	const longestPath = 1024
	draft := row.Draft{Kind: row.Tool, Source: a.source, Partial: a.partial, Details: &row.Details{Subject: plain.Text(a.subject)}}
	label := cmp.Or(a.label, a.subject)
	if a.source == toolRead || a.source == toolEdit {
		// A path is shortened against the project later, and must be whole for that.
		label = plain.Clip(plain.Line(label), longestPath)
	} else {
		label = row.LabelOf(label)
	}
	draft.Label = cmp.Or(label, a.source)
	return draft
}

func actionOf(tool, namespace string, input []byte) action {
	switch {
	case tool == "exec":
		return scriptAction(string(input))
	case tool == "apply_patch":
		return editAction(filesInPatch(cmp.Or(cursorAt(input).Field("input"), string(input))))
	case slices.Contains(shellTools, tool):
		return commandAction(commandIn(cursorAt(input)))
	case tool == "view_image":
		return action{source: toolRead, subject: cursorAt(input).Field("path")}
	case strings.HasPrefix(namespace, "mcp__"):
		tool = strings.TrimSuffix(namespace, "__") + "__" + strings.TrimPrefix(tool, "_")
	}
	a := action{source: cmp.Or(sources[tool], row.LabelOf(tool)), label: valuesIn(input)}
	switch {
	case a.source == row.ToolQuestion:
		a.label = firstQuestion(input)
	case a.source == toolAgent, a.source == toolPoll, strings.HasPrefix(tool, "mcp__"):
		a.label = strings.Replace(strings.TrimPrefix(tool, "mcp__"), "__", " ", 1) + " " + a.label
	}
	return a
}

// commandIn reads the arguments of a shell tool.
func commandIn(c *jsonscan.Cursor) (command string) {
	for name := range c.Members() {
		if string(name) == "cmd" || string(name) == "command" {
			command = readCommand(c)
		}
	}
	return command
}

// readCommand reads a line for a shell, or a list of words that mostly starts a shell on one.
func readCommand(c *jsonscan.Cursor) string {
	if c.Peek() != '[' {
		return c.Text()
	}
	words := c.Texts()
	if last := len(words) - 1; last >= 2 && slices.Contains([]string{"-c", "-lc", "-Command", "/c"}, words[last-1]) {
		return words[last]
	}
	return strings.Join(words, " ")
}

// commandAction also tells reading and searching, for which Codex has only the shell.
func commandAction(command string) action {
	a := action{source: toolShell, subject: command, command: command}
	switch program, arguments, _ := strings.Cut(command, " "); program {
	case "rg", "grep":
		if !strings.ContainsAny(command, ";&>\n") {
			a.source = toolSearch
		}
	case "cat", "nl", "sed", "head", "tail":
		if file, partial := fileRead(program, arguments); file != "" {
			return action{source: toolRead, subject: file, command: command, partial: partial}
		}
	}
	if strings.Contains(command, "apply_patch") && strings.Contains(command, "*** Begin Patch") {
		return editAction(filesInPatch(command))
	}
	return a
}

// fileRead is the one file that a command only prints, as in `sed -n '1,80p' FILE` or `nl -ba FILE | sed -n '1,80p'`.
func fileRead(program, arguments string) (file string, partial bool) {
	isRange := func(word string) bool { return strings.Trim(word, "0123456789,$p;'+-") == "" }
	arguments, lines, isCut := strings.Cut(arguments, " | sed -n ")
	for {
		word, rest, found := strings.Cut(arguments, " ")
		if !found || (word != "-n" && word != "-ba" && !isRange(word)) {
			break
		}
		arguments = rest
	}
	file = strings.Trim(arguments, `'"`)
	isOneWord := len(file) == len(arguments)-2 || !strings.Contains(file, " ")
	if !isOneWord || !isRange(lines) || strings.ContainsAny(file, "'\"|;&<>*$`\n") || strings.HasPrefix(file, "-") {
		return "", false
	}
	return file, isCut || (program != "cat" && program != "nl")
}

var patchHeadings = []string{"Update File: ", "Add File: ", "Delete File: ", "Move to: "}

func filesInPatch(patch string) (files []string) {
	for section := range strings.SplitSeq(patch, "\n*** ") {
		line, _, _ := strings.Cut(section, "\n")
		for _, heading := range patchHeadings {
			if file, found := strings.CutPrefix(line, heading); found {
				files = append(files, strings.Clone(strings.TrimSpace(file)))
			}
		}
	}
	return files
}

func editAction(files []string) action {
	a := action{source: toolEdit}
	if len(files) > 0 {
		a.subject = files[0]
	}
	if len(files) > 1 {
		a.label = fmt.Sprintf("%s and %d more", files[0], len(files)-1)
	}
	return a
}

// valuesIn is the texts in some JSON, without their names.
func valuesIn(input []byte) string {
	var values []string
	var collect func(c *jsonscan.Cursor)
	collect = func(c *jsonscan.Cursor) {
		switch c.Peek() {
		case '{':
			for range c.Members() {
				collect(c)
			}
		case '[':
			for range c.Items() {
				collect(c)
			}
		case '"':
			values = append(values, c.Text())
		default:
			values = append(values, string(c.Raw()))
		}
	}
	c := cursorAt(input)
	collect(c)
	if !c.Finished() {
		return string(input)
	}
	return strings.Join(values, "\n")
}
