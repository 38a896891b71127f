package transcript

import (
	"strconv"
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
