package claude

import (
	"strings"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// The model can schedule any prompt, and the hooks then get it as if the user had typed it.
// Only the transcript tells: before it submits one, the client writes that a task has fired.

var fireMark = lines.NewNeedle(`"scheduled_task_fire"`)

// Scheduled reports whether a prompt that is being submitted comes from a scheduled task.
func Scheduled(path, prompt string) bool {
	// Tasks that fire together wait for one another's turns.
	const farthest = 4 << 20
	file, err := lines.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var waiting []firedTask // that could have sent this prompt, and that the model has not answered
	submitted := false      // the first of them is written as a prompt
	for offset, line := range lines.Forward(file, max(0, file.Size-farthest), file.Size) {
		if task, found := firedIn(line); found && task.mayHaveSent(prompt) {
			waiting = append(waiting, task)
		}
		if len(waiting) == 0 {
			continue
		}
		switch rec, _ := (Client{}).Decode(line, offset); {
		case rec.Role == row.UserRole && rec.Results == nil:
			submitted = submitted || waiting[0].prompt == "" || rec.Text == row.HashOf(strings.TrimSpace(prompt))
		case rec.Role == row.ModelRole && submitted:
			waiting = waiting[1:]
			submitted = false
		}
	}
	return len(waiting) > 0
}

// firedTask is the record of a task that has come due.
type firedTask struct {
	prompt string // older versions leave it out
}

func firedIn(line []byte) (task firedTask, found bool) {
	if !fireMark.IsIn(line) || newCursor(line).Field("subtype") != "scheduled_task_fire" {
		return task, false
	}
	return firedTask{prompt: newCursor(line).Field("prompt")}, true
}

// mayHaveSent allows for a record that has only the start of a long prompt.
func (t firedTask) mayHaveSent(prompt string) bool {
	return strings.HasPrefix(plain.Line(prompt), strings.TrimRight(plain.Line(t.prompt), ".… "))
}
