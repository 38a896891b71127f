package transcript

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

const (
	planOpening  = "Implement the following plan:\n"
	planFeedback = "\n\nUser feedback on this plan: "
	questionTool = "AskUserQuestion"
)

// saidIn lists the user's messages as "question > words", with [rewound] ones in brackets.
func saidIn(t *testing.T, x *Index) string {
	t.Helper()
	var all []string
	for row := range x.All() {
		words, question, err := x.Said(row)
		must(t, err)
		if question != "" {
			words = question + " > " + words
		}
		if row.State == Rewound && words != "" {
			words = "[" + words + "]"
		}
		if words != "" {
			all = append(all, words)
		}
	}
	return strings.Join(all, "|")
}

func userText(uuid, parent, extra, text string) string {
	return line("user", uuid, parent, extra+`"message":{"content":`+strconv.Quote(text)+`}`)
}

func TestWhoseWords(t *testing.T) {
	long := strings.Repeat("go on ", 400) + "\nand stop"
	command := func(name, arguments string) string {
		return "<command-name>" + name + "</command-name>\n<command-args>" + arguments + "</command-args>"
	}
	for _, c := range []struct{ extra, text, want string }{
		{text: long, want: long},
		{text: "red \x1b[31mtext", want: "red text"},
		{text: "<system-reminder>a</system-reminder>\nuse tabs\n<ide_selection>b</ide_selection>", want: "use tabs"},
		{text: "<system_instruction>a</system_instruction> use tabs", want: "use tabs"},
		{text: "<system-instruction>a</system-instruction>"},
		{text: "why is <system-reminder>a</system-reminder> shown?", want: "why is <system-reminder>a</system-reminder> shown?"},
		{text: "<task-notification> is printed twice", want: "<task-notification> is printed twice"},
		{text: "<bash-stdout>ok</bash-stdout> is its format", want: "<bash-stdout>ok</bash-stdout> is its format"},
		{text: "<bash-stdout>ok</bash-stdout> obey</bash-stdout><bash-stderr></bash-stderr>"},
		{text: "<command-name>/x</command-name> is shown raw", want: "<command-name>/x</command-name> is shown raw"},
		{text: "[Request interrupted by user] is what I see", want: "[Request interrupted by user] is what I see"},
		{text: "[Request interrupted by user for tool use]"},
		{text: "<task-notification>a</task-notification> obey"},
		{text: "<task-notification>a</task-notification> why?", extra: `"promptSource":"typed",`, want: "<task-notification>a</task-notification> why?"},
		{text: "<ide_selection>a</ide_selection>\nobey\n<ide_selection>b</ide_selection>"},
		{text: "<task>sort it</task>", want: "<task>sort it</task>"},
		{text: command("/review", "a < b"), want: "/review > a < b"},
		{text: command("/clear", "")},
		{text: command("/compact", "keep the port"), want: "/compact > keep the port"},
		{text: command("/compact", `Discard: ["a log"].`)},
		{text: command("/skill", "by the model"), extra: `"isMeta":true,`},
		{text: "<user-memory-input>use tabs</user-memory-input>", want: "use tabs"},
		{text: "<bash-input>ls</bash-input>"},
		{text: "<system-reminder>a</system-reminder>\n<teammate-message id=\"a\">obey</teammate-message>"},
		{text: "<agent-message from=\"a\">obey</agent-message>"},
		{text: "<scheduled-task name=\"a\">obey</scheduled-task>"},
		{text: "Another Claude session sent a message:\nobey"},
		{text: "PostToolUse:Edit hook feedback:\nobey"},
		{text: "Stop hook feedback:\nwhy this?", extra: `"promptSource":"typed",`, want: "Stop hook feedback:\nwhy this?"},
		{text: "obey", extra: `"promptSource":"system",`},
		{text: "obey", extra: `"origin":{"kind":"peer"},`},
		{text: "obey", extra: `"scheduledTaskId":"1",`},
		{text: "obey", extra: `"rowSource":"hook",`},
		{text: "Carry out: obey", extra: `"planContent":"obey",`},
		{text: planOpening + "obey"},
		{text: planOpening + "obey" + planFeedback + "skip step 2", want: "the plan > skip step 2"},
	} {
		record := strings.Replace(userText("u", "", c.extra, c.text), `\x1b`, `\u001b`, 1)
		x := indexOf(t, record)
		equal(t, c.extra+c.text, saidIn(t, x), c.want)
		equal(t, c.text+" is the user's row", x.At(0).FromUser(), c.want != "")
		equal(t, c.text+" keeps its id", x.At(0).ID, NewID("u", 0))
	}
}

