// Package lines reads the lines of a file, forward and backward, and finds bytes in them.
// It knows no format.
package lines

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"sync"
)

const (
	// MaxLine is eight times the longest line reported. A longer one counts as damaged.
	MaxLine = 128 << 20
	// ChunkSize is how much is read at once.
	ChunkSize = 512 << 10
	// LongestHead is how far into a file its first records are looked for.
	LongestHead = 1 << 20
)

// ByteOrderMark starts a file that some editors have saved.
var ByteOrderMark = []byte("\ufeff")

// Span locates a value in a File.
type Span struct {
	Offset int64
	Length int32
}

// Read returns the bytes at the span.
func (s Span) Read(file io.ReaderAt) ([]byte, error) {
	return ReadAt(file, nil, s.Offset, int64(s.Length))
}

// File is a transcript as one run of lines, to which all offsets refer. Usually that is a file on disk.
// A client may also unpack one, or put the lines that it inherits from other files in front.
type File struct {
	io.ReaderAt
	io.Closer
	Path  string
	Size  int64
	Start int64       // where its own lines start, after those that it inherits
	Info  fs.FileInfo // of the file on disk
}

// ErrIrregular is the error for what would block or never end, such as a pipe or a device.
var ErrIrregular = errors.New("it is not a regular file")

// Open opens a regular file as it is.
func Open(path string) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a transcript: %w", path, ErrIrregular)
	}
	file, err := openShared(path)
	if err != nil {
		return nil, err
	}
	return &File{ReaderAt: file, Closer: file, Path: path, Size: info.Size(), Info: info}, nil
}

// firstRead is small, because most readers want only the nearest few lines.
const firstRead = 16 << 10

// buffers spare allocations to a picker, which reads the ends of thousands of files.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

func release(buffer *[]byte) {
	if cap(*buffer) <= 4*ChunkSize {
		buffers.Put(buffer)
	}
}

// Forward yields the lines in [from, to), with their offsets. Each is valid only until the next.
func Forward(file io.ReaderAt, from, to int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		buffer := buffers.Get().(*[]byte)
		defer release(buffer)
		for length, offset := int64(firstRead), from; offset < to; length = min(4*length, ChunkSize) {
			end, err := fill(file, buffer, offset, to, length)
			if err != nil {
				return
			}
			for line := range bytes.Lines(*buffer) {
				if !yield(offset, line) {
					return
				}
				offset += int64(len(line))
			}
			offset = end
		}
	}
}

// Backward is Forward from the last line to the first.
func Backward(file io.ReaderAt, from, to int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		buffer := buffers.Get().(*[]byte)
		defer release(buffer)
		var lines [][]byte
		for length, end := int64(2*firstRead), to; end > from && length <= 2*MaxLine; {
			start := max(from, end-length)
			var err error
			*buffer, err = ReadAt(file, *buffer, start, end-start)
			if err != nil {
				return
			}
			lines = slices.AppendSeq(lines[:0], bytes.Lines(*buffer))
			whole := lines
			if start > from {
				whole = lines[1:] // the first may be only the end of a line
			}
			if len(whole) == 0 || length < ChunkSize {
				length *= 2
			}
			for _, line := range slices.Backward(whole) {
				end -= int64(len(line))
				if !yield(end, line) {
					return
				}
			}
		}
	}
}

// Fill puts into buffer a chunk of the whole lines that start at from, and returns
// where they end. It passes over a line longer than maxLine, leaving buffer empty.
func Fill(file io.ReaderAt, buffer *[]byte, from, to int64) (int64, error) {
	return fill(file, buffer, from, to, ChunkSize)
}

func fill(file io.ReaderAt, buffer *[]byte, from, to, length int64) (int64, error) {
	data, err := ReadAt(file, *buffer, from, min(length, to-from))
	if err != nil {
		return 0, err
	}
	end := from + int64(len(data))
	if last := bytes.LastIndexByte(data, '\n'); last >= 0 {
		data = data[:last+1]
		end = from + int64(last+1)
	} else if end < to {
		end, err = Next(file, end, to)
		if err != nil || end-from > MaxLine {
			data = data[:0]
		} else {
			data, err = ReadAt(file, data, from, end-from)
		}
	}
	*buffer = data
	return end, err
}

// Next returns the start of the first line that begins after from, or to.
func Next(file io.ReaderAt, from, to int64) (int64, error) {
	var data []byte
	for ; from < to; from += int64(len(data)) {
		var err error
		data, err = ReadAt(file, data, from, min(64<<10, to-from))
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

// ReadAt reads exactly length bytes, into buffer if it is large enough.
func ReadAt(file io.ReaderAt, buffer []byte, offset, length int64) ([]byte, error) {
	buffer = slices.Grow(buffer[:0], int(length))[:length]
	if length == 0 {
		return buffer, nil
	}
	n, err := file.ReadAt(buffer, offset)
	switch {
	case n == len(buffer):
		return buffer, nil
	case errors.Is(err, io.EOF):
		return nil, errShrunk
	}
	return nil, err
}
