package transcript

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// maxLine is eight times the longest line reported. A longer one counts as damaged.
	maxLine    = 128 << 20
	chunkSize  = 512 << 10
	maxWorkers = 8
)

// batch is a run of whole lines, decoded.
type batch struct {
	lines      []byte
	records    []record
	damaged    int
	end        int64 // where the next read starts
	unfinished bool  // a last line, with no line end, that is not yet a whole record
	err        error
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// scan decodes the lines in [from, to) on several cores, and hands them to take in order.
// A batch is valid only until take returns.
func scan(file io.ReaderAt, from, to int64, take func(*batch)) error {
	return scanWhile(file, from, to, func(b *batch) bool {
		take(b)
		return true
	})
}

// scanWhile is a scan that ends once take returns false.
func scanWhile(file io.ReaderAt, from, to int64, take func(*batch) bool) error {
	var stopped atomic.Bool
	queue := make(chan chan *batch, min(runtime.GOMAXPROCS(0), maxWorkers))
	go func() {
		defer close(queue)
		for from < to && !stopped.Load() {
			decoded := make(chan *batch, 1)
			queue <- decoded
			b := batches.Get().(*batch)
			*b = batch{lines: b.lines, records: b.records[:0], end: from}
			switch from, b.err = readLines(file, &b.lines, from, to); {
			case b.err != nil:
				decoded <- b
				return
			case len(b.lines) == 0:
				b.damaged = 1
				b.end = from
				decoded <- b
			default:
				go func() { decoded <- b.decode() }()
			}
		}
	}()
	var err error
	for decoded := range queue {
		b := <-decoded
		err = b.err
		if err == nil && !stopped.Load() {
			stopped.Store(!take(b))
		}
		clear(b.records)
		if cap(b.lines) <= 4*chunkSize {
			batches.Put(b)
		}
	}
	return err
}

// eachRecord visits what can be read of the records in [from, to) of a file.
func eachRecord(path string, from, to int64, visit func(*record)) {
	file, info, err := openRegular(path)
	if err != nil {
		return
	}
	defer file.Close()
	_ = scan(file, from, min(info.Size(), to), func(b *batch) {
		for i := range b.records {
			visit(&b.records[i])
		}
	})
}

// linesBackward yields a file's lines from the last to the one at from. Each is valid only until the next.
func linesBackward(path string, from int64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		file, info, err := openRegular(path)
		if err != nil {
			return
		}
		defer file.Close()
		var data []byte
		for end, length := info.Size(), int64(32<<10); end > from && length <= maxLine; {
			start := max(from, end-length)
			data, err = readAt(file, data, start, end-start)
			if err != nil {
				return
			}
			lines := slices.Collect(bytes.Lines(data))
			if start > from {
				lines = lines[1:] // it may be only the end of one
			}
			if len(lines) == 0 {
				length *= 4
			}
			for _, line := range slices.Backward(lines) {
				end -= int64(len(line))
				if !yield(line) {
					return
				}
			}
		}
	}
}

// readLines fills buffer with the whole lines that start at from, and returns
// where they end. It passes over a line longer than maxLine, leaving buffer empty.
func readLines(file io.ReaderAt, buffer *[]byte, from, to int64) (int64, error) {
	data, err := readAt(file, *buffer, from, min(chunkSize, to-from))
	if err != nil {
		return 0, err
	}
	end := from + int64(len(data))
	if last := bytes.LastIndexByte(data, '\n'); last >= 0 {
		data = data[:last+1]
		end = from + int64(last+1)
	} else if end < to {
		end, err = nextLine(file, end, to)
		if err != nil || end-from > maxLine {
			data = data[:0]
		} else {
			data, err = readAt(file, data, from, end-from)
		}
	}
	*buffer = data
	return end, err
}

// nextLine returns the start of the first line that begins after from, or to.
func nextLine(file io.ReaderAt, from, to int64) (int64, error) {
	var data []byte
	for ; from < to; from += int64(len(data)) {
		var err error
		data, err = readAt(file, data, from, min(64<<10, to-from))
		if err != nil {
			return 0, err
		}
		if i := bytes.IndexByte(data, '\n'); i >= 0 {
			return from + int64(i) + 1, nil
		}
	}
	return to, nil
}

var errShrunk = errors.New("the transcript got shorter while it was being read")

// readAt reads exactly length bytes, into buffer if it is large enough.
func readAt(file io.ReaderAt, buffer []byte, offset, length int64) ([]byte, error) {
	buffer = slices.Grow(buffer[:0], int(length))[:length]
	n, err := file.ReadAt(buffer, offset)
	switch {
	case n == len(buffer):
		return buffer, nil
	case errors.Is(err, io.EOF):
		return nil, errShrunk
	}
	return nil, err
}

// decode reads the batch's lines, which start at its end, and moves that past them.
func (b *batch) decode() *batch {
	c := cursors.Get().(*cursor)
	defer c.release()
	for line := range bytes.Lines(b.lines) {
		if len(bytes.TrimSpace(bytes.TrimPrefix(line, byteOrderMark))) > 0 {
			switch r, ok := c.decode(line, b.end); {
			case ok:
				b.records = append(b.records, r)
			case line[len(line)-1] != '\n':
				b.unfinished = true
				return b
			default:
				b.damaged++
			}
		}
		b.end += int64(len(line))
	}
	return b
}
