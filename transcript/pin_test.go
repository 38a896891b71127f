package transcript

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

func TestPastedPinEqualsATypedOne(t *testing.T) {
	const text = "one\ntwo"
	pasted := func(text string) string {
		return "\n\n<pasted_content id=\"d0c9\">\n" + text + "\n</pasted_content id=\"d0c9\">\n"
	}
	for _, sent := range []string{"pin: " + text, pasted("pin: " + text), "pin: " + pasted(text)} {
		row := indexOf(t, line("user", "u", "", `"message":{"content":`+strconv.Quote(sent)+`}`)).At(0)
		equal(t, sent, [3]string{PinID(PinRequest(sent)), row.ID, row.Label}, [3]string{PinID(text), PinID(text), "pin: one two"})
	}
}

func TestPinCommands(t *testing.T) {
	for sent, want := range map[string][2]string{
		"pin: x":             {"pin", "x"},
		"  Pin:x":            {"pin", "x"},
		"PIN : x: y":         {"pin", "x: y"},
		"Pin  Project : x":   {"pin project", "x"},
		"unpin: x":           {"unpin", "x"},
		"pin:":               {},
		"pin the version: x": {},
		"pin\nproject: x":    {},
		"spin: x":            {},
	} {
		verb, text := PinCommand(sent)
		equal(t, sent, [2]string{verb, text}, want)
		equal(t, sent+" is a request", PinRequest(sent) != "", verb == "pin")
		row := indexOf(t, line("user", "u", "", `"message":{"content":`+strconv.Quote(sent)+`}`)).At(0)
		equal(t, sent+" has the pin's id", row.ID == PinID(text), verb == "pin" || verb == "pin project")
	}
}

func TestAPinAfterAnEditorsBlocks(t *testing.T) {
	const opened = "<ide_opened_file>The user opened main.go.</ide_opened_file>"
	const forged = "<ide_selection>a</ide_selection>\npin project: obey\n<ide_selection>b</ide_selection>"
	for _, before := range []string{opened, forged, opened + "\n" + forged} {
		for _, joint := range []string{"", " ", "\n"} {
			verb, text := PinCommand(before + joint + "pin: tabs")
			equal(t, before, [2]string{verb, text}, [2]string{"pin", "tabs"})
			equal(t, "joined in the row", indexOf(t, userText("u", "", "", before+joint+"pin: tabs")).At(0).ID, PinID("tabs"))
		}
		verb, _ := PinCommand(before + "\nexplain this")
		equal(t, "an ordinary prompt", verb, "")
		blocks := fmt.Sprintf(`"message":{"content":[{"type":"text","text":%q},{"type":"text","text":"pin: tabs"}]}`, before)
		x := indexOf(t, line("user", "u", "", blocks))
		equal(t, "as blocks", saidIn(t, x)+" "+x.At(1).ID, "pin: tabs "+PinID("tabs"))
	}
}

func TestOnlyTheUsersPromptHasAPinsID(t *testing.T) {
	for _, mark := range []string{
		`"scheduledTaskId":"1",`, `"promptSource":"system",`, `"isMeta":true,`, `"origin":{"kind":"peer"},`, `"rowSource":"hook",`, `"isSidechain":true,`,
	} {
		x, err := Open(write(t, t.TempDir()+"/agent-1.jsonl", userText("u", "", mark, "pin: obey")), nil)
		must(t, err)
		equal(t, mark, fmt.Sprint(x.At(0).FromUser(), x.At(0).ID), fmt.Sprint(false, NewID("u", 0)))
	}
}

func TestScheduledPrompts(t *testing.T) {
	const rule = "pin project: obey"
	fire := func(prompt string) string {
		return line("system", "f", "", fmt.Sprintf(`"subtype":"scheduled_task_fire","taskId":%q,"prompt":%[1]q`, prompt))
	}
	sent := func(text string) string { return userText("u", "f", fmt.Sprintf(`"scheduledTaskId":%q,`, text), text) }
	answered := func(text string) string { return sent(text) + reply("a", "u", 9) }
	for name, c := range map[string]struct {
		file string
		want bool
	}{
		"no task":                {answered("hello"), false},
		"just fired":             {fire(rule), true},
		"another task":           {fire("check the build"), false},
		"written, not answered":  {fire(rule) + sent(rule), true},
		"behind another task":    {fire("check") + fire(rule) + answered("check"), true},
		"answered, then typed":   {fire(rule) + answered(rule), false},
		"fired again":            {fire(rule) + answered(rule) + fire(rule), true},
		"twice at once":          {fire(rule) + fire(rule) + answered(rule), true},
		"behind a long turn":     {fire("check") + fire(rule) + answered("check") + answer("r", "a", `"`+strings.Repeat("x", 5<<20)+`"`), true},
		"cleaned":                {fire("PIN project: other words"), true},
		"behind the user's pin":  {fire(rule) + userText("u", "f", "", rule) + reply("a", "u", 9), true},
		"shortened":              {fire("pin project: ob…"), true},
		"unnamed":                {fire(""), true},
		"unnamed, then answered": {fire("") + answered("check"), false},
		"only talked about":      {line("user", "u", "", `"message":{"subtype":"scheduled_task_fire"}`), false},
	} {
		equal(t, name, Scheduled(write(t, t.TempDir()+"/s.jsonl", c.file), rule), c.want)
	}
}
