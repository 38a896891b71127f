package transcript

import (
	"strings"
)

// Category groups rows by the work that put them in the context.
type Category string

// The categories. Overhead is what no row accounts for, such as the system prompt.
const (
	Reads        Category = "file reads"
	Searches     Category = "search"
	Shell        Category = "shell"
	Edits        Category = "edits"
	Web          Category = "web"
	MCP          Category = "MCP"
	Subagents    Category = "subagents"
	OtherTools   Category = "other tools"
	Conversation Category = "conversation"
	Overhead     Category = "fixed overhead"
)

// Category is the row's category.
func (r *Row) Category() Category {
	if r.category != "" {
		return r.category
	}
	return categoryOf(r.Kind, r.Source) // the row was not read from a file
}

func categoryOf(kind Kind, source string) Category {
	switch source {
	case "Read", "NotebookRead", sourceFile:
		return Reads
	case "Grep", "Glob", "LS", "LSP":
		return Searches
	case "Bash", "BashOutput", "KillShell", "KillBash", "PowerShell", sourceShell:
		return Shell
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		return Edits
	case "WebFetch", "WebSearch", "web_search", "web_fetch":
		return Web
	case "Agent", "Task", "TaskOutput", sourceReport:
		return Subagents
	}
	switch {
	case kind != Tool:
		return Conversation
	case strings.HasPrefix(source, "mcp__"):
		return MCP
	}
	return OtherTools
}
