package index

import (
	"cmp"
	"io"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// Body reads a row's text. It touches nothing but the row and the file, so a
// copy of a row can be read while the index is updated.
func (x *Index) Body(r *row.Row) (row.Body, error) { return BodyFrom(x, x.reader(), r) }

// reader is also right for an index that a program has made itself, with only a path.
func (x *Index) reader() io.ReaderAt {
	if x.recent == nil {
		return newIndex(x.Path).recent
	}
	return x.recent
}

// BodyFrom is Body for a caller that has the file open.
func BodyFrom(x *Index, file io.ReaderAt, r *row.Row) (body row.Body, err error) {
	said := row.DetailsOf(r).Response
	if said == nil {
		return ClientOf(x).Body(file, x.Path, r)
	}
	if !said.Rejects {
		row.AddSection(&body, row.Caption, said.Question, "")
	}
	row.AddSection(&body, row.Markdown, said.Words, "")
	return body, nil
}

// ClientOf is the client that wrote the index's file.
func ClientOf(x *Index) row.Client {
	if x.client == nil {
		return clients.For(x.Path)
	}
	return x.client
}

// Said returns the words that the user wrote in a row, whole and without the
// client's wrappers, or "" if there are none. Question is what they respond to,
// if anything: a question, a rejected call such as "Bash rm x", or a command
// such as "/review". Like Body, it can read a copy of a row during an update.
func (x *Index) Said(r *row.Row) (words, question string, err error) {
	return SaidFrom(x, x.reader(), r)
}

// SaidFrom is Said for a caller that has the file open.
func SaidFrom(x *Index, file io.ReaderAt, r *row.Row) (words, question string, err error) {
	switch response := row.DetailsOf(r).Response; {
	case !r.FromUser(), row.Own(r).Length == 0:
		return "", "", nil
	case response != nil:
		return response.Words, response.Question, nil
	case row.WordingOf(r) == row.WordsInLabel:
		return r.Label, "", nil
	}
	own, err := row.Own(r).Read(file)
	if err != nil {
		return "", "", err
	}
	words, question, err = ClientOf(x).Said(own, r)
	if err != nil {
		return "", "", row.ErrReload
	}
	return plain.Text(words), plain.Line(question), nil
}

// Patch is the change that an edit made to its file, as the hunks of a unified
// diff. It is empty if the client recorded none. Like Body, it can read a copy of a row.
func (x *Index) Patch(r *row.Row) string {
	if r.Category() != row.Edits || r.Failed || !r.Answered() {
		return ""
	}
	file, err := ClientOf(x).Open(x.Path)
	if err != nil {
		return ""
	}
	defer file.Close()
	return plain.Text(ClientOf(x).Patch(file, r))
}

// CallAt reads the tool call at a row's offset with its result, from a bounded
// part of the file and with no index. It reports false if it finds no result.
func CallAt(path string, offset int64, toolUseID string) (row.Body, bool) {
	const before, after = 1 << 20, 16 << 20
	x := newIndex(path)
	EachRecord(path, max(0, offset-before), offset+after, func(rec *row.Record) { x.addRows(rec) })
	r := x.callRow(toolUseID)
	if r == nil || !r.Answered() {
		return row.Body{}, false
	}
	body, err := x.Body(r)
	return body, err == nil
}

// Of makes an index of only a few records of a file, which joins calls with their results.
func Of(path string, records ...*row.Record) *Index {
	x := newIndex(path)
	for _, rec := range records {
		x.Cwd = cmp.Or(x.Cwd, rec.Cwd)
		x.addRows(rec)
	}
	return x
}

// CheckResponses leaves a record only those of the user's answers that belong to a call in the index.
func CheckResponses(x *Index, rec *row.Record) { x.checkResponses(rec) }
