package transcript

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/plain"
)

// Patch is the change that an edit made to its file, as the hunks of a unified
// diff. It is empty if the client recorded none. Like Body, it can read a copy of a row.
func (x *Index) Patch(row *Row) string {
	if row.Category() != Edits || row.Failed || !row.Answered() {
		return ""
	}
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
	err := json.Unmarshal(lineAround(x.Path, row.result.offset), &result, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return ""
	}
	var lines []string
	for _, hunk := range result.Display.Hunks {
		lines = append(lines, fmt.Sprintf("@@ -%d,%d +%d,%d @@", hunk.OldStart, hunk.OldLines, hunk.NewStart, hunk.NewLines))
		for _, line := range hunk.Lines {
			lines = append(lines, strings.TrimSuffix(line, "\r"))
		}
	}
	return plain.Text(strings.Join(lines, "\n"))
}

// lineAround is the line of a file that holds an offset near its start. It is cut short or empty if it is very long.
func lineAround(path string, offset int64) []byte {
	const before = 4 << 10
	const longest = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	at := max(0, offset-before)
	lines := bufio.NewReaderSize(io.NewSectionReader(file, at, longest), 8*before)
	for {
		line, err := lines.ReadBytes('\n')
		at += int64(len(line))
		if at > offset || err != nil {
			return line
		}
	}
}