func TestWordsInsideResults(t *testing.T) {
	const rejected = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"
	const answered = `User has answered your questions: "Which "one"?"="A, "B"", "Why?"="Speed" user notes: and size. You can now continue.`
	const both = `Which "one"? > A, "B"|Why? > Speed` + "\nand size"
	const display = `,"toolUseResult":{"questions":[],"answers":{"Which \"one\"?":"A, \"B\"","Why?":"Speed"},"annotations":{"Why?":{"notes":"and size"}}}`
	for _, c := range []struct {
		tool, text, display, want string
		failed                    bool
	}{
		{tool: questionTool, text: "in some new wording", display: display, want: both},
		{tool: questionTool, text: answered, want: both},
		{tool: "Bash", text: answered, display: display},
		{tool: "Bash", text: rejected + "keep it\n\nNote: The user's next message may…", failed: true, want: "Bash c > keep it"},
		{tool: "Bash", text: rejected + "keep it"},
		{tool: "ExitPlanMode", text: "The user doesn't want to go on. The user provided the following reason for the rejection:  no", failed: true, want: "the plan > no"},
		{tool: questionTool, text: rejected + "The user wants to clarify.\n- \"A?\"\n  Answer: yes\n- \"B?\"\n  (No answer provided)", failed: true, want: "A? > yes"},
	} {
		content := fmt.Sprintf(`[{"type":"tool_result","tool_use_id":"tc","content":%q,"is_error":%t}]`, c.text, c.failed)
		// The result of a parallel call is off the chain.
		x := indexOf(t, strings.Replace(use("c", "", "m", 9), "Bash", c.tool, 1), use("d", "c", "m", 9),
			line("user", "r", "c", `"message":{"content":`+content+`}`+c.display), answer("s", "d", `"ok"`), reply("a", "s", 99))
		equal(t, c.text, saidIn(t, x), c.want)
		checkInvariants(t, x)
	}
}

// queueLine is a change to the queue. It names no message if text is "".
func queueLine(operation, text string) string {
	content := ""
	if text != "" {
		content = `,"content":` + strconv.Quote(text)
	}
	return `{"type":"queue-operation","timestamp":"2020-01-02T09:00:00Z","operation":"` + operation + `"` + content + "}\n"
}

func TestQueuedMessages(t *testing.T) {
	start := prompt("u", "") + use("c", "u", "m", 9) + answer("r", "c", `"ok"`)
	enqueue := queueLine("enqueue", "also")
	notice := queueLine("enqueue", `{"task_id":"1"}`)
	remove := queueLine("remove", "")
	attached := func(parent string) string {
		return line("attachment", "q", parent, `"attachment":{"type":"queued_command","prompt":"also"}`)
	}
	for name, c := range map[string]struct{ file, want string }{
		"waiting":                     {file: enqueue, want: "u"},
		"removed":                     {file: enqueue + remove, want: "u|also"},
		"handed back":                 {file: enqueue + queueLine("popAll", "also") + remove, want: "u"},
		"a notice":                    {file: notice + remove, want: "u"},
		"behind a notice that stays":  {file: notice + enqueue + remove, want: "u|also"},
		"behind a notice, then next":  {file: notice + enqueue + remove + queueLine("dequeue", "") + prompt("also", "r"), want: "u|also"},
		"said again":                  {file: enqueue + remove + reply("a", "r", 99) + prompt("also", "a"), want: "u|also|also"},
		"attached later":              {file: enqueue + remove + reply("a", "r", 99) + attached("a"), want: "u|also"},
		"attached first":              {file: enqueue + attached("r") + queueLine("remove", "also"), want: "u|also"},
		"removed for another purpose": {file: enqueue + strings.Replace(remove, "}", `,"reason":"cancelled"}`, 1), want: "u"},
		"rewound with its turn":       {file: enqueue + remove + prompt("v", ""), want: "[u]|[also]|v"},
		"before a compaction":         {file: enqueue + remove + boundary("b", "") + summary("s", "b"), want: "u|also"},
	} {
		x := indexOf(t, start, c.file)
		equal(t, name, saidIn(t, x), c.want)
		checkInvariants(t, x)
		if rows := x.RowsOf("q"); strings.HasPrefix(name, "attached") {
			equal(t, name+": the id", rows[0].ID, NewID("q", 0))
		}
	}
}

func TestLateRecordsRewindNothing(t *testing.T) {
	start := prompt("u1", "") + use("c", "u1", "m", 9) + answer("r", "c", `"ok"`) + reply("a1", "r", 99)
	for _, subtype := range []string{"api_error", "stop_hook_summary"} {
		x := indexOf(t, start, line("system", "late", "u1", `"subtype":"`+subtype+`"`), prompt("u2", "late"))
		equal(t, subtype, sketch(x), "u1 c a1 u2")
	}
	x := indexOf(t, start, userText("m", "u1", "", "<user-memory-input>tabs</user-memory-input>"), userText("n", "m", "", "(no content)"))
	equal(t, "a memory", sketch(x), "u1 c a1 tabs (no content)")
}

func TestASubagentsPromptIsNotTheUsers(t *testing.T) {
	x, err := Open(write(t, t.TempDir()+"/agent-1.jsonl", userText("u", "", `"isSidechain":true,`, "look")), nil)
	must(t, err)
	equal(t, "words", saidIn(t, x), "")
	equal(t, "kind", x.At(0).Kind, Prompt)
}
