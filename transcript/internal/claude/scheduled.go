package claude

import (
	"slices"
	"strings"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// The model can schedule any prompt, and the hooks then get it as if the user had typed it.
// Only the transcript tells: before it submits one, the client writes that a task has fired.

var fireMark = lines.NewNeedle(`"scheduled_task_fire"`)

// Scheduled reports whether a prompt that is being submitted comes from a scheduled task.
func Scheduled(path, prompt string) bool {
	file, err := lines.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var waiting []firedTask // that could have sent this prompt, and that the model has not answered
	for offset, line := range lines.Forward(file, startOfWait(file), file.Size) {
		if task, found := firedIn(line); found && task.mayHaveSent(prompt) {
			waiting = append(waiting, task)
		}
		if len(waiting) == 0 {
			continue
		}
		switch rec, _ := (Client{}).Decode(line, offset); {
		case rec.Role == row.UserRole && rec.Results == nil:
			id := newCursor(line).Field("scheduledTaskId")
			if i := slices.IndexFunc(waiting, func(t firedTask) bool { return !t.submitted && (t.id == id || t.id == "") }); i >= 0 {
				waiting[i].submitted = true
			}
		case rec.Role == row.ModelRole:
			waiting = slices.DeleteFunc(waiting, func(t firedTask) bool { return t.submitted })
		}
	}
	return len(waiting) > 0
}

var humanMark = lines.NewNeedle(`"origin":{"kind":"human"}`)

// startOfWait is how far back a task can have fired that is still waiting. Tasks that fire together
// wait for one another's turns, which can be long, and a prompt of the user's can go ahead of them.
func startOfWait(file *lines.File) int64 {
	const nearest, farthest = 4 << 20, 128 << 20
	floor := max(0, file.Size-farthest)
	for offset, line := range lines.Backward(file, floor, file.Size) {
		if humanMark.IsIn(line) {
			return max(0, offset-nearest)
		}
	}
	return floor
}

// firedTask is the record of a task that has come due. Older versions leave out its id and its prompt.
type firedTask struct {
	id        string
	prompt    string
	submitted bool // its prompt has a record too
}

func firedIn(line []byte) (task firedTask, found bool) {
	if !fireMark.IsIn(line) || newCursor(line).Field("subtype") != "scheduled_task_fire" {
		return task, false
	}
	return firedTask{id: newCursor(line).Field("taskId"), prompt: newCursor(line).Field("prompt")}, true
}

// mayHaveSent goes by the first word alone. The client shortens and cleans the prompt
// that it records, so the model could make the rest differ on purpose.
func (t firedTask) mayHaveSent(prompt string) bool {
	recorded, sent := firstWord(t.prompt), firstWord(prompt)
	return recorded == "" || sent == "" || recorded == sent
}

// firstWord is the ASCII letters that a text starts with, in lower case.
func firstWord(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	return strings.TrimSuffix(text, strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz"))
}
