package row

import (
	"slices"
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

// Categories are those that a row can have.
var Categories = [...]Category{Reads, Searches, Shell, Edits, Web, MCP, Subagents, OtherTools, Conversation}

// Category is the row's category.
func (r *Row) Category() Category {
	if r.category > 0 {
		return Categories[r.category-1]
	}
	return categoryOf(r.Kind, r.Source) // the row was not read from a file
}

func (r *Row) setCategory() {
	r.category = uint8(slices.Index(Categories[:], categoryOf(r.Kind, r.Source)) + 1)
}

// categoryOf goes by the source, which is all that a stored tag keeps. These names are
// therefore clamp's own vocabulary: a client gives its tools the nearest of them.
func categoryOf(kind Kind, source string) Category {
	switch source {
	case "Read", "NotebookRead", SourceFile:
		return Reads
	case "Grep", "Glob", "LS", "LSP":
		return Searches
	case "Bash", "BashOutput", "KillShell", "KillBash", "PowerShell", SourceShell:
		return Shell
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		return Edits
	case "WebFetch", "WebSearch", "web_search", "web_fetch":
		return Web
	case "Agent", "Task", "TaskOutput", SourceReport:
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
