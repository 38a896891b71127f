package search

import (
	"bytes"
	"context"
	"iter"
	"slices"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// lineReader reads a file a chunk at a time, and makes rows of single lines with no index of the rest.
type lineReader struct {
	origin *row.Part
	client row.Client
	file   *lines.File
	chunk  []byte
	start  int64 // of the chunk in the file
}

func (l *lineReader) read(ctx context.Context, s segment, visit visitor) {
	client := clients.For(s.origin.Path)
	file, err := client.Open(s.origin.Path)
	if err != nil {
		return
	}
	defer file.Close()
	*l = lineReader{origin: s.origin, client: client, file: file, chunk: l.chunk}
	next := file.Start + s.from
	end := min(file.Start+s.to, file.Size)
	if s.from > 0 {
		next, err = lines.Next(file, next-1, end)
	}
	for err == nil && next < end && ctx.Err() == nil {
		l.start = next
		next, err = lines.Fill(file, &l.chunk, l.start, file.Size)
		offset := l.start
		for line := range bytes.Lines(l.chunk) {
			if err != nil || offset >= end {
				break
			}
			visit(line, offset)
			offset += int64(len(line))
		}
	}
}

// ReadAt reads the file, from the chunk where it can.
func (l *lineReader) ReadAt(into []byte, offset int64) (int, error) {
	if data := l.inChunk(offset, len(into)); data != nil {
		return copy(into, data), nil
	}
	return l.file.ReadAt(into, offset)
}

func (l *lineReader) inChunk(offset int64, length int) []byte {
	if offset < l.start || offset+int64(length) > l.start+int64(len(l.chunk)) {
		return nil
	}
	return l.chunk[offset-l.start:][:length]
}

// raw is the JSON at a span. It is empty if that cannot be read.
func (l *lineReader) raw(at lines.Span) []byte {
	data := l.inChunk(at.Offset, int(at.Length))
	if data == nil {
		data, _ = lines.ReadAt(l.file, nil, at.Offset, int64(at.Length))
	}
	return data
}

// farthestPartner is how far apart a call and its result are looked for.
const farthestPartner = 16 << 20

// linesAfter yields the lines from one in the chunk on, with their offsets. Each is valid only until the next.
func (l *lineReader) linesAfter(from int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		offset := from
		for line := range bytes.Lines(l.chunk[from-l.start:]) {
			if !yield(offset, line) {
				return
			}
			offset += int64(len(line))
		}
		for offset, line := range lines.Forward(l.file, offset, l.file.Size) {
			if offset > from+farthestPartner || !yield(offset, line) {
				return
			}
		}
	}
}

// mayBeResults yields the lines that could answer a call, without decoding any.
func (l *lineReader) mayBeResults(callID string, from int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		for offset, line := range l.linesAfter(from) {
			if l.client.MayAnswer(l.client.Outline(line), callID) && !yield(offset, line) {
				return
			}
		}
	}
}

// resultRecord finds the record that answers a call, without its rows. If there is none,
// or if wanted turns down its line, the record is empty.
func (l *lineReader) resultRecord(callID string, from int64, wanted func(line []byte) bool) row.Record {
	for offset, line := range l.mayBeResults(callID, from) {
		if offset != from && !wanted(line) {
			break
		}
		rec, _ := l.client.Decode(line, offset)
		if slices.ContainsFunc(rec.Results, func(result row.Result) bool { return result.CallID == callID }) {
			rec.Rows = nil
			return rec
		}
	}
	return row.Record{}
}

// callRecord finds the record that makes a call, with only the call's row. It is nil if there is none.
func (l *lineReader) callRecord(callID string, before int64) *row.Record {
	id := []byte(`"` + callID + `"`)
	for offset, line := range lines.Backward(l, max(0, before-farthestPartner), before) {
		if !bytes.Contains(line, id) {
			continue
		}
		if _, may := l.client.MayCall(l.client.Outline(line)); !may {
			continue
		}
		call, _ := l.client.Decode(line, offset)
		for _, r := range call.Rows {
			if r.Kind == row.Tool && r.ToolUseID == callID {
				return only(&call, r)
			}
		}
	}
	return nil
}

func (l *lineReader) indexOf(records ...*row.Record) *index.Index {
	return index.Of(l.origin.Path, records...)
}

// recordAt decodes a line, with the rows that an index would keep. A damaged line has none.
func (l *lineReader) recordAt(line []byte, offset int64) row.Record {
	own, _ := l.client.Decode(line, offset)
	if !slices.ContainsFunc(own.Rows, func(r *row.Row) bool { return row.DetailsOf(r).Response != nil }) {
		return own
	}
	// Only the call tells the user's answer from output that looks like one.
	var calls []*row.Record
	for _, result := range own.Results {
		if call := l.callRecord(result.CallID, offset); call != nil {
			calls = append(calls, call)
		}
	}
	index.CheckResponses(l.indexOf(calls...), &own)
	return own
}

// enqueued is the record that a message of the user's would have, if the change queues one.
func enqueued(change *row.QueueChange) *row.Record {
	if change == nil || change.Action != row.Enqueue {
		return nil
	}
	return change.Message.Record
}

// only is a record with just one of its rows.
func only(rec *row.Record, r *row.Row) *row.Record {
	single := *rec
	single.Rows = []*row.Row{r}
	return &single
}

func (l *lineReader) isSubagent(own *row.Record) bool {
	return own.Sidechain || l.origin.Path != l.origin.Session.Path
}
