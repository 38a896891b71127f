package transcript

import (
	"path/filepath"
	"regexp"
	"strings"
)

const sideFileMark = "<persisted-output>"

var sideFileName = regexp.MustCompile(`(?m)saved to: .*[/\\]tool-results[/\\]([\w.-]+)\s*$`)

// readSideFile takes only the file's name from the preview. The folder may have
// moved, and transcript text must not choose what clamp opens.
func (x *Index) readSideFile(preview string) string {
	name := sideFileName.FindStringSubmatch(preview)
	if name == nil {
		return ""
	}
	dir := strings.TrimSuffix(x.Path, ".jsonl")
	if parent := filepath.Dir(x.Path); filepath.Base(parent) == "subagents" {
		dir = filepath.Dir(parent)
	}
	file, info, err := openRegular(filepath.Join(dir, "tool-results", name[1]))
	if err != nil {
		return ""
	}
	defer file.Close()
	if info.Size() > maxLine {
		return ""
	}
	text, _ := readAt(file, nil, 0, info.Size()) // on failure the preview stands
	return string(text)
}
