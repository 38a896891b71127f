// Package kept reads the recaps that clamp keeps of sessions, as if they were transcripts.
// So all that lists, opens or searches a session goes on working once its client has deleted it.
package kept

import (
	"cmp"
	"io"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// Client reads what is kept of one client's sessions.
type Client struct {
	row.Plain
	Of row.Client
}

// record is what this package needs of a line. The first line describes the session, and each
// other is one entry of its recap. They are written by compactgen/internal/recap, and have more fields.
type record struct {
	Folder string `json:"folder"`
	Title  string `json:"title"`
	Branch string `json:"branch"`

	Row      string    `json:"row"` // the id; empty for an entry that shares a row with the one before
	RowKind  row.Kind  `json:"row_kind"`
	Source   string    `json:"source"`
	Text     string    `json:"text"`
	More     string    `json:"more"` // what else the row has, such as the commit that a command made
	Question string    `json:"question"`
	Failed   bool      `json:"failed"`
	Time     time.Time `json:"time"`
}

func decode(line []byte) (r record, err error) {
	return r, json.Unmarshal(line, &r, jsontext.AllowInvalidUTF8(true))
}

// Facts implements row.Client.
func (c Client) Facts() row.Facts { return c.Of.Facts() }

// Decode implements row.Client.
func (c Client) Decode(line []byte, offset int64) (row.Record, bool) {
	r, err := decode(line)
	if err != nil {
		return row.Record{Offset: offset}, false
	}
	rec := row.Record{Offset: offset, Known: true, Time: r.Time, Cwd: r.Folder, Branch: r.Branch}
	rec.Title = row.Title{Text: row.LabelOf(r.Title), Rank: row.TitleGenerated}
	if r.Row == "" {
		return rec, true
	}
	rec.UUID = r.Row
	rec.Role = row.ModelRole
	if r.RowKind == row.Prompt {
		rec.Role = row.UserRole
	}
	whole := lines.Span{Offset: offset, Length: int32(len(line))}
	added := rec.Add(0, row.Draft{
		Kind:      r.RowKind,
		Source:    cmp.Or(r.Source, c.Facts().Agent),
		Label:     row.LabelOf(r.Text),
		OpensTurn: r.RowKind == row.Prompt,
		Wording:   row.TypedWords,
		Own:       whole,
		Estimate:  int32(row.Estimate(r.Text)),
	})
	added.ID = r.Row // tags and old restores know the row by its first id
	if r.RowKind == row.Tool {
		row.SetResult(added, row.Result{At: whole, Failed: r.Failed})
	}
	return rec, true
}

// Body implements row.Client.
func (Client) Body(file io.ReaderAt, _ string, of *row.Row) (body row.Body, err error) {
	line, err := row.Own(of).Read(file)
	if err != nil {
		return body, err
	}
	r, err := decode(line)
	if err != nil {
		return body, row.ErrReload
	}
	if r.Question != "" {
		row.AddSection(&body, row.Caption, r.Question, "")
	}
	row.AddSection(&body, row.StyleFor(of), r.Text, "")
	if r.More != "" {
		row.StartResult(&body)
		row.AddSection(&body, row.Verbatim, r.More, "")
	}
	return body, nil
}

// Said implements row.Client.
func (Client) Said(own []byte, _ *row.Row) (words, question string, err error) {
	r, err := decode(own)
	return r.Text, r.Question, err
}

// MayCompact implements row.Shortcuts.
func (Client) MayCompact([]byte) bool { return false }

// Project implements row.Client.
func (Client) Project(path, cwd string) string { return cmp.Or(cwd, folderOf(path)) }

// folderOf reads the first line. It is "" for a file that cannot be read.
func folderOf(path string) string {
	file, err := lines.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	for _, line := range lines.Forward(file, 0, file.Size) {
		r, _ := decode(line)
		return r.Folder
	}
	return ""
}
