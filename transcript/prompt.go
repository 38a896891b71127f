package transcript

import (
	"clamp/transcript/internal/claude"
	"clamp/transcript/internal/codex"
	"clamp/transcript/internal/row"
)

// typedIn is a prompt without what an editor has put before it.
func typedIn(prompt string) string { return claude.PromptText(codex.TypedIn(prompt)) }

// PinCommand splits a prompt such as "pin project: use tabs" at its colon. The verb is
// "pin", "pin project" or "unpin", however it was spaced or capitalised, and "" for an ordinary prompt.
func PinCommand(prompt string) (verb, text string) { return row.PinCommand(typedIn(prompt)) }

// CarryCommand reports whether a prompt starts with "carry:", and returns the rest of that line.
func CarryCommand(prompt string) (words string, isCommand bool) {
	return row.CarryCommand(typedIn(prompt))
}

// PinRequest is the text after "pin:", or "" for any other prompt.
func PinRequest(prompt string) string { return row.PinRequest(typedIn(prompt)) }

// PinID is the id of a free-text pin. The prompt that asks for the pin has it too,
// so that its row shows the tag, although the hook runs before the row is written.
func PinID(text string) string { return row.PinID(text) }

// Typed reports whether a submitted prompt is the user's own, rather than a
// notice that the client submits for them.
func Typed(prompt string) bool { return claude.Typed(prompt) }

// Scheduled reports whether a prompt that is being submitted to the session at path comes from a
// task that has fired. The model can schedule any text, and nothing in the prompt itself shows it.
func Scheduled(path, prompt string) bool { return claude.Scheduled(path, prompt) }
