package transcript

import (
	"strings"

	"clamp/transcript/plain"
)

// PinRequest is the text after "pin:", or "" for an ordinary prompt.
func PinRequest(prompt string) string {
	const prefix = "pin:"
	prompt = strings.TrimSpace(withoutPasteMarks(prompt))
	if len(prompt) > len(prefix) && strings.EqualFold(prompt[:len(prefix)], prefix) {
		return prompt[len(prefix):]
	}
	return ""
}

// withoutPasteMarks drops the lines that the client puts around a long paste.
func withoutPasteMarks(prompt string) string {
	const mark = `pasted_content id="`
	if !strings.Contains(prompt, mark) {
		return prompt
	}
	var text strings.Builder
	for line := range strings.Lines(prompt) {
		if !strings.HasPrefix(line, "<"+mark) && !strings.HasPrefix(line, "</"+mark) {
			text.WriteString(line)
		}
	}
	return text.String()
}

// PinID is the id of a free-text pin. The prompt that asks for the pin has it too,
// so that its row shows the tag, although the hook runs before the row is written.
func PinID(text string) string { return NewID("pin:"+strings.TrimSpace(plain.Text(text)), 0) }
