package transcript

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The parts of the fixed overhead.
const (
	systemPromptPart Category = "system prompt"
	toolsPart        Category = "tools"
	memoryPart       Category = "CLAUDE.md"
	skillsPart       Category = "skills"
	clampPart        Category = "clamp's text"
	otherHooksPart   Category = "other hooks"
	unexplainedPart  Category = "not recorded"
)

// attachmentParts go by how the label of an attachment's row starts, which is with the attachment's type.
var attachmentParts = []struct {
	opening string
	part    Category
}{
	{opening: "instructions", part: memoryPart},
	{opening: "nested memory", part: memoryPart},
	{opening: "skill listing", part: skillsPart},
	{opening: "invoked skills", part: skillsPart},
	{opening: "deferred tools", part: toolsPart},
	{opening: "agent listing", part: toolsPart},
	{opening: "mcp instructions", part: toolsPart},
}

// SplitWeights is Weights with the fixed overhead apart, and split as far as the
// transcript allows. The overhead takes in the rows that the client or a hook adds
// to every context, such as CLAUDE.md. Together they add up as Weights does. It reads the start of the file.
func (x *Index) SplitWeights() (work, overhead []Weight) {
	work = x.Weights()
	take := func(category Category, most int) int {
		i := slices.IndexFunc(work, func(w Weight) bool { return w.Category == category })
		if i < 0 {
			return 0
		}
		taken := min(most, work[i].Tokens)
		work[i].Tokens -= taken
		return taken
	}
	sizes := map[Category]int{}
	for _, row := range x.Live() {
		if part := overheadPart(row); part != "" {
			sizes[part] += take(row.Category(), row.Tokens)
		}
	}
	systemPrompt, tools := recordedPrompt(x.Path)
	sizes[systemPromptPart] += take(Overhead, systemPrompt)
	sizes[toolsPart] += take(Overhead, tools)
	sizes[unexplainedPart] = take(Overhead, x.Context)

	for _, part := range []Category{systemPromptPart, toolsPart, memoryPart, skillsPart, clampPart, otherHooksPart, unexplainedPart} {
		if sizes[part] > 0 {
			overhead = append(overhead, Weight{Category: part, Tokens: sizes[part]})
		}
	}
	work = slices.DeleteFunc(work, func(w Weight) bool { return w.Tokens == 0 })
	slices.SortStableFunc(work, func(a, b Weight) int { return b.Tokens - a.Tokens })
	return work, overhead
}

// overheadPart is empty for a row that the work has brought.
func overheadPart(row *Row) Category {
	switch {
	case row.FromHook() && strings.HasPrefix(row.Label, "clamp"):
		return clampPart
	case row.FromHook():
		return otherHooksPart
	case row.Kind != Context || row.Source != sourceSystem:
		return ""
	}
	for _, known := range attachmentParts {
		if strings.HasPrefix(row.Label, known.opening) {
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

// recordedPrompt estimates the tokens in a session's first snapshots. Both are 0 if it has none.
func recordedPrompt(path string) (systemPrompt, tools int) {
	const start = 2 << 20
	file, err := os.Open(path)
	if err != nil {
		return 0, 0
	}
	defer file.Close()
	lines := bufio.NewScanner(io.LimitReader(file, start))
	lines.Buffer(nil, start)
	for tools == 0 && lines.Scan() {
		if !bytes.Contains(lines.Bytes(), []byte(`"prompt_snapshot"`)) {
			continue
		}
		var snapshot promptSnapshot
		err = json.Unmarshal(lines.Bytes(), &snapshot, jsontext.AllowInvalidUTF8(true))
		if err != nil || snapshot.Attachment.SystemPrompt == nil {
			continue
		}
		systemPrompt = Estimate(strings.Join(snapshot.Attachment.SystemPrompt, "\n"))
		for _, tool := range snapshot.Attachment.Tools {
			tools += Estimate(string(tool.Schema))
		}
	}
	return systemPrompt, tools
}
