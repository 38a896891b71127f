package claude

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// Patch implements row.Extras.
func (Client) Patch(file *lines.File, r *row.Row) string {
	var result struct {
		Display struct {
			Hunks []struct {
				OldStart int      `json:"oldStart"`
				OldLines int      `json:"oldLines"`
				NewStart int      `json:"newStart"`
				NewLines int      `json:"newLines"`
				Lines    []string `json:"lines"`
			} `json:"structuredPatch"`
		} `json:"toolUseResult"`
	}
	err := json.Unmarshal(lineAround(file, row.DetailsOf(r).Result.Offset), &result, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return ""
	}
	var patch []string
	for _, hunk := range result.Display.Hunks {
		patch = append(patch, fmt.Sprintf("@@ -%d,%d +%d,%d @@", hunk.OldStart, hunk.OldLines, hunk.NewStart, hunk.NewLines))
		for _, line := range hunk.Lines {
			patch = append(patch, strings.TrimSuffix(line, "\r"))
		}
	}
	return strings.Join(patch, "\n")
}

// lineAround is the line of a file that holds an offset near its start. It is cut short or empty if it is very long.
func lineAround(file *lines.File, offset int64) []byte {
	const before, longest = 4 << 10, 1 << 20
	for start, line := range lines.Forward(file, max(0, offset-before), min(file.Size, offset+longest)) {
		if start+int64(len(line)) > offset {
			return bytes.Clone(line)
		}
	}
	return nil
}
