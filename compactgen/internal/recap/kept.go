package recap

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript"
)

// Heading is the first line of a recap that is kept on disk.
type Heading struct {
	Folder string `json:"folder"`
	Title  string `json:"title,omitempty"`
	Branch string `json:"branch,omitempty"`
}

// keptHeading adds what the journal says of itself.
type keptHeading struct {
	Heading
	Root      string `json:"root,omitempty"`
	Forgotten int    `json:"forgotten,omitzero"`
	Replies   bool   `json:"has_replies,omitzero"`
}

// keptEntry is each further line. Package transcript reads it as a row, which
// the fields before Entry describe. Only the first entry of a row has them.
type keptEntry struct {
	Row     string          `json:"row,omitempty"`
	RowKind transcript.Kind `json:"row_kind,omitempty"`
	Source  string          `json:"source,omitempty"`
	More    string          `json:"more,omitempty"`
	Failed  bool            `json:"failed,omitzero"`
	Entry
}

// keptRows is how the kinds that are worth finding again show as rows.
var keptRows = map[Kind]keptEntry{
	Message: {RowKind: transcript.Prompt, Source: "You"},
	Reply:   {RowKind: transcript.Reply},
	Plan:    {RowKind: transcript.Tool, Source: "ExitPlanMode"},
	Edit:    {RowKind: transcript.Tool, Source: "Edit"},
	Command: {RowKind: transcript.Tool, Source: "Bash"},
	Commit:  {RowKind: transcript.Tool, Source: "Bash"},
	Call:    {RowKind: transcript.Tool, Source: "Tool"},
}

// IsInherited reports whether the entry comes from another session.
func (e Entry) IsInherited() bool { return e.Offset == inherited }

// Kept is the journal as the file that outlasts its transcript.
func (j Journal) Kept(heading Heading) ([]byte, error) {
	lines := make([]keptEntry, len(j.Entries))
	rows := map[string]*keptEntry{}
	for i, entry := range j.Entries {
		line, isRow := keptRows[entry.Kind]
		switch first := rows[entry.ID]; {
		case !isRow, entry.IsInherited(): // it is found in its own session
			line = keptEntry{}
		case first != nil:
			first.More = strings.TrimSpace(first.More + "\n" + entry.Text)
			line = keptEntry{}
		default:
			line.Row = entry.ID
			line.Failed = entry.Outcome == Failed || entry.Outcome == Refused
			rows[entry.ID] = &lines[i]
		}
		line.Entry = entry
		lines[i] = line
	}
	var file bytes.Buffer
	encoder := jsontext.NewEncoder(&file, jsontext.AllowInvalidUTF8(true))
	err := json.MarshalEncode(encoder, keptHeading{Heading: heading, Root: j.Root, Forgotten: j.Forgotten, Replies: j.Replies})
	for _, line := range lines {
		err = errors.Join(err, json.MarshalEncode(encoder, line))
	}
	return file.Bytes(), err
}

// ReadKept reads what Kept has written. It passes over a damaged line, as the reader of a transcript does.
func ReadKept(path string) (Heading, Journal, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Heading{}, Journal{}, err
	}
	first, rest, _ := bytes.Cut(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\n"))
	var head keptHeading
	if err := json.Unmarshal(first, &head, jsontext.AllowInvalidUTF8(true)); err != nil {
		return Heading{}, Journal{}, fmt.Errorf("%s is not a recap that clamp has kept: %w", path, err)
	}
	j := Journal{To: int64(len(data)), Root: head.Root, Branch: head.Branch, Forgotten: head.Forgotten, Replies: head.Replies}
	for line := range bytes.Lines(rest) {
		var kept keptEntry
		if json.Unmarshal(line, &kept, jsontext.AllowInvalidUTF8(true)) == nil {
			j.Entries = append(j.Entries, kept.Entry)
		}
	}
	return head.Heading, j, nil
}

// readKept is Read for a session whose transcript is gone.
func (j *Journal) readKept(path string) error {
	_, kept, err := ReadKept(path)
	if err == nil {
		*j = kept
	}
	return err
}
