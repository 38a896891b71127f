package transcript

import (
	"bytes"
	"context"
	"iter"
	"os"
	"slices"
)

// lineReader reads a file a chunk at a time, and makes rows of single lines with no index of the rest.
type lineReader struct {
	origin *origin
	file   *os.File
	size   int64
	chunk  []byte
	start  int64 // of the chunk in the file
	cursor cursor
	wider  []byte
}

func (r *lineReader) read(ctx context.Context, s segment, visit func(line []byte, offset int64)) {
	file, info, err := openRegular(s.origin.Path)
	if err != nil {
		return
	}
	defer file.Close()
	r.origin = s.origin
	r.file = file
	r.size = info.Size()
	next := s.from
	if next > 0 {
		next, err = nextLine(file, next-1, min(s.to, r.size))
	}
	for err == nil && next < min(s.to, r.size) && ctx.Err() == nil {
		r.start = next
		next, err = readLines(file, &r.chunk, r.start, r.size)
		offset := r.start
		for line := range bytes.Lines(r.chunk) {
			if err != nil || offset >= s.to {
				break
			}
			visit(line, offset)
			offset += int64(len(line))
		}
	}
}

// ReadAt reads the file, from the chunk where it can.
func (r *lineReader) ReadAt(into []byte, offset int64) (int, error) {
	if data := r.inChunk(offset, len(into)); data != nil {
		return copy(into, data), nil
	}
	return r.file.ReadAt(into, offset)
}

func (r *lineReader) inChunk(offset int64, length int) []byte {
	if offset < r.start || offset+int64(length) > r.start+int64(len(r.chunk)) {
		return nil
	}
	return r.chunk[offset-r.start:][:length]
}

// raw is the JSON at a span. It is empty if that cannot be read.
func (r *lineReader) raw(at span) []byte {
	data := r.inChunk(at.offset, int(at.length))
	if data == nil {
		data, _ = readAt(r.file, nil, at.offset, int64(at.length))
	}
	return data
}

// farthestPartner is how far apart a call and its result are looked for.
const farthestPartner = 16 << 20

// linesAfter yields the lines that start at or after from, with their offsets. Each is valid only until the next.
func (r *lineReader) linesAfter(from int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		end := r.start + int64(len(r.chunk))
		data := r.chunk[from-r.start:]
		for offset := from; ; {
			for line := range bytes.Lines(data) {
				if !yield(offset, line) {
					return
				}
				offset += int64(len(line))
			}
			if end >= min(r.size, from+farthestPartner) {
				return
			}
			offset = end
			var err error
			end, err = readLines(r.file, &r.wider, offset, r.size)
			if err != nil {
				return
			}
			data = r.wider
		}
	}
}

// linesBefore is linesAfter for the lines that end at or before to, the nearest first.
func (r *lineReader) linesBefore(to int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		start := r.start
		data := r.chunk[:to-start]
		for length := int64(32 << 10); ; length *= 4 {
			for len(data) > 0 {
				at := bytes.LastIndexByte(data[:len(data)-1], '\n') + 1
				if at == 0 && start > 0 && start != r.start {
					break // it may be only the end of a line
				}
				if !yield(start+int64(at), data[at:]) {
					return
				}
				data = data[:at]
			}
			end := start + int64(len(data))
			if end == 0 || length > 2*farthestPartner {
				return
			}
			start = max(0, end-length)
			var err error
			r.wider, err = readAt(r.file, r.wider, start, end-start)
			if err != nil {
				return
			}
			data = r.wider
		}
	}
}

// resultLine finds the line that answers a call, without decoding any.
func (r *lineReader) resultLine(callID string, from int64) (line []byte, offset int64) {
	id := []byte(`"` + callID + `"`)
	for offset, line := range r.linesAfter(from) {
		rest := layoutOf(line).shown
		for at := resultMark.index(rest); at >= 0; at = resultMark.index(rest) {
			rest = bytes.TrimLeft(rest[at+len(resultMark.want):], ": \t")
			if bytes.HasPrefix(rest, id) {
				return line, offset
			}
		}
	}
	return nil, 0
}

// callRecord finds the record that makes a call, and the call's row in it.
func (r *lineReader) callRecord(callID string, before int64) (record, *Row) {
	id := []byte(`"` + callID + `"`)
	for offset, line := range r.linesBefore(before) {
		if !bytes.Contains(line, id) || !callMark.isIn(line) {
			continue
		}
		call, _ := r.cursor.decode(line, offset)
		for _, row := range call.rows {
			if row.Kind == Tool && row.ToolUseID == callID {
				return call, row
			}
		}
	}
	return record{}, nil
}

var resultMark = newNeedle(`"tool_use_id"`)

// callMark ends the type of each kind of tool call.
var callMark = newNeedle(`tool_use"`)

// indexOf makes an index of only a few records, which joins calls with their results.
func (r *lineReader) indexOf(records ...*record) *Index {
	x := newIndex(r.origin.Path)
	x.Cwd = records[0].cwd
	for _, one := range records {
		x.addRows(one)
	}
	return x
}

// recordAt decodes a line, with the rows that an index would keep. A damaged line has none.
func (r *lineReader) recordAt(line []byte, offset int64) record {
	own, _ := r.cursor.decode(line, offset)
	if !slices.ContainsFunc(own.rows, func(row *Row) bool { return row.response != nil }) {
		return own
	}
	// Only the call tells the user's answer from output that looks like one.
	calls := newIndex(r.origin.Path)
	for _, result := range own.results {
		if call, row := r.callRecord(result.callID, offset); row != nil {
			calls.addRows(only(&call, row))
		}
	}
	calls.checkResponses(&own)
	return own
}

// enqueued is the record that a message of the user's would have, if the operation queues one.
func enqueued(operation *queueOperation) *record {
	if operation == nil || operation.name != "enqueue" {
		return nil
	}
	return operation.message.record
}

// only is a record with just one of its rows.
func only(r *record, row *Row) *record {
	single := *r
	single.rows = []*Row{row}
	return &single
}

func (r *lineReader) isSubagent(own *record) bool {
	return own.sidechain || r.origin.Path != r.origin.session.Path
}
