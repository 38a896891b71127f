package index

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

const (
	tailSize      = 1 << 20
	largestUpdate = 4 << 20
	sealSize      = 256

	// maxRows bounds the memory of an index. The longest real sessions have some tens of thousands.
	maxRows = 1_200_000
	// manyRecords are enough to tell how large an index will get.
	manyRecords = 50_000
)

// fileState is how far the file has been read, and how to know it again.
type fileState struct {
	info       fs.FileInfo
	began      time.Time // of the first reading
	next       int64
	seal       []byte // the bytes before next; they differ once the file is rewritten
	unfinished bool
}

// Open indexes a whole transcript. Progress, if not nil, is told the share read.
func Open(path string, progress func(share float64)) (*Index, error) {
	return open(path, func(int64) int64 { return 0 }, progress)
}

// OpenTail indexes only the end of a transcript, in the same time whatever its size.
func OpenTail(path string) (*Index, error) {
	return open(path, func(size int64) int64 { return size - tailSize }, nil)
}

// Absent is the index of a transcript that is not there. It cannot be updated.
func Absent(path, cwd string) *Index {
	x := newIndex(path)
	x.Cwd = cwd
	return x
}

func newIndex(path string) *Index {
	client := clients.For(path)
	recent := &lines.Recent{Open: func() (*lines.File, error) { return client.Open(path) }}
	return &Index{Path: path, Subagent: client.IsSubagent(path), client: client, recent: recent, rowLimit: maxRows}
}

func open(path string, start func(size int64) int64, progress func(float64)) (*Index, error) {
	x := newIndex(path)
	file, err := x.client.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if from := start(file.Size); from > 0 {
		x.Partial = true
		x.Cwd = readHead(x.client, file).cwd
		x.file.next, err = lines.Next(file, from-1, file.Size)
		if err != nil {
			return nil, err
		}
	}
	if err := x.read(file, progress); err != nil {
		return nil, err
	}
	if !x.recognised && !x.Partial {
		return x, diagnose(x.client, file)
	}
	return x, nil
}

// diagnose says why a file with no known record is no transcript. One that is
// empty, or in the middle of its first line, may yet become one.
func diagnose(client row.Client, file *lines.File) error {
	start, err := lines.ReadAt(file, nil, 0, min(file.Size, 64<<10))
	if err != nil {
		return err
	}
	text := bytes.TrimSpace(start)
	reason := "it has no conversation records (one JSON object a line)"
	switch {
	case len(text) == 0, bytes.HasPrefix(start, []byte(`{"`)) && !bytes.ContainsAny(start, "\r\n") && !bytes.HasSuffix(text, []byte("}")):
		return nil
	case bytes.Contains(start[:min(len(start), 8)], []byte("{\x00")), bytes.HasPrefix(start, []byte("\xfe\xff")):
		reason = "it is saved as UTF-16; save it as UTF-8"
	case bytes.Contains(start, []byte("}\r{")):
		reason = "its lines end in a bare CR; save it with LF or CRLF line ends"
	}
	return fmt.Errorf("%s is not a %s transcript: %s", file.Path, client.Facts().Title, reason)
}

func (x *Index) read(file *lines.File, progress func(float64)) (err error) {
	if x.file.info == nil {
		x.follow = x.client.Sequence(x.Path)
		x.file.began = time.Now()
	}
	x.file.info = file.Info
	from := x.file.next
	fresh := len(x.nodes) == 0
	err = scan(x.client, file, from, file.Size, func(b *batch) bool {
		for i := range b.records {
			x.ingest(&b.records[i])
		}
		if fresh && len(x.nodes) > manyRecords {
			x.reserve(float64(file.Size-from) / float64(b.end-from))
			fresh = false
		}
		x.damaged += b.damaged
		x.file.next = b.end
		x.file.unfinished = b.unfinished
		if progress != nil {
			progress(float64(b.end) / float64(file.Size))
		}
		return len(x.rows) <= x.rowLimit
	})
	if len(x.rows) > x.rowLimit {
		if from > 0 {
			x.resolve() // an index that was being followed stays usable
		}
		return fmt.Errorf("%s is too long to read: it has more than %d rows", x.Path, x.rowLimit)
	}
	x.resolve()
	if err == nil {
		x.file.seal, err = x.file.readSeal(file)
	}
	return err
}

// reserve makes room for the index to grow by a factor. Growing step by step would leave copies behind that double its memory.
func (x *Index) reserve(factor float64) {
	const margin = 1.02
	factor = min(factor, maxRows/float64(max(len(x.rows), manyRecords))) * margin
	x.rows = grownBy(x.rows, factor)
	x.nodes = grownBy(x.nodes, factor)
	x.calls = grownBy(x.calls, factor)
	x.Trail = grownBy(x.Trail, factor)
	grown := func(count int) int { return int(float64(count) * max(factor, 1)) }
	x.byID.rebuild(grown(x.byID.used), x.rows, idKey)
	x.byCall.rebuild(grown(x.byCall.used), x.rows, callKey)
	x.byUUID.reserve(grown(x.byUUID.used))
}

func grownBy[T any](list []T, factor float64) []T {
	return append(make([]T, 0, int(float64(len(list))*factor)), list...)
}

func (s *fileState) readSeal(file io.ReaderAt) ([]byte, error) {
	length := min(s.next, sealSize)
	return lines.ReadAt(file, nil, s.next-length, length)
}

// replaceable is a client that continues a rewound session in a new file, and leaves the old one as it is.
type replaceable interface {
	// Replaced reports whether such a file has been written to since a time.
	Replaced(path string, since time.Time) bool
}

func (x *Index) isReplaced() bool {
	client, is := x.client.(replaceable)
	return is && client.Replaced(x.Path, x.file.began)
}

// Update reads what has been appended, and reports whether there was anything.
func (x *Index) Update() (changed bool, err error) {
	known := x.file.info
	info, err := os.Stat(x.Path)
	switch {
	case err != nil:
		return false, err
	case len(x.rows) > x.rowLimit:
		return false, row.ErrReload
	case !os.SameFile(info, known), info.Size() < known.Size(), info.Size()-known.Size() > largestUpdate:
		return false, row.ErrReload
	case x.isReplaced():
		return false, row.ErrReload
	case info.Size() == known.Size() && info.ModTime().Equal(known.ModTime()):
		return false, nil
	}
	file, err := x.client.Open(x.Path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	if seal, err := x.file.readSeal(file); err != nil || !bytes.Equal(seal, x.file.seal) {
		return false, row.ErrReload
	}
	return true, x.read(file, nil)
}
