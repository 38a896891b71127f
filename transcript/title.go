package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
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
	const farthest, longestRecord = 16 << 20, 4 << 10
	file, info, err := openRegular(f.Path)
	if err != nil {
		return ""
	}
	defer file.Close()
	var found head
	if info.Size() > farthest {
		found = readHead(file, info.Size())
	}
	from := max(0, info.Size()-farthest)
	var c cursor
	lines := bufio.NewScanner(io.NewSectionReader(file, from, info.Size()-from))
	for lines.Buffer(make([]byte, 64<<10), farthest); lines.Scan(); {
		if line := lines.Bytes(); len(line) < longestRecord && bytes.Contains(line, []byte(`Title"`)) {
			r, _ := c.decode(line, 0)
			found.note(&r)
		}
	}
	if found.title.rank < titleGenerated {
		return sideTitle(f.Path)
	}
	return cmp.Or(sideTitle(f.Path), found.title.text)
}

// sideTitle finds a custom title however far from the ends its record lies.
func sideTitle(path string) string {
	data, err := os.ReadFile(filepath.Join(strings.TrimSuffix(path, ".jsonl"), "custom-title.json"))
	if err != nil {
		return ""
	}
	return labelOf(newCursor(data).field("customTitle"))
}
