package codex

import (
	"strings"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/plain"
)

// Current models call one tool, "exec", with JavaScript that calls the others. What such a script
// did is told by events. Its text only gives the row a name, and stands in where a version wrote no events.

// scriptAction names a script after the calls that it spells out.
func scriptAction(script string) action {
	tools := toolsIn(script)
	commands := commandsIn(script)
	switch {
	case len(tools) == 0:
		return action{source: toolScript, label: script}
	case len(commands) == 1 && len(tools) == 1:
		return commandAction(commands[0])
	case len(commands) > 0:
		return action{source: toolShell, subject: strings.Join(commands, "\n")}
	case len(tools) > 1:
		return action{source: toolScript, label: strings.Join(tools, ", ")}
	case tools[0] == "apply_patch":
		return editAction(filesInPatch(patchIn(script)))
	case tools[0] == "update_plan":
		return action{source: toolTodos, label: strings.Join(openSteps(script), "; ")}
	case tools[0] == "write_stdin":
		return action{source: toolPoll, label: tools[0]}
	case strings.HasPrefix(tools[0], "mcp__"):
		return actionOf(tools[0], "", nil)
	}
	return action{source: toolScript, label: tools[0]}
}

// toolsIn lists the names in "await tools.NAME(" and the like.
func toolsIn(script string) (names []string) {
	const longestName = 100
	for {
		_, rest, found := strings.Cut(script, "tools.")
		if !found {
			return names
		}
		name, _, isCall := strings.Cut(rest[:min(len(rest), longestName)], "(")
		if isCall && name != "" && !strings.ContainsAny(name, " .\n\"\\") {
			names = append(names, name)
		}
		script = rest
	}
}

// commandsIn lists the strings that follow "cmd:".
func commandsIn(script string) (commands []string) {
	if !strings.Contains(script, "tools.exec_command") {
		return nil
	}
	for {
		_, rest, found := strings.Cut(script, "cmd")
		if !found {
			return commands
		}
		script = rest
		if rest, isMember := strings.CutPrefix(strings.TrimLeft(rest, `" `), ":"); isMember {
			var command string
			if command, script = cutLiteral(strings.TrimSpace(rest)); command != "" {
				commands = append(commands, command)
			}
		}
	}
}

// cutLiteral reads the string that some JavaScript starts with. It is "" for anything that only running it would tell.
func cutLiteral(code string) (text, rest string) {
	if code == "" || !strings.ContainsRune("\"'`", rune(code[0])) {
		return "", code
	}
	for i := 1; i < len(code); i++ {
		switch {
		case code[i] == '\\':
			i++
		case code[i] != code[0]:
		case strings.HasPrefix(strings.TrimSpace(code[i+1:]), "+"):
			return "", code[i+1:]
		case code[0] == '"':
			return jsonscan.Unquote([]byte(code[:i+1])), code[i+1:]
		case strings.Contains(code[:i], `\`), code[0] == '`' && strings.Contains(code[:i], "${"):
			return "", code[i+1:]
		default:
			return strings.Clone(code[1:i]), code[i+1:]
		}
	}
	return "", ""
}

// patchIn is the patch that a script holds, or as much of the script as may be one.
func patchIn(script string) string {
	at := strings.Index(script, "*** Begin Patch")
	if at < 1 {
		return ""
	}
	if patch, _ := cutLiteral(script[at-1:]); patch != "" {
		return patch
	}
	return script[at:]
}

// todoMember matches a step or its status, in JSON and in JavaScript.
var todoMember = plain.Pattern(`\b(step|status)"?\s*:\s*("(?:[^"\\]|\\.)*")`)

// openSteps lists the steps of a to-do list that are not completed.
func openSteps(input string) (open []string) {
	members := todoMember().FindAllStringSubmatch(input, -1)
	for ; len(members) >= 2; members = members[2:] {
		step, status := members[0], members[1]
		if step[1] != "step" {
			step, status = status, step
		}
		if status[2] != `"completed"` {
			open = append(open, jsonscan.Unquote([]byte(step[2])))
		}
	}
	return open
}
