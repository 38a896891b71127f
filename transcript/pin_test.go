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
