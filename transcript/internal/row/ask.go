package row

import "strings"

// These methods say what a row is, so that no caller need compare its source or label.
// They go by exported fields alone, and so hold for a row that is rebuilt from a stored tag.

// IsNotice reports whether the client added the row by itself, as a reminder, a listing or an error.
func IsNotice(r *Row) bool { return r.Kind == Context && r.Source == SourceSystem }

// IsCommand reports whether the row is a slash command that the user ran, and not its output.
func (r *Row) IsCommand() bool { return r.Source == SourceCommand && strings.HasPrefix(r.Label, "/") }

// IsBlank reports whether the row is thinking that the client has left out of the file.
func (r *Row) IsBlank() bool { return r.Kind == Thinking && r.Label == NotRecorded }

// IsQuestion reports whether the row is a call that asks the user something.
func (r *Row) IsQuestion() bool { return r.Kind == Tool && strings.HasSuffix(r.Source, ToolQuestion) }

// IsPlan reports whether the row is a call that puts a plan to the user.
func (r *Row) IsPlan() bool { return r.Kind == Tool && r.Source == ToolPlan }

// IsTodoList reports whether the row is a call that sets the model's list of to-dos.
func (r *Row) IsTodoList() bool { return r.Kind == Tool && r.Source == ToolTodos }

// IsSubmittedPlan reports whether the row is an approved plan that the client has sent in place of a prompt.
func (r *Row) IsSubmittedPlan() bool { return r.Kind == Context && r.Source == SourcePlan }

// The sources of those calls, in any client.
const (
	ToolQuestion = "AskUserQuestion"
	ToolTodos    = "TodoWrite"
	ToolPlan     = "ExitPlanMode"
)
