package transcript

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
)

// A title of a higher rank replaces one of a lower.
type title struct {
	text string
	rank int
}

const (
	titleFromCommand = iota + 1
	titleFromPrompt
	titleFromSummary
	titleGenerated
	titleCustom
)

// orRow takes the first prompt for a title, or until there is one, the first command.
func (t title) orRow(row *Row) title {
	switch {
	case row.opensTurn && t.rank < titleFromPrompt:
		return title{text: row.Label, rank: titleFromPrompt}
	case t.rank == 0 && row.Kind != Tool && row.Source != sourceFile && strings.HasPrefix(row.subject, "/") && row.subject != "/clear":
		return title{text: row.Label, rank: titleFromCommand}
	}
	return t
}

// GivenTitle searches the end of a transcript, much further than Glance reads,
// for a custom or generated title. Older clients write it only once.
func (f File) GivenTitle() string {
	const farthest = 16 << 20
	if custom := sideTitle(f.Path); custom != "" {
		return custom
	}
	file, info, err := openRegular(f.Path)
	if err != nil {
		return ""
	}
	defer file.Close()
	var found head
	if info.Size() > farthest {
		found = readHead(file, info.Size())
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	for from := max(0, info.Size()-farthest); from < info.Size(); {
		from, err = readLines(file, buffer, from, info.Size())
		if err != nil {
			break
		}
		found.noteTitles(*buffer)
	}
	if found.title.rank < titleGenerated {
		return ""
	}
	return found.title.text
}

// longestTitleRecord keeps long lines that only mention a title from being decoded.
const longestTitleRecord = 4 << 10

// titleMark ends the names of both kinds of given title.
const titleMark = `Title"`

// noteTitles reads the title records among some lines.
func (h *head) noteTitles(lines []byte) {
	for at := bytes.Index(lines, []byte(titleMark)); at >= 0; at = bytes.Index(lines, []byte(titleMark)) {
		start := bytes.LastIndexByte(lines[:at], '\n') + 1
		var line []byte
		line, lines, _ = bytes.Cut(lines[start:], []byte("\n"))
		if len(line) < longestTitleRecord {
			withCursor(nil, func(c *cursor) {
				r, _ := c.decode(line, 0)
				h.note(&r)
			})
		}
	}
}

var summaryMark = newNeedle(`"summary"`)

func mayGiveTitle(line []byte) bool {
	return len(line) < longestTitleRecord && (bytes.Contains(line, []byte(titleMark)) || summaryMark.isIn(line))
}

// sideTitle finds a custom title however far from the ends its record lies.
func sideTitle(path string) string {
	data, err := os.ReadFile(filepath.Join(strings.TrimSuffix(path, ".jsonl"), "custom-title.json"))
	if err != nil {
		return ""
	}
	return labelOf(newCursor(data).field("customTitle"))
}
