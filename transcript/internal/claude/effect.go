package claude

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// effectTools are the tools, other than the shells and MCP tools, whose calls can have an effect.
var effectTools = []string{
	"TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "TaskOutput", "TaskStop", "KillShell", "KillBash", "BashOutput",
	"Agent", "Task", row.ToolPlan, row.ToolQuestion,
}

// Effect implements row.Extras.
func (c Client) Effect(file io.ReaderAt, path string, r *row.Row) (effect row.Effect, err error) {
	if r.Kind != row.Tool {
		return c.noticeEffect(file, path, r)
	}
	if r.Category() == row.Edits {
		effect.Edited = []string{r.Subject()}
	}
	isShell := r.Source == "Bash" || r.Source == "PowerShell"
	isRequest := row.IsRequest(r)
	hasInput := isRequest || r.IsQuestion() || slices.Contains(effectTools, r.Source)
	if !isShell && !hasInput && !r.Failed {
		return effect, nil
	}
	if r.Answered() {
		effect.Output, err = resultText(file, path, r)
	}
	if err != nil {
		return effect, err
	}
	wasInterrupted := strings.Contains(effect.Output[:min(len(effect.Output), 200)], interruptOpening)
	effect.Stopped = r.Failed && (row.HasAnyPrefix(effect.Output, rejectionOpenings) || wasInterrupted)
	if isShell {
		effect.Command = r.Subject()
		addJob(&effect, effect.Command)
	}
	if !hasInput {
		return effect, nil
	}
	own, err := row.Own(r).Read(file)
	withCursor(own, func(call *cursor) {
		input := call.readBlock().input
		if isRequest {
			effect.Request = describeRequest(r.Source, input)
		} else {
			addInputEffect(&effect, r, input)
		}
	})
	return effect, err
}

var (
	jobStart   = plain.Pattern(`^(?:Command (?:running in background|was manually backgrounded|did not complete within)[^\n]*? ID: |Async agent launched[^\n]*\nagentId: )([\w-]+)`)
	jobEnd     = plain.Pattern(`<status>(?:completed|failed|killed|stopped)</status>`)
	newTask    = plain.Pattern(`^Task #(\w+) created`)
	listedTask = plain.Pattern(`(?m)^(#\w+) \[(?:pending|in_progress)\] (.*)`)
)

func addJob(effect *row.Effect, description string) {
	if started := jobStart().FindStringSubmatch(effect.Output); started != nil {
		effect.Job = started[1]
		effect.Open = description
	}
}

// toolInput has the arguments of all the effectTools.
type toolInput struct {
	Plan  string `json:"plan"`
	Todos []struct {
		Content string `json:"content"`
		Status  string `json:"status"`
	} `json:"todos"`
	Questions []struct {
		Options []struct {
			Label       string `json:"label"`
			Description string `json:"description"`
		} `json:"options"`
	} `json:"questions"`
	Subject     string `json:"subject"`
	Description string `json:"description"`
	Status      string `json:"status"`
	Todo        string `json:"taskId"`
	Job         string `json:"task_id"`
	Shell       string `json:"shell_id"`
	OldShell    string `json:"bash_id"`
}

func addInputEffect(effect *row.Effect, r *row.Row, raw []byte) {
	var input toolInput
	if json.Unmarshal(raw, &input, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) != nil {
		return // the client refuses such a call too
	}
	effect.Plan = input.Plan
	for _, question := range input.Questions {
		for _, option := range question.Options {
			effect.Choices = append(effect.Choices, option.Label+": "+option.Description)
		}
	}
	job := cmp.Or(input.Job, input.Shell, input.OldShell)
	switch r.Source {
	case "TodoWrite":
		var open []string
		for _, todo := range input.Todos {
			if todo.Status != "completed" {
				open = append(open, strings.ReplaceAll(todo.Content, "\n", " "))
			}
		}
		effect.Todo = "list"
		effect.Open = strings.Join(open, "\n")
	case "TaskCreate":
		if created := newTask().FindStringSubmatch(effect.Output); created != nil {
			effect.Todo = "#" + created[1]
			effect.Open = "#" + created[1] + " " + strings.ReplaceAll(input.Subject, "\n", " ")
		}
	case "TaskList":
		// It also shows what other agents have finished.
		effect.Todo = "list"
		effect.Open = openTasks(effect.Output)
	case "TaskUpdate":
		if input.Status == "completed" || input.Status == "deleted" {
			effect.Todo = "#" + input.Todo
		}
	case "Agent", "Task":
		addJob(effect, input.Description)
	case "TaskStop", "KillShell", "KillBash":
		if !effect.Stopped {
			effect.Job = job
		}
	case "TaskOutput", "BashOutput":
		if jobEnd().MatchString(effect.Output) {
			effect.Job = job
		}
	}
}

func openTasks(listing string) string {
	var open []string
	for _, task := range listedTask().FindAllStringSubmatch(listing, -1) {
		open = append(open, task[1]+" "+task[2])
	}
	return strings.Join(open, "\n")
}

// describeRequest writes "linear create_issue (team: Shop, title: Round the tax)". Long arguments are bodies, and are left out.
func describeRequest(tool string, input []byte) string {
	const longestArgument = 80
	var arguments []string
	withCursor(input, func(c *cursor) {
		for key := range c.Members() {
			name := string(key)
			if value := c.argument(); len(value) <= longestArgument {
				arguments = append(arguments, name+": "+value)
			}
		}
	})
	name := strings.Replace(strings.TrimPrefix(tool, "mcp__"), "__", " ", 1)
	return name + " (" + strings.Join(arguments, ", ") + ")"
}

// noticeEffect finds Esc, the end of a job, and the plan that the client submits after clearing the context.
func (c Client) noticeEffect(file io.ReaderAt, path string, r *row.Row) (effect row.Effect, err error) {
	if row.IsNotice(r) {
		return row.Effect{Stopped: strings.HasPrefix(r.Label, interruptOpening)}, nil
	}
	if r.Source != row.SourceReport && r.Source != row.SourcePlan {
		return effect, nil
	}
	body, err := c.Body(file, path, r)
	text := body.Text()
	if r.Source == row.SourcePlan {
		plan, _, _ := strings.Cut(text, planEnding)
		return row.Effect{Plan: strings.TrimSpace(strings.TrimPrefix(plan, planOpening))}, err
	}
	if _, rest, found := strings.Cut(text, "<task-id>"); found && jobEnd().MatchString(text) {
		effect.Job, _, _ = strings.Cut(rest, "</task-id>")
	}
	return effect, err
}

// planEnding starts the client's own words after such a plan.
const planEnding = "\n\nIf you need specific details from before exiting plan mode"
