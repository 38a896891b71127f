package restore

import "clamp/transcript/plain"

// Recipient is the agent that a plan is for, and what its client takes from one hook.
type Recipient struct {
	Agent string                // its name, in texts and notices
	Room  int                   // what one hook may print, less a margin
	Size  func(text string) int // how the client counts that
}

// Claude is the recipient of a plan that names none.
var Claude = Recipient{Agent: "Claude", Room: 9900, Size: plain.Units}

// fit lowers a budget, which is in UTF-16 units, until the text that is written for it
// fits one hook. A client that counts bytes has less room for most scripts than for English.
func (r Recipient) fit(budget int, write func(budget int) string) int {
	for budget > 0 {
		text := write(budget)
		size := r.Size(text + lookupLine)
		if size <= r.Room {
			break
		}
		budget = min(budget, plain.Units(text))*r.Room/size - 1
	}
	return budget
}
