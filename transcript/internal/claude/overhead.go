package claude

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// attachmentParts go by how the label of an attachment's row starts, which is with the attachment's type.
var attachmentParts = []struct {
	opening string
	part    row.Category
}{
	{opening: "instructions", part: row.MemoryPart},
	{opening: "nested memory", part: row.MemoryPart},
	{opening: "skill listing", part: row.SkillsPart},
	{opening: "invoked skills", part: row.SkillsPart},
	{opening: "deferred tools", part: row.ToolsPart},
	{opening: "agent listing", part: row.ToolsPart},
	{opening: "mcp instructions", part: row.ToolsPart},
}

// OverheadPart implements row.Extras.
func (Client) OverheadPart(r *row.Row) row.Category {
	for _, known := range attachmentParts {
		if strings.HasPrefix(r.Label, known.opening) {
			return known.part
		}
	}
	return ""
}

// promptSnapshot is the record in which newer clients keep the system prompt and the tools' definitions.
type promptSnapshot struct {
	Attachment struct {
		SystemPrompt []string `json:"systemPrompt"`
		Tools        []struct {
			Schema jsontext.Value `json:"schema"`
		} `json:"tools"`
	} `json:"attachment"`
}

// RecordedPrompt implements row.Extras. It goes by a session's first snapshots.
func (Client) RecordedPrompt(file *lines.File) (systemPrompt, tools int) {
	const start = 2 << 20
	for _, line := range lines.Forward(file, 0, min(file.Size, start)) {
		if !bytes.Contains(line, []byte(`"prompt_snapshot"`)) {
			continue
		}
		var snapshot promptSnapshot
		err := json.Unmarshal(line, &snapshot, jsontext.AllowInvalidUTF8(true))
		if err != nil || snapshot.Attachment.SystemPrompt == nil {
			continue
		}
		systemPrompt = row.Estimate(strings.Join(snapshot.Attachment.SystemPrompt, "\n"))
		for _, tool := range snapshot.Attachment.Tools {
			tools += row.Estimate(string(tool.Schema))
		}
		if tools > 0 {
			break
		}
	}
	return systemPrompt, tools
}
