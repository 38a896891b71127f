package transcript

import (
	"strings"

	"clamp/transcript/plain"
)

// PinRequest is the text after "pin:", or "" for an ordinary prompt.
func PinRequest(prompt string) string {
	const prefix = "pin:"
	if prompt = strings.TrimSpace(prompt); len(prompt) > len(prefix) && strings.EqualFold(prompt[:len(prefix)], prefix) {
		return prompt[len(prefix):]
	}
	return ""
}

// PinID is the id of a free-text pin. The prompt that asks for the pin has it too,
// so that its row shows the tag, although the hook runs before the row is written.
func PinID(text string) string { return NewID("pin:"+strings.TrimSpace(plain.Text(text)), 0) }
