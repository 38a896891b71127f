package row

import (
	"strings"

	"clamp/transcript/plain"
)

// The verbs of the prompts that manage pins.
const (
	verbPin        = "pin"
	verbPinProject = "pin project"
	verbUnpin      = "unpin"
)

// PinCommand splits a prompt such as "pin project: use tabs" at its colon. The verb is
// "pin", "pin project" or "unpin", however it was spaced or capitalised, and "" for an ordinary prompt.
func PinCommand(prompt string) (verb, text string) {
	verb, text = parsePinCommand(prompt)
	return verb, strings.TrimSpace(text)
}

// PinRequest is the text after "pin:", or "" for any other prompt.
func PinRequest(prompt string) string {
	verb, text := parsePinCommand(prompt)
	if verb != verbPin {
		return ""
	}
	return text
}

func parsePinCommand(prompt string) (verb, text string) {
	const longestVerb = 32
	before, text, _ := strings.Cut(strings.TrimSpace(prompt), ":")
	if text == "" || len(before) > longestVerb || strings.Contains(before, "\n") {
		return "", ""
	}
	verb = strings.ToLower(strings.Join(strings.Fields(before), " "))
	switch verb {
	case verbPin, verbPinProject, verbUnpin:
		return verb, text
	}
	return "", ""
}

// PinIDOf is the id of the pin that a prompt asks for, or "".
func PinIDOf(prompt string) string {
	verb, text := parsePinCommand(prompt)
	if verb != verbPin && verb != verbPinProject {
		return ""
	}
	return PinID(text)
}

// PinID is the id of a free-text pin. The prompt that asks for the pin has it too,
// so that its row shows the tag, although the hook runs before the row is written.
func PinID(text string) string { return NewID("pin:"+strings.TrimSpace(plain.Text(text)), 0) }
